package dev.plenum.knowledge.read;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.xml.sax.Attributes;

/** A chart's titles, and each of its values beside its category. Tika would list all the categories and then all the values. */
final class ChartReader {
    private final Blocks blocks;
    private final Map<Integer, String> categories = new HashMap<>();
    private final Map<Integer, String> values = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();
    private String series = "";
    private String section = "";
    private int point;

    ChartReader(Blocks blocks) {
        this.blocks = blocks;
    }

    void start(String tag, Attributes attributes) {
        switch (tag) {
            case "tx", "cat", "xVal", "val", "yVal", "bubbleSize", "errBars" -> section = tag;
            case "pt" -> point = PartFilter.number(attributes, "idx", 0);
            case "ser" -> {
                series = "";
                categories.clear();
                values.clear();
            }
            default -> {}
        }
    }

    void text(String within, String more) {
        if (within.equals("t") || within.equals("v")) {
            text.append(more);
        }
    }

    void end(String tag) {
        if (tag.equals("p")) {
            write(take());
        } else if (tag.equals("v")) {
            String value = take();
            switch (section) {
                case "tx" -> series = value + ", ";
                case "cat", "xVal" -> categories.merge(point, value, (inner, outer) -> outer + " " + inner);
                case "val", "yVal" -> values.put(point, value);
                default -> {}
            }
        } else if (tag.equals("ser")) {
            values.forEach((index, value) ->
                    write(series + categories.getOrDefault(index, String.valueOf(index + 1)) + ": " + value));
        }
    }

    private String take() {
        String taken = text.toString();
        text.setLength(0);
        return taken;
    }

    private void write(String line) {
        blocks.text(line);
        blocks.endParagraph();
    }
}
