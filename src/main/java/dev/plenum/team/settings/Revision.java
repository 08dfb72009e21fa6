package dev.plenum.team.settings;

import dev.plenum.platform.sql.Sql;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** Counts the changes to the team and the settings, and makes them take turns across nodes. */
@ApplicationScoped
public class Revision {
    private final Sql sql;
    private final TransactionSynchronizationRegistry transaction;

    Revision(Sql sql, TransactionSynchronizationRegistry transaction) {
        this.sql = sql;
        this.transaction = transaction;
    }

    public long current() {
        return sql.first("select revision from team_revision", Long.class).orElseThrow();
    }

    /** Keeps every other change waiting until this transaction ends. Readers do not wait. */
    public void lock() {
        // Checking a large team can leave the transaction idle for longer than a conversation's may be.
        sql.finds(
                "select set_config('idle_in_transaction_session_timeout', '60s', true) from team_revision for update");
    }

    public void raise() {
        sql.change("update team_revision set revision = revision + 1");
        transaction.putResource(Revision.class, true);
    }

    /** Whether the caller's transaction raised it, and so sees a team that may yet be rolled back. */
    public boolean isUncommitted() {
        return transaction.getTransactionKey() != null && transaction.getResource(Revision.class) != null;
    }
}
