package dev.plenum.slack.outbound;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts Markdown into parts that each fit one Slack message. The same text always gives the same parts. */
final class MessageSplitter {
    // Slack cuts text at about 4,000, and may count bytes. The rest is for reopened fences and mentions.
    private static final int MAX_SIZE = 3400;
    // Each heading, rule, table or code block becomes a block, as does the text after it. A message has 50.
    private static final int MAX_DIVISIONS = 20;
    private static final int MAX_REPEATED = 300;
    private static final Pattern FENCE = Pattern.compile(" {0,8}(`{3,20}(?=[^`]*$)|~{3,20}).*", Pattern.DOTALL);
    private static final Pattern DIVISION = Pattern.compile(" {0,3}(?:#{1,6}\\s.*|[-*_=|: ]{3,})");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*\\|)(?=.*-)[-|: ]++");

    private final List<String> parts = new ArrayList<>();
    private final StringBuilder part = new StringBuilder();
    private int size;
    private int divisions;
    private boolean hasContent;
    private String previousLine = "";
    private @Nullable String fence;
    /** What a part must start with to go on with the code block or table that the last one was in. */
    private String reopening = "";

    private MessageSplitter() {}

    static List<String> of(String markdown) {
        MessageSplitter splitter = new MessageSplitter();
        markdown.lines().forEach(splitter::add);
        splitter.cut();
        return List.copyOf(splitter.parts);
    }

    private void add(String line) {
        boolean divides = fence == null
                && (DIVISION.matcher(line).matches() || FENCE.matcher(line).matches());
        if (divides && divisions >= MAX_DIVISIONS && !TABLE_RULE.matcher(line).matches()) {
            cut();
        }
        int from = 0;
        while (!closesFence(line) && reach(line, from) < line.length()) {
            // A line that fits a part of its own is kept whole.
            if (!hasContent || (from == 0 && line.length() > MAX_SIZE && size < MAX_SIZE / 2)) {
                int to = breakBefore(line, from, reach(line, from));
                append(line.substring(from, to));
                from = to;
            }
            cut();
        }
        if (size >= MAX_SIZE && !closesFence(line)) {
            cut();
        }
        append(line.substring(from));
        divisions += divides ? 1 : 0;
        follow(line);
    }

    private void follow(String line) {
        Matcher opening = FENCE.matcher(line);
        if (closesFence(line)) {
            fence = null;
            reopening = "";
        } else if (fence == null && opening.matches()) {
            fence = opening.group(1);
            reopening = sizeOf(line) <= MAX_REPEATED ? line.strip() : fence;
        } else if (fence == null && TABLE_RULE.matcher(line).matches()) {
            String header = previousLine + "\n" + line;
            reopening = sizeOf(header) <= MAX_REPEATED ? header : "";
        } else if (fence == null && !line.contains("|")) {
            reopening = "";
        }
        previousLine = line;
    }

    private boolean closesFence(String line) {
        String mark = fence;
        return mark != null
                && line.length() < 40
                && line.strip().startsWith(mark)
                && line.strip().chars().allMatch(c -> c == mark.charAt(0));
    }

    private void append(String line) {
        part.append(line).append('\n');
        size += sizeOf(line) + 1;
        hasContent |= !line.isBlank();
    }

    private void cut() {
        if (hasContent) {
            parts.add(fence == null ? part.toString().stripTrailing() : part + fence);
        }
        part.setLength(0);
        size = 0;
        divisions = 0;
        if (!reopening.isEmpty()) {
            append(reopening);
        }
        hasContent = false;
    }

    /** How far into the line this part has room for. */
    private int reach(String line, int from) {
        int at = from;
        for (int room = MAX_SIZE - size; at < line.length() && room >= sizeOf(line.charAt(at)); at++) {
            room -= sizeOf(line.charAt(at));
        }
        return at;
    }

    /** After a space if there is one, else outside anything that could be a name, else between whole characters. */
    private static int breakBefore(String line, int from, int limit) {
        int earliest = from + (limit - from) / 2;
        int afterSpace = line.lastIndexOf(' ', limit - 1) + 1;
        if (afterSpace > earliest) {
            return afterSpace;
        }
        for (int at = limit; at > earliest; at--) {
            char c = line.charAt(at - 1);
            boolean inName = Character.isDigit(c) || Character.isLowerCase(c) || Character.isUpperCase(c);
            if (!inName && "._-&#".indexOf(c) < 0 && !Character.isHighSurrogate(c)) {
                return at;
            }
        }
        return limit > from && Character.isHighSurrogate(line.charAt(limit - 1)) ? limit - 1 : limit;
    }

    private static int sizeOf(String text) {
        return text.chars().map(MessageSplitter::sizeOf).sum();
    }

    /** The most bytes that a character can take once it is escaped. */
    private static int sizeOf(int c) {
        return switch (c) {
            case '&', '<', '>', '@' -> 5;
            default -> c < 0x80 ? 1 : 3;
        };
    }
}
