package dev.plenum.history.quality;

import dev.plenum.engine.store.Predecessors;
import dev.plenum.engine.store.StaleDays;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Counts again the days that have changed. Every node does so in the background, which leaves little to a reader. */
@Singleton
class DailyTotals {
    private static final String COUNT = """
        insert into day_resolution
        select ?, channel, chat is not null, %s,
               count(*) filter (where resolution = 'ANSWERED'), count(*) filter (where resolution = 'FORCED'),
               count(*) filter (where resolution = 'UNANSWERED'),
               count(*) filter (where liked), count(*) filter (where not liked),
               coalesce(string_agg(float8send(millis_to_answer), ''), '')
        from conversation c, lateral (select bool_and(up) as liked from rating where conversation_id = c.id) r
        where created_at >= ? and created_at < ? and resolution is not null
        group by 2, 3, 4""".formatted(Predecessors.OWN_AGENTS);

    private final StaleDays staleDays;
    private final Sql sql;

    DailyTotals(StaleDays staleDays, Sql sql) {
        this.staleDays = staleDays;
        this.sql = sql;
    }

    void start(@Observes @Priority(400) StartupEvent event, Loops loops) {
        loops.start("daily-totals", Duration.ofMinutes(1), Duration.ofMinutes(1), () -> refresh(LocalDate.EPOCH));
    }

    /** Afterwards the totals from that day on hold all that was committed before. Each day commits alone. */
    void refresh(LocalDate first) {
        for (LocalDate day : staleDays.since(first)) {
            QuarkusTransaction.requiringNew().run(() -> count(day));
        }
    }

    private void count(LocalDate day) {
        if (staleDays.clear(day)) {
            Instant start = day.atStartOfDay(ZoneOffset.UTC).toInstant();
            sql.planForEachValue();
            sql.queue("delete from day_resolution where day = ?", day);
            sql.queue(COUNT, day, start, start.plus(Duration.ofDays(1)));
        }
    }
}
