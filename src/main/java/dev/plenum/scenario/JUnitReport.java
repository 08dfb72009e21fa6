package dev.plenum.scenario;

import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The XML that CI servers read: a test case for each scenario. */
public final class JUnitReport {
    private JUnitReport() {}

    public static String of(String suite, List<Tally> tallies) {
        long failures = tallies.stream().filter(tally -> !tally.passed()).count();
        Duration time = tallies.stream().map(Tally::time).reduce(Duration.ZERO, Duration::plus);
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", legal(suite));
            xml.writeAttribute("tests", Integer.toString(tallies.size()));
            xml.writeAttribute("failures", Long.toString(failures));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("time", seconds(time));
            for (Tally tally : tallies) {
                xml.writeCharacters("\n");
                write(tally, xml);
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("Writing to a string cannot fail", e);
        }
        return text + "\n";
    }

    private static void write(Tally tally, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", legal(tally.scenario().name()));
        xml.writeAttribute("classname", legal(tally.scenario().file()));
        xml.writeAttribute("time", seconds(tally.time()));
        if (!tally.passed()) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", legal(tally.failures().get(0)));
            xml.writeCharacters(
                    legal(String.join("\n", tally.failures()) + "\n\n" + String.join("\n", tally.transcript())));
            xml.writeEndElement();
        }
        xml.writeStartElement("system-out");
        xml.writeCharacters(tally.rate());
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.3f", time.toMillis() / 1000.0);
    }

    /** XML 1.0 has no way to write these. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n\\t]]", "");
    }
}
