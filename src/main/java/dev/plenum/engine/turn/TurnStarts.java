package dev.plenum.engine.turn;

import dev.plenum.core.Message;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.EngineMetrics;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.cost.Budgets;
import dev.plenum.engine.files.FileContents;
import dev.plenum.engine.memory.AgentMemories;
import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.prompt.PromptInput;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.team.Agent;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Begins an attempt in the caller's transaction, with all that it will need once that has ended. */
@Singleton
class TurnStarts {
    private final FileContents contents;
    private final Decisions decisions;
    private final Budgets budgets;
    private final TurnRows turns;
    private final TurnResolver resolver;
    private final Journals journals;
    private final AgentMemories memories;
    private final EngineMetrics meters;

    TurnStarts(
            Decisions decisions,
            Budgets budgets,
            TurnRows turns,
            TurnResolver resolver,
            Journals journals,
            AgentMemories memories,
            EngineMetrics meters,
            FileContents contents) {
        this.contents = contents;
        this.decisions = decisions;
        this.budgets = budgets;
        this.turns = turns;
        this.resolver = resolver;
        this.journals = journals;
        this.memories = memories;
        this.meters = meters;
    }

    /** The team or the time may have moved on while the turn waited, and called it off. */
    Optional<Turn> stillDue(LockedConversation conversation, int number) {
        decisions.apply(conversation, new Event.Check());
        return conversation.state().turn(number);
    }

    /**
     * Empty if the rules call the turn off.
     *
     * @param previous of the turn that this worker has just run
     */
    Optional<Attempt<StoredJournal>> begin(
            LockedConversation conversation, PickedTask job, @Nullable StoredJournal previous) {
        int number = job.number();
        if (conversation.state().turn(number).isPresent()) {
            budgets.check(conversation);
        }
        Turn turn = conversation.state().turn(number).orElse(null);
        if (turn == null) {
            return Optional.empty();
        }
        Agent agent = conversation.agentOf(turn);
        TurnRow row = turns.get(conversation, number);
        PromptRefs refs = resolver.refsOf(conversation, row, agent);
        List<Message> transcript = resolver.transcript(conversation, refs, previous);
        if (row.promptRefs() == null) {
            resolver.requesterOf(conversation, row, refs, transcript).ifPresent(row::requestedBy);
        }
        PromptInput input = resolver.input(conversation, row, refs, transcript);
        decisions.apply(conversation, new Event.TurnStarting(number, input.hasMessages()));
        if (conversation.state().turn(number).isEmpty()) {
            return Optional.empty();
        }
        if (row.promptRefs() == null) {
            meters.turnWaited(Duration.between(row.dueAt(), conversation.now));
        }
        StoredJournal journal = journals.open(conversation, job, row, refs, transcript);
        row.attempt(refs, conversation.now);
        AgentMemory memory = input.part() == null ? memories.of(conversation, agent, refs) : AgentMemory.none();
        return Optional.of(new Attempt<>(
                row.id(), agent, conversation.channel, input, journal, memory, contents.of(conversation.id())));
    }
}
