package dev.plenum.engine.turn;

import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.schedule.ConcurrencyLimits;
import dev.plenum.engine.schedule.Lane;
import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.runtime.Answer;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Runs turns: a transaction to begin, the agent's call outside any, and a transaction to end. If that wakes another
 * turn, the same transaction begins it and the same worker runs it, so a hand-off costs one commit.
 */
@Singleton
public class TurnRunner {
    private static final Duration UNTIL_READ_BACK = Duration.ofSeconds(2);

    private final ConversationLocks locks;
    private final Tasks tasks;
    private final ConcurrencyLimits limits;
    private final TurnStarts starts;
    private final TurnCalls calls;
    private final TurnResults results;
    private volatile boolean stopping;

    TurnRunner(
            ConversationLocks locks,
            Tasks tasks,
            ConcurrencyLimits limits,
            TurnStarts starts,
            TurnCalls calls,
            TurnResults results) {
        this.locks = locks;
        this.tasks = tasks;
        this.limits = limits;
        this.starts = starts;
        this.calls = calls;
        this.results = results;
    }

    public void run(PickedTask job) {
        try (ConcurrencyLimits.Holder room = limits.holder()) {
            Optional<Attempt<StoredJournal>> next = locks.resume(job, conversation -> first(conversation, job, room));
            while (next.isPresent()) {
                room.moveOn();
                Attempt<StoredJournal> attempt = next.get();
                Answer answer = calls.make(attempt);
                next = locks.resume(
                        job, conversation -> endAndGoOn(conversation, job.at(attempt.number()), attempt, answer, room));
            }
        }
    }

    /** From here on, the turns that follow are left to other nodes. */
    void stop(@Observes @Priority(90) ShutdownEvent event) {
        stopping = true;
    }

    private Optional<Attempt<StoredJournal>> first(
            LockedConversation conversation, PickedTask job, ConcurrencyLimits.Holder room) {
        Turn turn = starts.stillDue(conversation, job.number()).orElse(null);
        if (turn != null && conversation.row.awaitsReadingBack(conversation.now)) {
            tasks.finish(job);
            tasks.schedule(Lane.TURN, conversation.id(), job.number(), conversation.now.plus(UNTIL_READ_BACK));
            return Optional.empty();
        }
        Optional<Instant> awaited = conversation.row.awaitsInputUntil(conversation.now);
        if (turn != null && awaited.isPresent()) {
            tasks.finish(job);
            tasks.schedule(Lane.TURN, conversation.id(), job.number(), awaited.get());
            return Optional.empty();
        }
        Optional<String> full = turn == null ? Optional.empty() : reserve(conversation, turn, room);
        if (full.isPresent()) {
            tasks.stepBack(job, full.get());
            return Optional.empty();
        }
        Optional<Attempt<StoredJournal>> attempt = starts.begin(conversation, job, null);
        if (attempt.isEmpty()) {
            tasks.finish(job);
        } else if (turn != null && turn.running()) {
            tasks.confirm(job);
        }
        return attempt;
    }

    private Optional<Attempt<StoredJournal>> endAndGoOn(
            LockedConversation conversation,
            PickedTask job,
            Attempt<StoredJournal> attempt,
            Answer answer,
            ConcurrencyLimits.Holder room) {
        conversation.offerWorker(turn -> !stopping
                && conversation.row.awaitsInputUntil(conversation.now).isEmpty()
                && reserve(conversation, turn, room).isEmpty());
        results.store(conversation, attempt, answer);
        TurnRow taken = conversation.withdrawWorker();
        Optional<Attempt<StoredJournal>> next = taken == null
                ? Optional.empty()
                : starts.begin(conversation, job.at(taken.number()), attempt.journal());
        next.ifPresentOrElse(following -> tasks.carry(job, following.number()), () -> tasks.finish(job));
        return next;
    }

    private static Optional<String> reserve(LockedConversation conversation, Turn turn, ConcurrencyLimits.Holder room) {
        return room.reserve(conversation.agentOf(turn), conversation.channel.id());
    }
}
