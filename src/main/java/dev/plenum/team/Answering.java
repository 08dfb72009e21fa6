package dev.plenum.team;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How an agent answers in stages. It is stored as JSON.
 *
 * @param direct whether one search and one call take the place of the stages
 * @param models by name, for what does not run on the agent's own
 */
public record Answering(boolean direct, Map<Stage, String> models) {
    public static final Answering STAGED = new Answering(false, Map.of());

    public enum Stage {
        RESEARCH,
        GRADER,
        JUDGE,
        FALLBACK,
        /** Of a deliberation's conclusion. */
        AUDIT,
        /** Without a model, they are made in this process. */
        EMBEDDINGS;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Optional<Model> modelFor(Stage stage, Team team) {
        return Optional.ofNullable(models.get(stage)).map(team.models()::get);
    }
}
