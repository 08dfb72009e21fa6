package dev.plenum.knowledge.read;

import dev.plenum.core.Refusal;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;

/** Leaves out hidden and deleted text, and adds the numbers that Word works out and its merged cells. */
final class WordFilter extends PartFilter {
    private static final Set<String> PAST =
            Set.of("moveFrom", "pPrChange", "rPrChange", "tcPrChange", "trPrChange", "tabs", "commentReference");
    private static final Set<String> RUN_CONTENT =
            Set.of("t", "tab", "br", "noBreakHyphen", "drawing", "pict", "footnoteReference", "endnoteReference");

    private final WordNumbering numbering;
    private final WordBackground background;
    private final Xhtml xhtml;
    private final AtomicBoolean bodySeen;
    private final StringBuilder margin = new StringBuilder();
    private WordNumbering.Style paragraph = new WordNumbering.Style();
    private boolean inProperties;
    private boolean markIsGone;
    private boolean runIsHidden;
    private boolean runIsStruckOut;
    private boolean runIsRaised;

    WordFilter(WordNumbering numbering, WordBackground background, Blocks blocks, Xhtml xhtml, AtomicBoolean bodySeen) {
        super(blocks);
        this.bodySeen = bodySeen;
        this.numbering = numbering;
        this.background = background;
        this.xhtml = xhtml;
    }

    @Override
    boolean keeps(String tag, Attributes attributes) throws SAXException {
        switch (tag) {
            case "document" -> {
                // Tika goes through it again, for its metadata.
                return !bodySeen.getAndSet(true);
            }
            case "p" -> {
                paragraph = new WordNumbering.Style();
                markIsGone = false;
            }
            case "pPr" -> inProperties = true;
            case "pStyle" -> paragraph = numbering.style(value(attributes, "val"));
            case "numId", "ilvl", "outlineLvl" -> {
                // Kept from Tika, which misses numbers that come from a style and lists that start again.
                paragraph.set(tag, attributes);
                return false;
            }
            case "r" -> {
                runIsHidden = paragraph.hidden;
                runIsStruckOut = false;
                runIsRaised = false;
            }
            case "rStyle" -> runIsHidden |= numbering.style(value(attributes, "val")).hidden;
            case "vanish" -> {
                runIsHidden = !isOff(attributes, "val");
                markIsGone |= inProperties && runIsHidden;
            }
            case "color" ->
                runIsHidden |= value(attributes, "val").equalsIgnoreCase("ffffff")
                        && value(attributes, "themeColor").matches("|background1")
                        && !inProperties
                        && !background.exists();
            case "strike", "dstrike" -> runIsStruckOut |= !isOff(attributes, "val");
            case "vertAlign" -> runIsRaised = value(attributes, "val").equals("superscript");
            case "del" -> {
                markIsGone |= inProperties;
                return false;
            }
            case "altChunk" ->
                throw Refusal.invalid(
                        "Part of this file is stored in another format. Open it in Word and save it again.");
            default -> {}
        }
        if (isMargin() && (tag.equals("tab") || tag.equals("br"))) {
            margin.append(' ');
        }
        return !PAST.contains(tag)
                && !((runIsHidden || runIsStruckOut) && within().equals("r") && RUN_CONTENT.contains(tag));
    }

    @Override
    void entered(String tag, Attributes attributes) {
        if (!root().equals("document")) {
            return;
        }
        switch (tag) {
            case "gridSpan" -> blocks.span(number(attributes, "val", 1), 1);
            case "gridBefore" -> blocks.table().add("", number(attributes, "val", 1), 1);
            case "vMerge" -> {
                if (!value(attributes, "val").equals("restart")) {
                    blocks.text(blocks.table().above());
                }
            }
            case "tblHeader" -> {
                if (!isOff(attributes, "val")) {
                    blocks.asHeaderRow();
                }
            }
            case "txbxContent" -> blocks.text("\n");
            default -> {}
        }
    }

    @Override
    boolean takes(char[] text, int start, int length) {
        if (!within().equals("t")) {
            return false;
        }
        if (isMargin()) {
            margin.append(text, start, length);
            return true;
        }
        if (runIsRaised && root().equals("document") && length > 0 && Character.isDigit(text[start])) {
            // Or 500 with the footnote 2 would read 5002.
            blocks.text("^");
        }
        runIsRaised = false;
        return false;
    }

    @Override
    void left(String tag) {
        if (tag.equals("p") && isMargin()) {
            xhtml.margin(margin.toString().strip());
            margin.setLength(0);
        } else if (tag.equals("pPr")) {
            inProperties = false;
            if (root().equals("document") && within().equals("p") && !markIsGone && !paragraph.hidden) {
                blocks.text(numbering.next(paragraph));
                paragraph.headingLevel().ifPresent(blocks::asHeading);
            }
        }
    }

    private boolean isMargin() {
        return root().equals("hdr") || root().equals("ftr");
    }
}
