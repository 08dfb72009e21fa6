package dev.plenum.history.replay;

import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Keeps an agent to one replay at a time, across nodes, without holding a connection while the model works. */
@Singleton
@Transactional
class ReplayLeases {

    private final Sql sql;
    private final Clock clock;

    ReplayLeases(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** Gives the moment at which it lapses. */
    Instant take(EnsName agent, Duration length) {
        Instant now = clock.instant();
        Instant until = now.plus(length).truncatedTo(ChronoUnit.MILLIS);
        int taken = sql.change("""
                        insert into replay_lease values (?, ?)
                        on conflict (agent) do update set until = excluded.until where replay_lease.until < ?""", agent, until, now);
        if (taken == 0) {
            throw Refusal.conflict("A replay of " + agent + " is running. Try again when it has ended.");
        }
        return until;
    }

    void giveBack(EnsName agent, Instant until) {
        sql.change("delete from replay_lease where agent = ? and until = ?", agent, until);
    }
}
