package dev.plenum.runtime.offline;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Undoes a document's hard line wraps, which look ragged at any other width. */
final class LineWraps {
    /** A line with fewer words was ended on purpose, as in an address or a row of data. */
    private static final int FEWEST_WORDS = 7;

    private static final Pattern FENCE = Pattern.compile("\\s*(```|~~~)");
    private static final Pattern STARTS_A_BLOCK =
            Pattern.compile("\\s*($|[-*+•]\\s|\\d+[.)]\\s|[#>|]|```|~~~|---|===)");
    private static final Pattern ENDS_ITS_LINE = Pattern.compile("^( {4}|\\t|#)|\\||( {2}|\\\\)$");

    private LineWraps() {}

    static String joined(String text) {
        StringBuilder joined = new StringBuilder();
        boolean inCode = false;
        boolean goesOn = false;
        for (String line : text.lines().toList()) {
            if (goesOn && !STARTS_A_BLOCK.matcher(line).lookingAt()) {
                joined.append(' ').append(line.stripLeading());
            } else {
                joined.append(joined.isEmpty() ? "" : "\n").append(line);
            }
            inCode ^= FENCE.matcher(line).lookingAt();
            goesOn = !inCode
                    && StringUtils.split(line).length >= FEWEST_WORDS
                    && !ENDS_ITS_LINE.matcher(line).find();
        }
        return joined.toString();
    }
}
