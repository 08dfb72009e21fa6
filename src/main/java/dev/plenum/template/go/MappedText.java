package dev.plenum.template.go;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** FreeMarker text as it is written, with the place in the source that each character stands for. */
final class MappedText {
    private static final Pattern MARKUP = Pattern.compile("[${]\\{++|[<\\[](?=/?[#@])|\\x{FEFF}");
    private static final Pattern MARKUP_IN_COMMENTS = Pattern.compile("(?<=-)(?=-)|(?<=\\{)(?=\\{)|(?<=<)(?=#)");
    private static final int MOST_GROWTH = 12;
    private static final int ALWAYS_ALLOWED = 20_000;

    private final long longest;
    private final StringBuilder written = new StringBuilder();
    private final IntStream.Builder origins = IntStream.builder();
    // Held back, since two harmless texts can make markup together when the action between them writes nothing.
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> textOrigins = new ArrayList<>();

    MappedText(int sourceLength) {
        longest = ALWAYS_ALLOWED + (long) MOST_GROWTH * sourceLength;
    }

    static GoProblem tooInvolved(int at) {
        return new GoProblem(at, "This is too involved to translate. Move a part of it into a variable.");
    }

    void text(int at, String literal) {
        text.append(literal);
        IntStream.range(at, at + literal.length()).forEach(textOrigins::add);
    }

    void comment(int at, String remark) {
        markup(at, "<#-- " + MARKUP_IN_COMMENTS.matcher(remark.strip()).replaceAll(" ") + " -->");
    }

    void markup(int at, String markup) {
        flush();
        write(at, markup);
    }

    Translation finish() {
        flush();
        return new Translation(written.toString(), origins.build().toArray());
    }

    private void flush() {
        int done = 0;
        for (Matcher markup = MARKUP.matcher(text); markup.find(); done = markup.end()) {
            copy(done, markup.start());
            write(
                    textOrigins.get(markup.start()),
                    "${" + Code.quote(markup.group()).text() + "}");
        }
        copy(done, text.length());
        text.setLength(0);
        textOrigins.clear();
    }

    private void copy(int from, int to) {
        written.append(text, from, to);
        textOrigins.subList(from, to).forEach(origins::add);
    }

    private void write(int at, String markup) {
        if (written.length() + markup.length() > longest) {
            throw tooInvolved(at);
        }
        written.append(markup);
        markup.chars().forEach(character -> origins.add(at));
    }
}
