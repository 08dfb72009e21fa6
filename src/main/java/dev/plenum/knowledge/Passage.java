package dev.plenum.knowledge;

import dev.plenum.core.StoredAsJson;
import dev.plenum.core.Wording;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a document that is short enough to quote.
 *
 * @param id by which models cite it
 * @param source the document's path
 * @param heading the nearest heading above it, or empty
 * @param page 0 in a document without pages
 * @param link where people can open its document, if anywhere
 * @param verified null unless it is a verified answer, whose heading is its question
 */
public record Passage(
        long id,
        String source,
        String title,
        String heading,
        int page,
        String text,
        @Nullable String link,
        @Nullable Verified verified) {
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    /** @param onlyIn the id of the one channel whose searches find it; null for all */
    public record Verified(String by, Instant at, @Nullable String onlyIn) implements StoredAsJson {}

    public Passage(long id, String source, String title, String heading, int page, String text, @Nullable String link) {
        this(id, source, title, heading, page, text, link, null);
    }

    public Passage(long id, String source, String title, String heading, int page, String text) {
        this(id, source, title, heading, page, text, null);
    }

    Passage numbered(long number) {
        return new Passage(number, source, title, heading, page, text, link, verified);
    }

    /** Where it stands, on one line. */
    public String place() {
        if (verified != null) {
            return StringUtils.normalizeSpace(
                    Wording.of("sources.verified", verified.by(), DAY.format(verified.at()), heading));
        }
        String where = title
                + (heading.isEmpty() || heading.equals(title) ? "" : " > " + heading)
                + (page == 0 ? "" : ", page " + page);
        return StringUtils.normalizeSpace(where + (title.equals(source) ? "" : " (" + source + ")"));
    }

    /** What is searched: a passage often needs its heading to say what it is about. */
    public String searchable() {
        return heading + "\n" + text;
    }
}
