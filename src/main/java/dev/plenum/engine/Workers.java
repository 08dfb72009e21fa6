package dev.plenum.engine;

import static com.github.kagkarlsson.scheduler.task.helper.Tasks.custom;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.Task;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jboss.logging.Logger;

/** Runs each lane's tasks with db-scheduler, which shares them among the nodes and revives those of a dead one. */
@Singleton
class Workers {
    private static final Logger LOG = Logger.getLogger(Workers.class);

    /** Signals start the work. Polling is the safety net, and what makes timers fire. */
    private static final Duration POLL = Duration.ofMillis(500);

    private static final int CONCURRENT_TIMERS = 4;
    private static final int MISSED_HEARTBEATS = 4;
    private static final int LONGEST_BACK_OFF_SECONDS = 60;

    private final Map<Lane, Scheduler> schedulers = new ConcurrentSkipListMap<>();
    private final DataSource database;
    private final EngineConfig config;
    private final Tasks tasks;
    private final Clock clock;
    private final MeterRegistry metrics;

    Workers(
            @Named("scheduler") DataSource database,
            EngineConfig config,
            Tasks tasks,
            Clock clock,
            MeterRegistry metrics) {
        this.database = database;
        this.config = config;
        this.tasks = tasks;
        this.clock = clock;
        this.metrics = metrics;
    }

    void start(@Observes @Priority(400) StartupEvent event, TurnRunner turns, Courier courier, Timers timers) {
        start(Lane.TURN, config.concurrentTurns(), turns::run);
        start(Lane.POST, config.concurrentPosts(), courier::run);
        start(Lane.TIMER, CONCURRENT_TIMERS, timers::run);
    }

    /** In the order started, so that the reply of a turn that finishes in its grace period is still posted. */
    void stop(@Observes @Priority(100) ShutdownEvent event) {
        schedulers.values().forEach(Scheduler::stop);
    }

    int inFlight(Lane lane) {
        Scheduler scheduler = schedulers.get(lane);
        return scheduler == null ? 0 : scheduler.getCurrentlyExecuting().size();
    }

    private void start(Lane lane, int concurrency, Consumer<Job> work) {
        Scheduler scheduler = Scheduler.create(database, task(lane, work))
                .tableName(lane.table())
                .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                .clock(clock::instant)
                .threads(concurrency)
                .executorService(Threads.onDemand("plenum-" + lane.taskName()))
                // Never pick more than can run: a task that waits in memory gets no heartbeat.
                .pollUsingLockAndFetch(0.5, 1.0)
                .pollingInterval(POLL)
                .heartbeatInterval(config.heartbeat())
                .missedHeartbeatsLimit(MISSED_HEARTBEATS)
                .shutdownMaxWait(config.shutdownGrace())
                .build();
        tasks.onWork(lane, scheduler::triggerCheckForDueExecutions);
        schedulers.put(lane, scheduler);
        metrics.gauge("plenum.tasks.in.flight", Tags.of("lane", lane.taskName()), lane, this::inFlight);
        scheduler.start();
    }

    private void run(Job job, Consumer<Job> work) {
        try {
            work.accept(job);
        } catch (ConversationRows.Missing deleted) {
            QuarkusTransaction.requiringNew().run(() -> tasks.finish(job));
        }
    }

    private Task<Void> task(Lane lane, Consumer<Job> work) {
        return custom(lane.taskName(), Void.class)
                .onDeadExecution((dead, task) -> task.reschedule(dead, clock.instant()))
                .onFailure((failed, task) -> {
                    int seconds = Math.min(failed.getExecution().consecutiveFailures + 1, LONGEST_BACK_OFF_SECONDS);
                    task.reschedule(failed, clock.instant().plusSeconds(seconds));
                })
                .execute((instance, context) -> {
                    Job job = new Job(lane, instance.getId(), context.getExecution().version);
                    try {
                        run(job, work);
                    } catch (Tasks.MovedOn e) {
                        LOG.infof(
                                "Discarded the result of %s task %s: it had been handed on", lane.taskName(), job.id());
                    }
                    // The job's own transaction deleted its row.
                    return (complete, task) -> {};
                });
    }
}
