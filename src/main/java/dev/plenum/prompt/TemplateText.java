package dev.plenum.prompt;

import dev.plenum.conversation.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A template as typed and as parsed, and the way back from a place in the second to the same place in the first. */
final class TemplateText {
    private static final Pattern HEADER = Pattern.compile("\\s*+([<\\[]#ftl)");
    private static final String STRING = "(?:\"[\\w .-]*+\"|'[\\w .-]*+')\\s*+";
    private static final Pattern PLAIN_HEADER = Pattern.compile("\\s*+<#ftl\\s*+(?:attributes\\s*+=\\s*+\\{\\s*+(?:"
            + STRING + ":\\s*+" + STRING + ",?\\s*+){0,20}+}\\s*+"
            + "|strip_whitespace\\s*+=\\s*+(?:true|false)\\s*+){0,2}+/?>");
    private static final Pattern KEEP = Pattern.compile("[\"']layout[\"']\\s*+:\\s*+[\"']keep[\"']");
    private static final Pattern LAYOUT = Pattern.compile("[\n\t]");

    private final String typed;
    private final boolean keepsLayout;
    private final String parsed;

    TemplateText(String content) {
        typed = (content.startsWith("\uFEFF") ? content.substring(1) : content)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        Matcher header = PLAIN_HEADER.matcher(typed);
        keepsLayout = header.lookingAt() && KEEP.matcher(header.group()).find();
        parsed = keepsLayout ? typed : LAYOUT.matcher(typed).replaceAll("");
    }

    String typed() {
        return typed;
    }

    String parsed() {
        return parsed;
    }

    boolean keepsLayout() {
        return keepsLayout;
    }

    boolean hasHeader() {
        return HEADER.matcher(parsed).lookingAt();
    }

    /** FreeMarker evaluates a header while it parses, before any sandbox could look at it. */
    void checkHeader() {
        Matcher header = HEADER.matcher(parsed);
        if (header.lookingAt() && !PLAIN_HEADER.matcher(parsed).lookingAt()) {
            throw problemAt(
                    header.start(1),
                    "This header is not allowed. Write <#ftl> or <#ftl attributes={\"layout\": \"keep\"}>;"
                            + " the only other option is strip_whitespace.");
        }
    }

    TemplateProblem problemAt(Node node, String reason) {
        return problemAt(Refusal.Kind.INVALID, node.line(), node.column(), reason);
    }

    TemplateProblem problemAt(int parsedOffset, String reason) {
        return problemAt(Refusal.Kind.INVALID, parsedOffset, reason);
    }

    TemplateProblem problemAt(Refusal.Kind kind, int parsedLine, int parsedColumn, String reason) {
        return problemAt(kind, offset(parsedLine, parsedColumn), reason);
    }

    private TemplateProblem problemAt(Refusal.Kind kind, int parsedOffset, String reason) {
        int at = typedOffset(parsedOffset);
        int lineStart = typed.lastIndexOf('\n', at - 1) + 1;
        int line = 1 + (int) typed.chars().limit(at).filter(c -> c == '\n').count();
        return new TemplateProblem(kind, line, typed.codePointCount(lineStart, at) + 1, reason);
    }

    private int offset(int line, int column) {
        int start = 0;
        for (int passed = 1; passed < line && parsed.indexOf('\n', start) >= 0; passed++) {
            start = parsed.indexOf('\n', start) + 1;
        }
        return Math.max(0, Math.min(start + column - 1, parsed.length() - 1));
    }

    private int typedOffset(int parsedOffset) {
        if (keepsLayout) {
            return parsedOffset;
        }
        int kept = 0;
        for (int at = 0; at < typed.length(); at++) {
            char c = typed.charAt(at);
            if (c != '\n' && c != '\t' && kept++ == parsedOffset) {
                return at;
            }
        }
        return 0;
    }
}
