package dev.plenum.core;

import java.util.regex.Pattern;

/** The first words of a message, on one line, by which a list shows its conversation. */
public record Opening(String author, String text) {
    public static final int LONGEST = 200;

    /** A link may have been cut short. */
    private static final Pattern MARKUP = Pattern.compile("```json|`|\\[([^\\[\\]]*)]\\([^)\\s…]*\\)?");

    public static Opening of(Message message) {
        return of(message.author().name(), message.caption())
                .by(message.author().id());
    }

    public static Opening of(String author, String text) {
        return new Opening(
                author, Texts.cut(text, LONGEST).replaceAll("\\s+", " ").strip());
    }

    /** What a webhook was sent is laid out in Markdown, which a title cannot show. What others wrote stays as it is. */
    public Opening by(String authorId) {
        return authorId.startsWith(Openers.WEBHOOK)
                ? new Opening(author, MARKUP.matcher(text).replaceAll("$1").strip())
                : this;
    }
}
