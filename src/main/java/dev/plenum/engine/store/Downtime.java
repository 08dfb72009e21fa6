package dev.plenum.engine.store;

import dev.plenum.engine.EngineConfig;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * The time in which no node ran, or none could write to the database. All nodes renew one heartbeat, and the first to
 * find it old records the gap. Until then the old heartbeat itself shows the gap, so nothing has to wait for that.
 */
@Singleton
public class Downtime {
    /** What {@link #uncounted} reads, for a query of {@code conversation}. */
    static final String COLUMNS = """
            (select seen_at from heartbeat) as heartbeat_at,
            (select (extract(epoch from sum(ended_at - greatest(began_at, downtime_counted_to))) * 1000)::bigint
                from downtime where ended_at > downtime_counted_to) as down_millis""";

    private final Sql sql;
    private final Clock clock;
    private final Duration beat;
    private final Duration longestPause;

    Downtime(Sql sql, Clock clock, EngineConfig config) {
        this.sql = sql;
        this.clock = clock;
        this.beat = config.heartbeat();
        this.longestPause = beat.multipliedBy(EngineConfig.MISSED_HEARTBEATS);
    }

    public record Gap(Instant beganAt, Instant endedAt) {
        public boolean reaches(Instant second) {
            return second.plusSeconds(1).isAfter(beganAt) && second.isBefore(endedAt);
        }
    }

    /** Runs before the workers start. */
    void start(@Observes @Priority(390) StartupEvent event, Loops loops) {
        doubtPosts();
        loops.start("heartbeat", beat, beat, this::beat);
    }

    /** If the database was restored, the posts that wait in it may have gone out since the backup. */
    void doubtPosts() {
        sql.change(
                "update post set unsure = true where exists (select from heartbeat where seen_at < ?)",
                clock.instant().minus(longestPause));
    }

    /** The two statements travel together, which makes them one transaction. */
    void beat() {
        Instant now = clock.instant();
        sql.change("""
                insert into downtime select seen_at, ? from heartbeat where seen_at < ? for update;
                insert into heartbeat (seen_at) values (?)
                on conflict (one) do update set seen_at = greatest(heartbeat.seen_at, excluded.seen_at)""", now, now.minus(longestPause), now);
    }

    public List<Gap> since(Instant time) {
        Instant now = clock.instant();
        return sql.list("""
                select began_at, ended_at from downtime where ended_at > ?
                union all select seen_at, ? from heartbeat where seen_at < ?""", Gap.class, time, now, now.minus(longestPause));
    }

    /** @param found a conversation with the {@link #COLUMNS} */
    Duration uncounted(ResultSet found, Instant now) throws SQLException {
        Duration recorded = Duration.ofMillis(found.getLong("down_millis"));
        Timestamp seen = found.getTimestamp("heartbeat_at");
        if (seen == null || !seen.toInstant().isBefore(now.minus(longestPause))) {
            return recorded;
        }
        Timestamp counted = found.getTimestamp("downtime_counted_to");
        return recorded.plus(
                Duration.between(Collections.max(List.of(seen, counted)).toInstant(), now));
    }
}
