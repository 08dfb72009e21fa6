package dev.plenum.history.explain;

import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.history.trace.TracedPrompts;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/** Explains a message from what the rules stored about it. It decides nothing again, and checks no rights. */
@Singleton
public class Explanations {
    private final Histories histories;
    private final TracedPrompts prompts;

    /**
     * What a reader may be told of.
     *
     * @param whole whether that includes the conversation as a whole
     */
    public record Scope(Predicate<Message> messages, Predicate<EnsName> agents, boolean whole) {}

    Explanations(Histories histories, TracedPrompts prompts) {
        this.histories = histories;
        this.prompts = prompts;
    }

    /** A message outside the scope is refused in the same words as one that does not exist. */
    @Transactional
    public Explanation of(UUID id, int seq, Scope scope) {
        History history = histories.of(id);
        List<Message> readable =
                history.messages().stream().filter(scope.messages()).toList();
        Message message = readable.stream()
                .filter(one -> one.seq() == seq)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("This conversation has no message " + seq + " that you may read."));
        Map<Integer, List<Integer>> seen = new HashMap<>();
        AgentExplanations accounts = new AgentExplanations(
                history, message, readable, turn -> seen.computeIfAbsent(turn, number -> prompts.seenIn(id, number)));
        return new Explanation(
                seq,
                message.author().name(),
                accounts.agents().filter(scope.agents()).map(accounts::of).toList(),
                scope.whole() ? ConversationEffects.of(history, message) : List.of());
    }
}
