package dev.plenum.knowledge;

import dev.plenum.core.Texts;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Links a citation to the place in its source, in Markdown that Slack and the dashboard both show as a link. */
public final class SourceLinks {
    /** What would end the link, style it, notify someone, wake an agent or read as a marker. */
    private static final Pattern UNSAFE = Pattern.compile("(?i)[ ()<>|\\\\`*@\"]|\\.(?=eth)|:(?=[a-z]+:)|~(?=~)");

    private static final Pattern NOT_IN_ANCHOR = Pattern.compile("[^\\p{L}\\p{M}\\p{N} _-]");

    private SourceLinks() {}

    /** @param label on one line. It is given back as it is if the passage has no link */
    public static String linked(String label, Passage passage) {
        String link = passage.link();
        if (link == null || link.isEmpty()) {
            return label;
        }
        String url = UNSAFE.matcher(link.contains("#") ? link : link + fragment(passage))
                .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
        return "[" + StringUtils.replaceChars(label, "[]<>`\\", "()‹›'/") + "](" + url + ")";
    }

    private static String fragment(Passage passage) {
        String file = passage.source().toLowerCase(Locale.ROOT);
        if (file.endsWith(".pdf") && passage.page() > 0) {
            return "#page=" + passage.page();
        }
        String heading = StringUtils.normalizeSpace(passage.heading());
        if (heading.isEmpty() || heading.equals(passage.title())) {
            return "";
        }
        if (file.matches("(?s).*\\.(md|mdx|markdown)")) {
            // The anchor that code hosts and site generators give a heading.
            return "#"
                    + Texts.percentEncoded(NOT_IN_ANCHOR
                            .matcher(heading.toLowerCase(Locale.ROOT))
                            .replaceAll("")
                            .replace(' ', '-'));
        }
        // A browser scrolls to this text, whatever ids the page has.
        return file.matches("(?s).*\\.html?")
                ? "#:~:text=" + Texts.percentEncoded(heading).replace("-", "%2D")
                : "";
    }
}
