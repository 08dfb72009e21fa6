package dev.plenum.engine.turn;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.cost.Budgets;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.memory.AgentMemories;
import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.SentPrompts;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.engine.store.Steps;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.State;
import dev.plenum.runtime.Delegation;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.RemoteTask;
import dev.plenum.runtime.Step;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** Opens each attempt's {@link StoredJournal}, and runs the transactions that store it while the attempt lasts. */
@Singleton
class Journals {
    private final Sql sql;
    private final ConversationLocks locks;
    private final Decisions decisions;
    private final Steps steps;
    private final SentPrompts sentPrompts;
    private final TurnRows turns;
    private final Tasks tasks;
    private final Budgets budgets;
    private final Ledger ledger;
    private final RequesterServices requesters;
    private final RemoteTasks remoteTasks;

    Journals(
            Sql sql,
            ConversationLocks locks,
            Decisions decisions,
            Steps steps,
            SentPrompts sentPrompts,
            TurnRows turns,
            Tasks tasks,
            Budgets budgets,
            Ledger ledger,
            RequesterServices requesters,
            RemoteTasks remoteTasks) {
        this.sql = sql;
        this.locks = locks;
        this.decisions = decisions;
        this.steps = steps;
        this.sentPrompts = sentPrompts;
        this.turns = turns;
        this.tasks = tasks;
        this.budgets = budgets;
        this.ledger = ledger;
        this.requesters = requesters;
        this.remoteTasks = remoteTasks;
    }

    /** Call it before the attempt is counted on the row. */
    StoredJournal open(
            LockedConversation conversation, PickedTask job, TurnRow turn, PromptRefs refs, List<Message> transcript) {
        List<StepTrace> earlier = turn.promptRefs() == null ? List.of() : steps.of(conversation.id(), turn.number());
        return new StoredJournal(this, requesters, conversation, job, turn, refs, transcript, earlier);
    }

    /** Stores what has been noted, in the caller's transaction, and gives the steps among it. */
    List<Step> flush(LockedConversation conversation, StoredJournal journal, boolean nowWaits) {
        int turn = journal.job.number();
        Unsaved.Taken taken = journal.unsaved.take(nowWaits);
        sql.afterRollback(() -> journal.unsaved.putBack(taken));
        Unsaved.Sent sent = taken.sent();
        if (sent != null) {
            sentPrompts.put(conversation, turn, journal.refs, sent.prompt(), sent.copies());
        }
        taken.charges().stream()
                .collect(groupingBy(Unsaved.Charge::agent, mapping(Unsaved.Charge::cost, toList())))
                .forEach((agent, calls) -> ledger.charge(conversation, turn, agent, calls));
        taken.steps().forEach(step -> steps.put(conversation, turn, step));
        return taken.steps();
    }

    /** No call starts once its turn has been called off. */
    void save(StoredJournal journal, List<Step> more, List<ToolCalled> audited, String progress) {
        int turn = journal.job.number();
        write(journal, conversation -> {
            if (more.stream().anyMatch(step -> step.status() == Step.Status.STARTED)) {
                requireLive(conversation, turn);
            }
            audited.forEach(requesters::audit);
            more.forEach(step -> steps.put(conversation, turn, step));
            steps.forgetDeleted(conversation);
            if (!progress.isEmpty()) {
                decisions.apply(conversation, new Event.TurnProgressed(turn, progress));
            }
        });
    }

    void keep(StoredJournal journal, RemoteTask task) {
        write(journal, conversation -> remoteTasks.put(conversation.id(), journal.job.number(), task));
    }

    List<RemoteTask> remoteTasks(UUID conversation, EnsName agent) {
        return AgentMemories.stopping(() -> remoteTasks.of(conversation, agent));
    }

    boolean isOutOfBudget(StoredJournal journal) {
        return whileLive(journal, store -> {
            store.checkBudget();
            return store.state().ranOut().isPresent();
        });
    }

    /** A transaction that stops the attempt if its turn has been called off. */
    <T> T whileLive(StoredJournal journal, Function<? super Locked, T> work) {
        return AgentMemories.stopping(() -> locks.call(journal.job, conversation -> {
            requireLive(conversation, journal.job.number());
            T result = work.apply(new Locked(conversation, journal));
            tasks.confirm(journal.job);
            return result;
        }));
    }

    /** What has been noted goes first. */
    private void write(StoredJournal journal, Consumer<LockedConversation> work) {
        AgentMemories.stopping(() -> locks.resume(journal.job, conversation -> {
            flush(conversation, journal, false);
            work.accept(conversation);
            tasks.confirm(journal.job);
            return journal;
        }));
    }

    private static void requireLive(LockedConversation conversation, int turn) {
        if (conversation.state().turn(turn).isEmpty()) {
            throw new Journal.Stopped(null);
        }
    }

    final class Locked implements TurnJournal.Store {
        private final LockedConversation conversation;
        private final StoredJournal journal;

        private Locked(LockedConversation conversation, StoredJournal journal) {
            this.conversation = conversation;
            this.journal = journal;
        }

        @Override
        public State state() {
            return conversation.state();
        }

        @Override
        public Decision decide(Event event) {
            return conversation.decide(event);
        }

        @Override
        public Decision apply(Event event) {
            checkBudget();
            Decision decision = decide(event);
            decisions.store(conversation, decision, null);
            return decision;
        }

        @Override
        public Optional<Delegation.Answered> answerTo(EnsName agent, int seq) {
            return turns.firstAnswer(conversation.id(), agent, seq);
        }

        @Override
        public void keep(Step step) {
            journal.note(step);
            flush(conversation, journal, false);
        }

        /** What this turn has used so far goes into the ledger first. */
        private void checkBudget() {
            if (conversation.channel.settings().budget().isSet()) {
                flush(conversation, journal, false);
                budgets.check(conversation);
            }
        }
    }
}
