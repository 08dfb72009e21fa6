package dev.plenum.knowledge.read;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds headings and tables line by line, since a tree of 20 MB of Markdown does not fit in the heap. */
final class MarkdownReader {
    private static final int LONGEST_HEADING = 150;
    private static final Pattern HEADING = Pattern.compile(" {0,3}(#{1,6})[ \t]++(.*?)(?: #+)? *");
    private static final Pattern UNDERLINE = Pattern.compile(" {0,3}(=++|-{2,}+) *");
    private static final Pattern FENCE = Pattern.compile("\\s*+(`{3,}+(?!.*`)|~{3,}+)");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*\\|)(?=.*-)[-|:+ \t]++");
    private static final Pattern BAR = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern LINE_BREAK = Pattern.compile("(?i)<br ?/?>");
    private static final Pattern FRONT_MATTER = Pattern.compile("(?s)---\n([\\w-]+:.{0,10000}?)\n---\n");
    private static final Pattern TITLE = Pattern.compile("(?m)^title: *[\"']?(.*?)[\"']?$");
    private static final Pattern TABLE_TAG = Pattern.compile("(?i)<(/?)table\\b");

    private final String source;
    private final boolean isMarkdown;
    private final Output output;
    private int position;

    /** @param isMarkdown false for plain text, in which a person also sees comments and front matter */
    MarkdownReader(String source, boolean isMarkdown, Output output) {
        this.source = source;
        this.isMarkdown = isMarkdown;
        this.output = output;
    }

    void read() throws IOException {
        Matcher front = FRONT_MATTER.matcher(source);
        if (isMarkdown && front.lookingAt()) {
            TITLE.matcher(front.group(1)).results().findFirst().ifPresent(title -> output.title(title.group(1)));
            position = front.end();
        }
        int lastCommentEnd = isMarkdown ? source.lastIndexOf("-->") : -1;
        boolean inParagraph = false;
        while (position < source.length()) {
            int start = position;
            String line = take();
            Matcher fence = FENCE.matcher(line);
            if (fence.lookingAt()) {
                code(line, fence.group(1));
                inParagraph = false;
            } else if (isMarkdown && line.stripLeading().startsWith("<table")) {
                htmlTable(start);
                inParagraph = false;
            } else {
                String seen =
                        start < lastCommentEnd && line.contains("<!--") ? withoutComments(start, lastCommentEnd) : line;
                inParagraph = paragraph(seen, inParagraph);
            }
        }
    }

    /** True if the next line would go on with the same paragraph. */
    private boolean paragraph(String line, boolean inParagraph) {
        Matcher heading = HEADING.matcher(line);
        boolean isShort = line.length() <= LONGEST_HEADING;
        String next = peek();
        if (isShort && heading.matches()) {
            output.heading(heading.group(1).length(), heading.group(2));
        } else if (line.contains("|") && TABLE_RULE.matcher(next).matches()) {
            table(line);
        } else if (isShort
                && !inParagraph
                && !line.isBlank()
                && !line.startsWith("- ")
                && UNDERLINE.matcher(next).matches()) {
            output.heading(take().contains("=") ? 1 : 2, line.strip());
        } else {
            output.text(line + "\n");
            return !line.isBlank();
        }
        return false;
    }

    private void code(String opening, String fence) {
        output.text(opening + "\n");
        String line = "";
        while (position < source.length() && !line.stripLeading().startsWith(fence)) {
            line = take();
            output.text(line + "\n");
        }
    }

    private void table(String header) {
        Table table = new Table(output::row);
        row(table, header, Row.Kind.HEADER);
        while (peek().contains("|")) {
            String line = take();
            if (!line.contains("--") || !TABLE_RULE.matcher(line).matches()) {
                row(table, line, Row.Kind.BODY);
            }
        }
        table.finish();
    }

    private static void row(Table table, String line, Row.Kind kind) {
        String inner = line.strip();
        BAR.splitAsStream(inner.startsWith("|") ? inner.substring(1) : inner)
                .forEach(cell ->
                        table.add(LINE_BREAK.matcher(cell.replace("\\|", "|")).replaceAll("\n")));
        table.endRow(kind);
    }

    private void htmlTable(int start) throws IOException {
        Matcher tag = TABLE_TAG.matcher(source).region(start, source.length());
        int depth = 0;
        position = source.length();
        while (tag.find()) {
            depth += tag.group(1).isEmpty() ? 1 : -1;
            if (depth == 0) {
                position = tag.end();
                take();
                break;
            }
        }
        HtmlReader.read(source.substring(start, position), output);
    }

    /** The line at {@code start}, which ends later if a comment runs over its end. */
    private String withoutComments(int start, int lastCommentEnd) {
        StringBuilder line = new StringBuilder();
        boolean inCode = false;
        for (position = start; position < source.length() && source.charAt(position) != '\n'; position++) {
            inCode ^= source.charAt(position) == '`';
            if (!inCode && position < lastCommentEnd && source.startsWith("<!--", position)) {
                position = source.indexOf("-->", position) + 2;
            } else {
                line.append(source.charAt(position));
            }
        }
        take();
        return line.toString();
    }

    private String peek() {
        int end = source.indexOf('\n', position);
        return source.substring(position, end < 0 ? source.length() : end);
    }

    private String take() {
        String line = peek();
        position = Math.min(source.length(), position + line.length() + 1);
        return line;
    }
}
