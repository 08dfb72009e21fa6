package dev.plenum.knowledge.read;

import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.tika.exception.TikaException;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;

/** Whether a Word file has anything on which white text could show. Only a layout would tell what lies behind which words. */
final class WordBackground {
    private static final Pattern PARTS =
            Pattern.compile(".*/(document|styles|header|footer|footnotes|endnotes)\\d*\\.xml");
    private static final Set<String> BACKGROUNDS = Set.of("background", "highlight", "anchor", "pict", "txbxContent");

    private final OPCPackage file;
    private boolean looked;
    private boolean found;

    WordBackground(OPCPackage file) {
        this.file = file;
    }

    /** The first call goes through the whole file. */
    boolean exists() throws SAXException {
        if (!looked) {
            looked = true;
            for (PackagePart part : file.getPartsByName(PARTS)) {
                try {
                    PartFilter.scan(part, (tag, attributes) -> found |= isBackground(tag, attributes));
                } catch (IOException | TikaException e) {
                    throw new SAXException(e);
                }
            }
        }
        return found;
    }

    private static boolean isBackground(String tag, Attributes attributes) {
        return BACKGROUNDS.contains(tag)
                || (tag.equals("shd")
                        && !(PartFilter.value(attributes, "val").matches("clear|nil")
                                && PartFilter.value(attributes, "fill").matches("(?i)|auto|ffffff")));
    }
}
