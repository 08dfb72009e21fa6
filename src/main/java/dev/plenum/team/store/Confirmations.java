package dev.plenum.team.store;

import dev.plenum.core.EnsName;
import dev.plenum.platform.sql.Sql;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/** When the chain last confirmed who owns each on-chain agent. */
@ApplicationScoped
@Transactional
public class Confirmations {
    /** No right outlives a transfer by more than this, whether or not the chain can be reached. */
    static final Duration LIFETIME = Duration.ofSeconds(110);

    private final Sql sql;
    private final Clock clock;

    Confirmations(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** The on-chain agents over which nobody has an owner's rights just now. */
    public Set<EnsName> lapsed() {
        return olderThan(LIFETIME);
    }

    public Set<EnsName> olderThan(Duration age) {
        return Set.copyOf(sql.list(
                "select name from agents left join chain_confirmation on agent = name"
                        + " where on_chain is not null and (read_at is null or read_at <= ?)",
                EnsName.class,
                clock.instant().minus(age)));
    }

    /** False if another node has stored a later reading, which this one must not undo. */
    public boolean advance(EnsName agent, Instant readAt) {
        return sql.change(
                        "insert into chain_confirmation values (?, ?) on conflict (agent) do update"
                                + " set read_at = excluded.read_at where chain_confirmation.read_at <= excluded.read_at",
                        agent,
                        readAt)
                > 0;
    }
}
