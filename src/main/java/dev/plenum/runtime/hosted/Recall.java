package dev.plenum.runtime.hosted;

import dev.plenum.core.Json;
import dev.plenum.core.Role;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.team.Abilities;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;

/**
 * A turn's memory session, and what it remembers from it. Both are settled before the model is first asked, and every
 * attempt gets the same.
 *
 * @param threads the earlier ones, each with the last of its messages that counts
 */
record Recall(UUID session, Map<UUID, Integer> threads, List<ContextWindow.Memory> messages) {
    private static final String CHOICE = "session";

    static Recall of(Call call) {
        UUID bound = call.scene().memorySession();
        if (!call.context().remembers()
                || call.agent().abilities().memory() == Abilities.Memory.NONE
                || call.agent().role() == Role.FACILITATOR) {
            return new Recall(Objects.requireNonNullElseGet(bound, UUID::randomUUID), Map.of(), List.of());
        }
        AgentMemory memory = call.context().agentMemory();
        UUID session = Objects.requireNonNullElseGet(bound, () -> choose(call));
        Map<UUID, Integer> threads = new TreeMap<>(memory.threadsOf(session));
        // The session may have grown while the turn waited. What it has lost stays forgotten.
        call.journal().step(Step.PROMPT_KEY).ifPresent(step -> {
            Map<UUID, Integer> before =
                    Json.read(step.output(), ContextWindow.Outline.class).remembered();
            threads.keySet().retainAll(before.keySet());
            threads.replaceAll(before::getOrDefault);
        });
        return new Recall(session, threads, memory.messagesIn(threads));
    }

    private static UUID choose(Call call) {
        Journal journal = call.journal();
        return journal.step(CHOICE).map(step -> UUID.fromString(step.output())).orElseGet(() -> {
            UUID session = call.context()
                    .agentMemory()
                    .sessionAbout(String.join("\n", call.questions()))
                    .orElseGet(UUID::randomUUID);
            journal.save(call.newStep(CHOICE, Step.Kind.SESSION, CHOICE, "").done(session.toString()));
            return session;
        });
    }
}
