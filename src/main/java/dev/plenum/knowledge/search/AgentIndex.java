package dev.plenum.knowledge.search;

import dev.plenum.core.ChannelId;
import dev.plenum.knowledge.Passage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * One agent's index, with the means to search it by meaning.
 *
 * @param embedding gives nothing while the embedder is out of reach
 */
public record AgentIndex(Index index, Function<String, Optional<float[]>> embedding) {
    private static final int MERGED_FROM_EACH = 20;
    private static final int LONGEST_QUESTION = 2000;
    /** The most that matching words add to a cosine. */
    private static final double WORDS_AT_MOST = 0.3;
    /** The BM25 score that adds half of that. BM25 has no upper bound. */
    private static final double HALFWAY = 5;
    /** Above the cosine of unrelated texts. Among few passages of a language, BM25 is low for any match. */
    private static final double BEST_AT_LEAST = 0.4;

    public AgentIndex in(ChannelId channel) {
        return new AgentIndex(index.in(channel), embedding);
    }

    public AgentIndex inAnyChannel() {
        return new AgentIndex(index.inAnyChannel(), embedding);
    }

    /** Whether any passage shares a telling word with it, or is nearer than unrelated texts are. */
    public boolean hasAnythingOn(String question) {
        return !index.isEmpty()
                && (!byWords(question, 1).isEmpty()
                        || byMeaning(question, 1).orElse(List.of()).stream()
                                .anyMatch(hit -> hit.score() >= BEST_AT_LEAST));
    }

    public List<Hit> byWords(String question, int limit) {
        return index.search(question, limit);
    }

    /** Empty if the question cannot be embedded just now. */
    public Optional<List<Hit>> byMeaning(String question, int limit) {
        return question.isBlank()
                ? Optional.of(List.of())
                : embedding
                        .apply(StringUtils.left(question, LONGEST_QUESTION))
                        .map(vector -> index.near(vector, limit));
    }

    /** Both searches, merged by score: by rank, a match on one stray word would count as much as a good one. */
    public List<Hit> combined(String question, int limit) {
        Map<Passage, Double> scores = new LinkedHashMap<>();
        int depth = Math.max(limit, MERGED_FROM_EACH);
        for (Hit hit : byMeaning(question, depth).orElse(List.of())) {
            scores.merge(hit.passage(), hit.score(), Double::sum);
        }
        boolean isEnglish = English.is(question);
        List<Hit> byWords = byWords(question, depth);
        for (Hit hit : byWords) {
            scores.merge(hit.passage(), WORDS_AT_MOST * bounded(hit), Double::sum);
            if (!English.is(hit.passage().searchable())) {
                scores.merge(hit.passage(), byWordsAlone(hit, byWords.get(0), isEnglish), Math::max);
            }
        }
        return scores.entrySet().stream()
                .map(entry -> new Hit(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .limit(limit)
                .toList();
    }

    /**
     * A passage that is not in English may have no vector, so its words must be able to put it first. What it shares
     * with an English question is mostly chance, so then only a strong match counts.
     */
    private static double byWordsAlone(Hit hit, Hit best, boolean questionIsEnglish) {
        return questionIsEnglish
                ? Math.pow(bounded(hit), 3)
                : Math.max(bounded(hit), BEST_AT_LEAST * hit.score() / best.score());
    }

    private static double bounded(Hit hit) {
        return hit.score() / (hit.score() + HALFWAY);
    }
}
