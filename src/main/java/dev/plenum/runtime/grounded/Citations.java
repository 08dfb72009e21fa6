package dev.plenum.runtime.grounded;

import dev.plenum.core.Wording;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.SourceLinks;
import dev.plenum.runtime.offline.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes an answer's citations true: only what was retrieved is cited, and the sources are listed by Plenum. */
final class Citations {
    private static final int LISTED_IF_NONE_CITED = 3;
    private static final String LABEL = "(?:source|passage|chunk|doc|document)s?:? ?";
    private static final String FILE = "[\\w./-]{1,200}\\.(?:md|txt|html?|pdf|docx|xlsx?|pptx|csv)\\b";
    /** Round brackets count only with a label, since prose has numbers in them too. */
    private static final Pattern CODE_OR_CITATION = Pattern.compile(
            "```[^`]*+```|`[^`\\n]*+`| ?(?:\\(" + LABEL + "\\[?|[\\[【] ?(?:" + LABEL + ")?)(?:id:? ?|[#^])?"
                    + "(" + FILE + "|\\d{1,18}(?:[,;] ?\\d{1,18}){0,20})(?:, (?:p\\.|page) ?\\d{1,5})? ?"
                    + "(?:(?<=\\(" + LABEL + "\\[[^\\]]{1,200})]\\)|[\\])】])(?!\\()",
            Pattern.CASE_INSENSITIVE);
    /** In the singular it may be a claim's reference or a leak's source, unless it names a passage or a file. */
    private static final Pattern OWN_LIST =
            Pattern.compile("(?im)^[ *_#]{0,6}(?:source|reference)(?:s|(?=.{0,200}(?:\\[\\d|" + FILE
                    + ")|\\W{0,6}$))[*_]{0,3} ?(?::.*|$)" + "(?:\\n{1,2} {0,4}(?:[-*\\[]|\\d{1,3}[.)]).*){0,50}+");

    private static final Pattern SESSION_LINE =
            Pattern.compile("\\n\\s*+\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\s*+\\z");

    private Citations() {}

    /**
     * @param retrieved best first
     * @param warning may be empty
     */
    static String complete(String answer, List<Passage> retrieved, String warning) {
        List<Passage> cited = new ArrayList<>();
        String body =
                OWN_LIST.matcher(SESSION_LINE.matcher(answer).replaceFirst("")).replaceAll("");
        String text = CODE_OR_CITATION
                .matcher(body.isBlank() ? answer : body)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null || isYear(found.group(), retrieved)
                                ? found.group()
                                : renumber(found.group(1), retrieved, cited)))
                .strip();
        List<Passage> listed =
                cited.isEmpty() ? retrieved.stream().limit(LISTED_IF_NONE_CITED).toList() : cited;
        String sources = IntStream.range(0, listed.size())
                .mapToObj(i -> (cited.isEmpty() ? "- " : "- [" + (i + 1) + "] ") + label(listed.get(i)))
                .collect(Collectors.joining("\n"));
        String heading = Wording.of(cited.isEmpty() ? "sources.consulted" : "sources.cited");
        return Stream.of(text, warning, sources.isEmpty() ? "" : heading + "\n" + sources)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    /** A title is a document's text, and so must wake nobody and end nothing. */
    static String label(Passage source) {
        return SourceLinks.linked(Quotes.inline(source.place()), source);
    }

    static boolean citesAny(String answer, List<Passage> retrieved) {
        return CODE_OR_CITATION
                .matcher(answer)
                .results()
                .anyMatch(found -> found.group(1) != null
                        && !renumber(found.group(1), retrieved, new ArrayList<>())
                                .isEmpty());
    }

    /** As in a law report. It cites nothing, unless a retrieved passage has that number. */
    private static boolean isYear(String mark, List<Passage> retrieved) {
        return mark.strip().matches("\\[(19|20)\\d\\d]")
                && retrieved.stream().noneMatch(passage -> mark.contains("[" + passage.id() + "]"));
    }

    private static String renumber(String ids, List<Passage> retrieved, List<Passage> cited) {
        StringBuilder marks = new StringBuilder();
        for (String id : ids.split("[,;] ?")) {
            Passage passage = retrieved.stream()
                    .filter(known -> id.equals(Long.toString(known.id())) || ("/" + known.source()).endsWith("/" + id))
                    .findFirst()
                    .orElse(null);
            if (passage != null) {
                if (!cited.contains(passage)) {
                    cited.add(passage);
                }
                marks.append(" [").append(cited.indexOf(passage) + 1).append(']');
            }
        }
        return marks.toString();
    }
}
