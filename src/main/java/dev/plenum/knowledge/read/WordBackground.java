package dev.plenum.knowledge.read;

import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.tika.exception.TikaException;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;

/** Whether a Word file has anything by which white text could show. Only a layout would tell what lies behind which words. */
final class WordBackground {
    private static final Pattern PARTS = Pattern.compile(".*(wordprocessingml|ms-word).*xml");
    private static final Set<String> BACKGROUNDS = Set.of(
            "background",
            "highlight",
            "anchor",
            "pict",
            "txbxContent",
            "outline",
            "textOutline",
            "emboss",
            "imprint",
            "shadow",
            "glow",
            "textFill");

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
            try {
                for (PackagePart part : file.getParts()) {
                    if (PARTS.matcher(part.getContentType()).matches()) {
                        PartFilter.scan(part, (tag, attributes) -> found |= isBackground(tag, attributes));
                    }
                }
            } catch (IOException | TikaException | InvalidFormatException e) {
                throw new SAXException(e);
            }
        }
        return found;
    }

    private static boolean isBackground(String tag, Attributes attributes) {
        return BACKGROUNDS.contains(tag)
                || (tag.equals("shd")
                        && !(PartFilter.value(attributes, "val").matches("clear|nil")
                                && PartFilter.value(attributes, "themeFill").matches("|background1")
                                && PartFilter.value(attributes, "fill").matches("(?i)|auto|ffffff")));
    }
}
