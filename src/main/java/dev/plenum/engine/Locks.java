package dev.plenum.engine;

import dev.plenum.team.Channel;
import dev.plenum.team.Directory;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** The only way to change a conversation: in a transaction, under its row's lock. */
@Singleton
class Locks {
    private final ConversationRows conversations;
    private final Directory directory;
    private final AfterCommit afterCommit;
    private final Signals signals;
    private final Clock clock;

    Locks(ConversationRows conversations, Directory directory, AfterCommit afterCommit, Signals signals, Clock clock) {
        this.conversations = conversations;
        this.directory = directory;
        this.afterCommit = afterCommit;
        this.signals = signals;
        this.clock = clock;
    }

    <T> T call(UUID id, Function<Locked, T> work) {
        return QuarkusTransaction.requiringNew().call(() -> work.apply(hold(conversations.lock(id))));
    }

    void run(UUID id, Consumer<Locked> work) {
        QuarkusTransaction.requiringNew().run(() -> work.accept(hold(conversations.lock(id))));
    }

    /** @param row locked or created by this transaction */
    Locked hold(ConversationRow row) {
        // Read after the lock is taken, so that neither the team nor the time runs backwards for a conversation.
        Channel channel = directory.current().channel(row.channel()).orElseThrow();
        afterCommit.run(() -> signals.changed(row.id()));
        return new Locked(row, channel, clock.instant());
    }
}
