package dev.plenum.template;

import dev.plenum.core.Refusal;
import dev.plenum.template.go.GoProblem;
import dev.plenum.template.go.Translation;
import dev.plenum.template.go.Translator;
import dev.plenum.template.sandbox.SyntaxNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A template as typed and as parsed, and the way back from a place in the second to the same place in the first. */
public final class TemplateText {
    private static final Pattern HEADER = Pattern.compile("\\s*+([<\\[]#ftl)");
    private static final String STRING = "(?:\"[\\w .-]*+\"|'[\\w .-]*+')\\s*+";
    private static final Pattern PLAIN_HEADER = Pattern.compile("\\s*+<#ftl\\s*+(?:attributes\\s*+=\\s*+\\{\\s*+(?:"
            + STRING + ":\\s*+" + STRING + ",?\\s*+){0,20}+}\\s*+"
            + "|strip_whitespace\\s*+=\\s*+(?:true|false)\\s*+){0,2}+/?>");
    private static final Pattern KEEP = Pattern.compile("[\"']layout[\"']\\s*+:\\s*+[\"']keep[\"']");
    private static final Pattern LAYOUT = Pattern.compile("[\n\t]");

    private final String typed;
    private final boolean keepsLayout;
    private final boolean hasActions;
    private final @Nullable Translation go;
    private final String parsed;

    public TemplateText(String content) {
        typed = (content.startsWith("\uFEFF") ? content.substring(1) : content)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        Matcher header = PLAIN_HEADER.matcher(typed);
        keepsLayout = header.lookingAt() && KEEP.matcher(header.group()).find();
        String flat = LAYOUT.matcher(typed).replaceAll("");
        hasActions = Translator.hasAction(flat);
        go = hasActions && !flat.stripLeading().startsWith("<#ftl") ? translate(flat) : null;
        parsed = go != null ? go.text() : keepsLayout ? typed : flat;
    }

    private Translation translate(String flat) {
        try {
            return Translator.translate(flat);
        } catch (GoProblem problem) {
            throw problemAsTyped(Refusal.Kind.INVALID, typedOffset(problem.offset()), problem.reason());
        }
    }

    public boolean isGo() {
        return go != null;
    }

    boolean hasActions() {
        return hasActions;
    }

    /** The text as typed; for Go, its translation with the line breaks and tabs put back. */
    public String asFreeMarker() {
        if (go == null) {
            return typed;
        }
        StringBuilder text = new StringBuilder();
        int at = 0;
        int kept = 0;
        for (int i = 0; i <= parsed.length(); i++) {
            int origin = i < parsed.length() ? go.origin(i) : typed.length();
            for (; kept <= origin && at < typed.length(); at++) {
                if (isLayout(typed.charAt(at))) {
                    text.append(typed.charAt(at));
                } else {
                    kept++;
                }
            }
            text.append(parsed, i, Math.min(i + 1, parsed.length()));
        }
        return text.toString();
    }

    public String parsed() {
        return parsed;
    }

    boolean keepsLayout() {
        return keepsLayout;
    }

    /** FreeMarker evaluates a header while it parses, before any sandbox could look at it. */
    public void checkHeader() {
        Matcher header = HEADER.matcher(parsed);
        if (header.lookingAt() && !PLAIN_HEADER.matcher(parsed).lookingAt()) {
            throw problemAt(
                    header.start(1),
                    "This header is not allowed. Write <#ftl> or <#ftl attributes={\"layout\": \"keep\"}>;"
                            + " the only other option is strip_whitespace.");
        }
    }

    public TemplateProblem problemAt(SyntaxNode node, String reason) {
        return problemAt(Refusal.Kind.INVALID, node.line(), node.column(), reason);
    }

    public TemplateProblem problemAt(int parsedOffset, String reason) {
        return problemAt(Refusal.Kind.INVALID, parsedOffset, reason);
    }

    public TemplateProblem problemAt(Refusal.Kind kind, int parsedLine, int parsedColumn, String reason) {
        return problemAt(kind, offset(parsedLine, parsedColumn), reason);
    }

    private TemplateProblem problemAt(Refusal.Kind kind, int parsedOffset, String reason) {
        return problemAsTyped(kind, typedOffset(go == null ? parsedOffset : go.origin(parsedOffset)), reason);
    }

    private TemplateProblem problemAsTyped(Refusal.Kind kind, int at, String reason) {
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
            if (!isLayout(typed.charAt(at)) && kept++ == parsedOffset) {
                return at;
            }
        }
        return 0;
    }

    private static boolean isLayout(char c) {
        return c == '\n' || c == '\t';
    }
}
