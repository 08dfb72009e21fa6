package dev.plenum.engine.store;

import com.github.benmanes.caffeine.cache.Cache;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.sql.Statement;
import dev.plenum.platform.threads.Caches;
import jakarta.inject.Singleton;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The rows of conversations with turns to run, as this node last committed them. A transaction may work on one without
 * reading it, because the first thing that it sends takes the lock and checks that the row is still the same.
 */
@Singleton
public class KnownRows {
    private static final int MOST = 2000;

    /** PostgreSQL's {@code xmin} names the transaction that last changed the row, so it is a version that nobody can forget to raise. */
    private static final String VERSION = "select xmin::text from conversation where id = ?";

    private static final String GUARD = "select xmin::text, downtime_counted_to, " + ConversationRows.SURROUNDINGS
            + " from conversation where id = ? for no key update";

    private final Cache<UUID, Known> rows = Caches.builder().maximumSize(MOST).build();
    private final Sql sql;
    private final TransactionSynchronizationRegistry transaction;
    private final Downtime downtime;
    private final Clock clock;

    KnownRows(Sql sql, TransactionSynchronizationRegistry transaction, Downtime downtime, Clock clock) {
        this.sql = sql;
        this.transaction = transaction;
        this.downtime = downtime;
        this.clock = clock;
    }

    /** For one transaction alone, which changes its row. */
    public final class Known {
        private final ConversationRow row;
        private final String version;
        private boolean confirmed;

        private Known(ConversationRow row, String version) {
            this.row = row;
            this.version = version;
        }

        /** In the place of locking it. If the row, the team or the downtime has changed, the transaction fails. */
        public ConversationRow resume() {
            sql.listAtStart(
                    Statement.of(GUARD, row.id()),
                    found -> found.getString("xmin").equals(version)
                            && found.getLong("current_team") <= row.teamRevision()
                            && downtime.uncounted(found, clock.instant()).isZero(),
                    same -> {
                        if (!same.equals(List.of(true))) {
                            throw new IllegalStateException("Conversation " + row.id() + " has changed");
                        }
                        confirmed = true;
                    });
            return track(row, false);
        }

        /** Until then, any failure may come from working on an old row, and nothing has been committed. */
        public boolean isConfirmed() {
            return confirmed;
        }
    }

    public Optional<Known> take(UUID conversation) {
        return Optional.ofNullable(rows.asMap().remove(conversation));
    }

    /** Spares the next transaction a try that would fail. */
    public void forget(UUID conversation) {
        rows.invalidate(conversation);
    }

    /** Stores the row's changes with the caller's transaction, and keeps it once that has committed. */
    ConversationRow track(ConversationRow row, boolean isNew) {
        forget(row.id());
        transaction.putResource(row.id(), row);
        sql.listAtEnd(Statement.of(VERSION, row.id()), found -> found.getString(1), versions -> {
            // Each lock gives a new object, and the version fits only the transaction's last.
            boolean isLast = transaction.getResource(row.id()) == row;
            if (isLast && !versions.isEmpty() && !row.state().turns().isEmpty()) {
                sql.afterCommit(() -> rows.put(row.id(), new Known(row, versions.get(0))));
            }
        });
        return sql.track("conversation", row, isNew, "id");
    }
}
