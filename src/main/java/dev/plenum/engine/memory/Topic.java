package dev.plenum.engine.memory;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.plenum.knowledge.search.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a question is about, as far as its words tell.
 *
 * @param references numbers by the word in front of them, as in "claim 142" or "INC-4711"; and under no word, people with a title
 */
record Topic(Set<String> words, Map<String, Set<String>> references) {
    private static final Pattern NAME_OR_LINK = Pattern.compile("(?i)(?<![\\w.-])[\\w.-]{1,255}\\.eth\\b|https?://");
    /** Not a year, an amount with a fraction or a time. */
    private static final Pattern NUMBERED = Pattern.compile(
            "(?<!\\p{L})(\\p{L}{1,30}+)((?: n(?:o\\.?|umber))?[ #:-]{0,3})(?!(?:19|20)\\d\\d\\b(?!-\\d{3}))(\\d{2}[\\d-]{0,30}+)(?![.,:]\\d)");

    /** After any other word, a short number that is not marked as a reference is likelier an amount. */
    private static final Pattern NUMBERED_THINGS = Pattern.compile(
            "account|case|claim|contract|customer|incident|invoice|issue|order|policy|ref(erence)?|request|ticket");

    private static final Pattern PERSON =
            Pattern.compile("\\b(?:mrs?|ms|miss|dr|herrn?|frau|mme|sra?)\\.? (\\p{L}{2,40})");
    private static final int LONG_NUMBER = 6;

    private static final Pattern AMOUNT_OR_YEAR = Pattern.compile("\\b\\d{1,5}\\b");

    private static final int FEWEST_SHARED = 2;
    private static final int SESSIONS_OF_A_COMMON_WORD = 3;

    /** What an agent was asked in one thread. */
    record Asked(UUID session, Topic topic) {}

    static Topic of(String question) {
        String text = NAME_OR_LINK.matcher(question.toLowerCase(Locale.ROOT)).replaceAll(" ");
        Stream<Map.Entry<String, String>> numbers = NUMBERED.matcher(text)
                .results()
                .filter(found -> NUMBERED_THINGS.matcher(found.group(1)).matches()
                        || !found.group(2).matches(":? ")
                        || found.group(3).length() >= LONG_NUMBER)
                .flatMap(found -> Words.telling(found.group(1)).stream().map(kind -> Map.entry(kind, found.group(3))));
        Stream<Map.Entry<String, String>> people =
                PERSON.matcher(text).results().map(found -> Map.entry("", found.group(1)));
        return new Topic(
                Words.telling(AMOUNT_OR_YEAR.matcher(text).replaceAll(" ")),
                Stream.concat(numbers, people)
                        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toSet()))));
    }

    /**
     * @param threads most recent first, which settles a tie
     * @param field describes what the agent is there for, so its words tell no topic from another
     */
    Optional<UUID> sessionAmong(List<Asked> threads, String field) {
        Set<String> common = new HashSet<>(Words.telling(field));
        long sessions = threads.stream().map(Asked::session).distinct().count();
        threads.stream()
                .flatMap(thread -> thread.topic().words().stream().map(word -> Map.entry(word, thread.session())))
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toSet())))
                .forEach((word, where) -> {
                    if (where.size() >= Math.max(SESSIONS_OF_A_COMMON_WORD, sessions / 10)) {
                        common.add(word);
                    }
                });
        return threads.stream()
                .filter(thread -> likeness(thread.topic(), common) > 0)
                .max(Comparator.comparingInt(thread -> likeness(thread.topic(), common)))
                .map(Asked::session);
    }

    /** 0 for another topic. References decide where both have one of a kind: claim 143 is not claim 142. */
    private int likeness(Topic other, Set<String> common) {
        List<Boolean> agreements = references.entrySet().stream()
                .filter(own -> other.references.containsKey(own.getKey()))
                .map(own ->
                        !Collections.disjoint(own.getValue(), other.references.getOrDefault(own.getKey(), Set.of())))
                .toList();
        if (!agreements.isEmpty()) {
            return agreements.contains(true) ? Integer.MAX_VALUE : 0;
        }
        List<String> own = words.stream().filter(word -> !common.contains(word)).toList();
        long theirs =
                other.words.stream().filter(word -> !common.contains(word)).count();
        int shared = (int) own.stream().filter(other.words::contains).count();
        return shared >= FEWEST_SHARED && 2L * shared >= Math.min(own.size(), theirs) ? shared : 0;
    }
}
