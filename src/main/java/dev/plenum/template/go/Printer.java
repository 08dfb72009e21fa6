package dev.plenum.template.go;

import dev.plenum.template.sandbox.RenderBudget;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Writes one text from {@link Values} as Go's fmt does, down to its notes on a wrong argument. */
final class Printer {
    static final String NO_VALUE = "<no value>";
    static final String NO_STRUCTS =
            "Printing or comparing a value that has fields is not supported in a Go template. Name a field.";

    private static final int WIDEST = 100_000;
    private static final Pattern VERB = Pattern.compile("%([-+ 0]*+)(\\d*+)(?:\\.(\\d*+))?(.?)", Pattern.DOTALL);

    private final StringBuilder text = new StringBuilder();
    private final RenderBudget budget = RenderBudget.current();

    static void checkFormat(String format, int at) {
        VERB.matcher(format).results().forEach(found -> verb(found, at));
    }

    /** @param line whether to separate all the values and end the line, as {@code println} does */
    String print(List<Object> values, boolean line) {
        for (int i = 0; i < values.size(); i++) {
            if (i > 0 && (line || !(values.get(i - 1) instanceof String || values.get(i) instanceof String))) {
                append(" ");
            }
            write(Verb.PLAIN, values.get(i));
        }
        return text + (line ? "\n" : "");
    }

    String printf(String format, List<Object> values) {
        Iterator<Object> rest = values.iterator();
        int done = 0;
        for (Matcher found = VERB.matcher(format); found.find(); done = found.end()) {
            append(format.substring(done, found.start()));
            Verb verb = verb(found, 0);
            if (verb.letter() == '%') {
                append("%");
            } else if (rest.hasNext()) {
                write(verb, rest.next());
            } else {
                append("%!" + verb.letter() + "(MISSING)");
            }
        }
        append(format.substring(done));
        for (String before = "%!(EXTRA "; rest.hasNext(); before = ", ") {
            Object extra = rest.next();
            append(before + (Values.NIL.equals(extra) ? "" : Values.typeOf(extra) + "="));
            write(Verb.PLAIN, extra);
            append(rest.hasNext() ? "" : ")");
        }
        return text.toString();
    }

    private static Verb verb(MatchResult found, int at) {
        String letter = found.group(4);
        if (letter.isEmpty() || !"vsqdboxXctfFe%".contains(letter)) {
            throw GoProblem.unsupported(at, "The printf verb " + StringUtils.abbreviate(found.group(), 20));
        }
        // In %+v the plus asks for field names, and not for a sign.
        String flags = Stream.of("-", "+", " ", "0")
                .filter(flag -> found.group(1).contains(flag) && !(flag.equals("+") && letter.equals("v")))
                .collect(Collectors.joining());
        return new Verb(
                flags,
                size(found.group(2), at),
                found.group(3) == null ? -1 : size(found.group(3), at),
                letter.charAt(0));
    }

    private static int size(String digits, int at) {
        int size = digits.isEmpty() ? 0 : NumberUtils.toInt(digits, Integer.MAX_VALUE);
        if (size > WIDEST) {
            throw new GoProblem(at, "A printf width or precision is too large: the limit is " + WIDEST + ".");
        }
        return size;
    }

    private void write(Verb verb, Object value) {
        if (value instanceof List<?> list) {
            append("[");
            for (int i = 0; i < list.size(); i++) {
                append((i > 0 ? " " : "") + verb.format(list.get(i)));
            }
            append("]");
        } else if (value instanceof Map<?, ?> map) {
            append("map[");
            String before = "";
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                append(before + verb.format(entry.getKey()) + ":" + verb.format(entry.getValue()));
                before = " ";
            }
            append("]");
        } else {
            append(verb.format(value));
        }
    }

    private void append(String more) {
        budget.allowText((long) text.length() + more.length());
        budget.spend(0);
        text.append(more);
    }
}
