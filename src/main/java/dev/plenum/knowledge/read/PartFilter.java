package dev.plenum.knowledge.read;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.tika.exception.TikaException;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.utils.XMLReaderUtils;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.XMLFilterImpl;

/** Stands between a part of an Office file and Tika: it drops what is not seen, and tells {@link Blocks} what Tika does not. */
abstract class PartFilter extends XMLFilterImpl {
    private static final int MOST_DEPTH = 1_000;
    private static final Set<String> UNSEEN =
            Set.of("comments", "ThreadedComments", "cmLst", "glossaryDocument", "Fallback", "extLst");

    final Blocks blocks;
    private final Deque<String> path = new ArrayDeque<>();
    private @Nullable ChartReader chart;
    private int dropped;
    private long characters;

    PartFilter(Blocks blocks) {
        this.blocks = blocks;
    }

    /** False drops the element and all in it. */
    abstract boolean keeps(String tag, Attributes attributes) throws SAXException;

    /** Tika has seen the element's start. */
    void entered(String tag, Attributes attributes) throws SAXException {}

    /** Tika is about to see its end. */
    void leaving(String tag) throws SAXException {}

    /** Tika has seen its end. */
    void left(String tag) throws SAXException {}

    final String root() {
        return path.isEmpty() ? "" : path.getLast();
    }

    /** The innermost open element, which in {@link #keeps} and {@link #left} is the parent. */
    final String within() {
        return path.isEmpty() ? "" : path.element();
    }

    @Override
    public final void startElement(String uri, String tag, String name, Attributes attributes) throws SAXException {
        if (path.size() + dropped > MOST_DEPTH) {
            throw Refusal.invalid("It nests too deeply to be read. Save it as text.");
        }
        if (dropped > 0 || UNSEEN.contains(tag) || (chart == null && !keeps(tag, attributes))) {
            dropped++;
            return;
        }
        if (path.isEmpty() && tag.equals("chartSpace")) {
            chart = new ChartReader(blocks);
        }
        path.push(tag);
        if (chart != null) {
            chart.start(tag, attributes);
        } else {
            super.startElement(uri, tag, name, attributes);
            entered(tag, attributes);
        }
    }

    @Override
    public final void endElement(String uri, String tag, String name) throws SAXException {
        if (dropped > 0) {
            dropped--;
            return;
        }
        path.pop();
        if (chart != null) {
            chart.end(tag);
            return;
        }
        leaving(tag);
        super.endElement(uri, tag, name);
        if (tag.equals("row") || (tag.equals("p") && root().equals("document"))) {
            // Nothing before this is held any longer.
            characters = 0;
        }
        // A shared string costs memory even if it is empty.
        count(tag.equals("si") ? 12 : 0);
        left(tag);
    }

    @Override
    public final void characters(char[] text, int start, int length) throws SAXException {
        if (dropped == 0) {
            count(length);
            if (chart != null) {
                chart.text(within(), new String(text, start, length));
            } else if (!takes(text, start, length)) {
                super.characters(text, start, length);
            }
        }
    }

    /** True keeps the text from Tika. */
    boolean takes(char[] text, int start, int length) {
        return false;
    }

    final void pass(String text) throws SAXException {
        super.characters(text.toCharArray(), 0, text.length());
    }

    private void count(int more) {
        characters += more;
        if (characters > Blocks.MOST_CHARACTERS) {
            throw Blocks.tooMuchText();
        }
    }

    /** Goes through a part's start tags, ahead of Tika. */
    static void scan(PackagePart part, BiConsumer<String, Attributes> tags)
            throws IOException, SAXException, TikaException {
        try (InputStream content = part.getInputStream()) {
            XMLReaderUtils.parseSAX(
                    content,
                    new DefaultHandler() {
                        @Override
                        public void startElement(String uri, String tag, String name, Attributes attributes) {
                            tags.accept(tag, attributes);
                        }
                    },
                    new ParseContext());
        }
    }

    /** In whichever namespace, and the last if there are several. Empty if there is none. */
    static String value(Attributes attributes, String name) {
        for (int i = attributes.getLength() - 1; i >= 0; i--) {
            if (attributes.getLocalName(i).equals(name)) {
                return attributes.getValue(i);
            }
        }
        return "";
    }

    static int number(Attributes attributes, String name, int otherwise) {
        return NumberUtils.toInt(value(attributes, name), otherwise);
    }

    static boolean isOn(Attributes attributes, String name) {
        return Set.of("1", "true", "on").contains(value(attributes, name));
    }

    static boolean isOff(Attributes attributes, String name) {
        return Set.of("0", "false", "off").contains(value(attributes, name));
    }

    /** The id by which an element points to another part. */
    static String relationship(Attributes attributes) {
        return attributes.getValue("http://schemas.openxmlformats.org/officeDocument/2006/relationships", "id");
    }
}
