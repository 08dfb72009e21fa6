package dev.plenum.engine;

import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.engine.schedule.Signals;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.KnownRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The only way to change a conversation: in a transaction, under its row's lock. */
@Singleton
public class ConversationLocks {
    private final ConversationRows conversations;
    private final KnownRows known;
    private final TeamDirectory directory;
    private final Sql sql;
    private final Signals signals;
    private final Clock clock;
    private final Semaphore forJobs;

    ConversationLocks(
            ConversationRows conversations,
            KnownRows known,
            TeamDirectory directory,
            Sql sql,
            Signals signals,
            EngineConfig config,
            Clock clock) {
        this.forJobs = new Semaphore(config.concurrentTransactions(), true);
        this.conversations = conversations;
        this.known = known;
        this.directory = directory;
        this.sql = sql;
        this.signals = signals;
        this.clock = clock;
    }

    public <T> T call(UUID id, Function<LockedConversation, T> work) {
        return sql.inTransaction(() -> work.apply(hold(conversations.lock(id))));
    }

    public void run(UUID id, Consumer<LockedConversation> work) {
        sql.runInTransaction(() -> work.accept(hold(conversations.lock(id))));
    }

    public <T> T call(PickedTask job, Function<LockedConversation, T> work) {
        return inTurn(() -> call(job.conversation(), work));
    }

    /**
     * The same without reading the row, if this node knows it: the lock goes with the writes. If the row has changed,
     * the work runs again, so it must leave nothing in memory that a rollback does not undo.
     */
    public <T> T resume(PickedTask job, Function<LockedConversation, T> work) {
        return inTurn(() -> {
            KnownRows.Known last = known.take(job.conversation()).orElse(null);
            if (last != null) {
                try {
                    return sql.inTransaction(() -> work.apply(hold(last.resume())));
                } catch (RuntimeException e) {
                    if (last.isConfirmed()) {
                        throw e;
                    }
                }
            }
            return call(job.conversation(), work);
        });
    }

    /** Jobs take turns at a few connections, so that however many there are, an event that needs storing finds one. */
    public <T> T inTurn(Supplier<T> work) {
        forJobs.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            forJobs.release();
        }
    }

    public void run(PickedTask job, Consumer<LockedConversation> work) {
        call(job, conversation -> {
            work.accept(conversation);
            return conversation;
        });
    }

    /** @param row locked or created by this transaction */
    public LockedConversation hold(ConversationRow row) {
        // Read after the lock is taken, so that neither the team nor the time runs backwards for a conversation.
        Team team = row.teamRevision() == 0 ? directory.current() : directory.at(row.teamRevision());
        row.ranWith(team.revision());

        sql.afterCommit(() -> signals.changed(row.id()));
        return new LockedConversation(row, team, clock.instant());
    }
}
