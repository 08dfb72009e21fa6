package dev.plenum.runtime.grounded;

import dev.plenum.knowledge.search.Index;
import dev.plenum.team.Agent;
import dev.plenum.team.Answering.Stage;
import dev.plenum.team.Model;
import dev.plenum.team.Team;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the stages' templates are given before any model has been asked, for previews. */
public final class Research {
    private static final int PASSAGES = 3;

    private Research() {}

    /**
     * It searches by words alone, which costs nothing, where a turn's model searches as it likes.
     *
     * @param questions oldest first; with none, the fields that follow from a question are left out
     */
    public static Map<String, Object> firstRound(Agent agent, Team team, List<String> questions, Index index) {
        Map<String, Object> fields = new HashMap<>(Map.of("MostCalls", Evidence.MOST_CALLS));
        agent.abilities()
                .answering()
                .modelFor(Stage.RESEARCH, team)
                .or(() -> Optional.ofNullable(agent.model()))
                .ifPresent(model -> fields.put("CanSearch", model.toolCalls() != Model.ToolCalls.NONE));
        if (!questions.isEmpty()) {
            Question question = Question.of(questions);
            List<String> passages = index.search(question.queries().get(0), PASSAGES).stream()
                    .map(hit -> Evidence.whole(hit.passage().id(), hit.passage()))
                    .toList();
            fields.put("Question", question.text());
            fields.put("Earlier", question.earlier());
            fields.put("Feedback", "");
            fields.put("Draft", "");
            fields.put("Passages", passages);
        }
        return fields;
    }
}
