package dev.plenum.engine.store;

import dev.plenum.core.Refusal;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Deletes what is older than the operator wants to keep. Every node may do so at once: each skips locked rows. */
@Singleton
class Retention {
    private static final String A_BATCH = " limit 200 for update skip locked)";

    /** People may write in a closed thread, and what they wrote is kept for the full time. */
    private static final String QUIET = "not " + ConversationRows.DELIVERING + " and closed_at is not null"
            + " and greatest(closed_at, (select max(m.created_at) from message m where m.conversation_id = conversation.id)) < ?";

    /** A session goes whole, so one that is in use keeps its name and its first threads. */
    private static final String IDLE_SESSIONS =
            "delete from memory where (conversation_id, agent) in (select conversation_id, agent from memory"
                    + " where (agent, session) in (select agent, session from memory group by 1, 2 having max(used_at) < ?)"
                    + A_BATCH;

    private static final Duration UNSENT_UPLOADS = Duration.ofHours(1);

    private final Sql sql;
    private final Clock clock;

    Retention(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** @param delete removes a batch of the rows that are older than its one parameter */
    private record Rule(Optional<Duration> keptFor, String delete) {}

    private static List<Rule> rules(RetentionConfig keep) {
        return List.of(
                new Rule(keep.conversations(), deleteWhere("conversation", QUIET)),
                new Rule(keep.traces(), deleteTraces("turn")),
                new Rule(keep.traces(), deleteTraces("step")),
                new Rule(keep.traces(), deleteTraces("decision")),
                new Rule(keep.memory(), IDLE_SESSIONS),
                new Rule(
                        Optional.of(UNSENT_UPLOADS),
                        deleteWhere("attachment", "conversation_id is null and created_at < ?")));
    }

    void start(@Observes @Priority(400) StartupEvent event, Loops loops, RetentionConfig keep) {
        if (rules(keep).stream()
                .flatMap(rule -> rule.keptFor().stream())
                .anyMatch(time -> time.isNegative() || time.isZero())) {
            throw Refusal.invalid(
                    "A time under plenum.retention must be above zero, such as 90d. Unset it to keep everything.");
        }
        loops.start("retention", Duration.ofMinutes(1), Duration.ofHours(1), () -> sweep(keep));
    }

    void sweep(RetentionConfig keep) {
        for (Rule rule : rules(keep)) {
            rule.keptFor().ifPresent(time -> delete(rule, clock.instant().minus(time)));
        }
    }

    private void delete(Rule rule, Instant before) {
        int deleted;
        do {
            deleted = sql.change(rule.delete(), before);
        } while (deleted > 0 && !Thread.currentThread().isInterrupted());
    }

    private static String deleteWhere(String table, String condition) {
        return "delete from " + table + " where id in (select id from " + table + " where " + condition + A_BATCH;
    }

    private static String deleteTraces(String table) {
        return "delete from " + table + " where conversation_id in (select id from conversation where id in"
                + " (select conversation_id from " + table + ") and closed_at < ?" + A_BATCH;
    }
}
