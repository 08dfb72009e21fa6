package dev.plenum.engine.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.joining;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.DaemonThreads;
import dev.plenum.platform.threads.Loops;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks in one statement when each kind of background work is next due, so that the schedulers and sweeps can sleep. It
 * finds whatever no signal announces: timers, retries, the backlog of a full lane, and what a dead node has left.
 */
@Singleton
public class DueWork {
    static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);

    /** With the look itself, this keeps a timer within a second even if the node that made it dies at once. */
    static final Duration LONGEST_PAUSE = Duration.ofMillis(950);

    /** db-scheduler cannot be told not to poll. */
    private static final Duration POLL = Duration.ofMinutes(1);

    private final List<Query> queries = new CopyOnWriteArrayList<>();
    private final Semaphore signals = new Semaphore(0);
    private final Sql sql;
    private final Clock clock;

    private Duration pause = SHORTEST_PAUSE;

    DueWork(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** Builds a scheduler that leaves its table alone until a task's time has come. */
    public Scheduler schedulerOf(String table, SchedulerBuilder builder) {
        String earliest = "select min(execution_time) from " + table;
        // A picked task's time has come too, and the index on the time does not tell which are picked.
        Query begun = ask(earliest, null);
        AtomicReference<Scheduler> built = new AtomicReference<>();
        Scheduler scheduler = builder.tableName(table)
                .pollingInterval(POLL)
                .housekeeperExecutor(new Housekeeper(
                        table,
                        () -> begun.isDue()
                                || !requireNonNull(built.get())
                                        .getCurrentlyExecuting()
                                        .isEmpty()))
                .build();
        built.set(scheduler);
        ask(earliest + " where not picked", scheduler::triggerCheckForDueExecutions);
        return scheduler;
    }

    /** Gives a sweep that does nothing unless the query found a row at the last look. */
    public Runnable ifAny(String query, Runnable sweep) {
        Query found = ask("select timestamptz 'epoch' where exists (" + query + ")", null);
        return () -> {
            if (found.isDue()) {
                sweep.run();
            }
        };
    }

    /** For when another node may have made work. */
    void lookSoon() {
        signals.release();
    }

    /** Runs once the queries are there. */
    void start(@Observes @Priority(410) StartupEvent event, Loops loops) {
        loops.start("due-work", Duration.ZERO, SHORTEST_PAUSE, this::waitAndLook);
    }

    /** Wakes the schedulers that have a task to pick, and gives how long the next look can wait. */
    Duration look() {
        List<Query> asked = List.copyOf(queries);
        sql.list(asked.stream().map(query -> query.text).collect(joining("), (", "select (", ")")), row -> {
            for (int i = 0; i < asked.size(); i++) {
                OffsetDateTime time = row.getObject(i + 1, OffsetDateTime.class);
                asked.get(i).due = time == null ? Instant.MAX : time.toInstant();
            }
            return true;
        });

        Instant now = clock.instant();
        Instant next = now.plus(LONGEST_PAUSE);
        for (Query query : asked) {
            if (query.wake != null && query.due.isBefore(next)) {
                next = query.due;
            }
            if (query.wake != null && !query.due.isAfter(now)) {
                query.wake.run();
            }
        }
        return next.isBefore(now.plus(SHORTEST_PAUSE)) ? SHORTEST_PAUSE : Duration.between(now, next);
    }

    private void waitAndLook() {
        try {
            // The loop has made the shortest pause already.
            if (signals.tryAcquire(pause.minus(SHORTEST_PAUSE).toNanos(), NANOSECONDS)) {
                signals.drainPermits();
            }
            pause = LONGEST_PAUSE; // In case the look fails.
            pause = look();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private Query ask(String text, @Nullable Runnable wake) {
        Query query = new Query(text, wake);
        queries.add(query);
        return query;
    }

    /** A query for the time at which something is due, which counts as due until the first look. */
    private final class Query {
        final String text;
        final @Nullable Runnable wake;
        volatile Instant due = Instant.MIN;

        Query(String text, @Nullable Runnable wake) {
            this.text = text;
            this.wake = wake;
        }

        boolean isDue() {
            return !due.isAfter(clock.instant());
        }
    }

    /** Runs db-scheduler's two chores, renewing heartbeats and reviving dead tasks, only while a task may be picked. */
    private static final class Housekeeper extends ScheduledThreadPoolExecutor {
        private final BooleanSupplier needed;

        Housekeeper(String table, BooleanSupplier needed) {
            super(2, DaemonThreads.named("plenum-" + table + "-chores"));
            this.needed = needed;
        }

        @Override
        public ScheduledFuture<?> scheduleWithFixedDelay(Runnable chore, long first, long delay, TimeUnit unit) {
            Runnable ifNeeded = () -> {
                if (needed.getAsBoolean()) {
                    chore.run();
                }
            };
            return super.scheduleWithFixedDelay(ifNeeded, first, delay, unit);
        }
    }
}
