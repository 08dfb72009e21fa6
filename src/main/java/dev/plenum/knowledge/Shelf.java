package dev.plenum.knowledge;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One agent's index, with the means to search it by meaning.
 *
 * @param embedding gives nothing while the embedder is out of reach
 */
public record Shelf(Index index, Function<String, Optional<float[]>> embedding) {
    private static final int MERGED_FROM_EACH = 20;
    /** The usual constant of reciprocal rank fusion. */
    private static final double DAMPING = 60;

    public List<Hit> byWords(String question, int limit) {
        return index.search(question, limit);
    }

    /** Empty if the question cannot be embedded just now. */
    public Optional<List<Hit>> byMeaning(String question, int limit) {
        return question.isBlank()
                ? Optional.of(List.of())
                : embedding.apply(question).map(vector -> index.near(vector, limit));
    }

    /** Both searches, merged by rank, since their scores cannot be compared. */
    public List<Hit> combined(String question, int limit) {
        Map<Passage, Double> scores = new LinkedHashMap<>();
        int depth = Math.max(limit, MERGED_FROM_EACH);
        for (List<Hit> hits : List.of(byMeaning(question, depth).orElse(List.of()), byWords(question, depth))) {
            for (int rank = 0; rank < hits.size(); rank++) {
                scores.merge(hits.get(rank).passage(), 1 / (DAMPING + rank + 1), Double::sum);
            }
        }
        return scores.entrySet().stream()
                .map(entry -> new Hit(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .limit(limit)
                .toList();
    }
}
