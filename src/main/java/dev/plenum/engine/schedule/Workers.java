package dev.plenum.engine.schedule;

import static com.github.kagkarlsson.scheduler.task.helper.Tasks.custom;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.Task;
import dev.plenum.engine.EngineConfig;
import dev.plenum.engine.EngineMetrics;
import dev.plenum.engine.outbox.PostDelivery;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.turn.TurnRunner;
import dev.plenum.platform.threads.DaemonThreads;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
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
import org.jspecify.annotations.Nullable;

/** Runs each lane's tasks with db-scheduler, which shares them among the nodes and revives those of a dead one. */
@Singleton
class Workers {
    private static final Logger LOG = Logger.getLogger(Workers.class);

    private static final int CONCURRENT_TIMERS = 4;

    private static final int LONGEST_BACK_OFF_SECONDS = 60;

    private final Map<Lane, Scheduler> schedulers = new ConcurrentSkipListMap<>();
    static final SchedulerName NODE =
            new SchedulerName.Fixed(ProcessHandle.current().pid() + "@" + new SchedulerName.Hostname().getName());
    private final DataSource schedulerPool;
    private final DataSource durable;
    private final EngineConfig config;
    private final Tasks tasks;
    private final DueWork dueWork;
    private final Deliveries deliveries;
    private final Clock clock;
    private final MeterRegistry metrics;
    private final EngineMetrics meters;

    Workers(
            @Named("scheduler") DataSource schedulerPool,
            DataSource durable,
            EngineConfig config,
            Tasks tasks,
            DueWork dueWork,
            Deliveries deliveries,
            Clock clock,
            MeterRegistry metrics,
            EngineMetrics meters) {
        this.schedulerPool = schedulerPool;
        this.durable = durable;
        this.meters = meters;
        this.config = config;
        this.tasks = tasks;
        this.dueWork = dueWork;
        this.deliveries = deliveries;
        this.clock = clock;
        this.metrics = metrics;
    }

    void start(@Observes @Priority(400) StartupEvent event, TurnRunner turns, PostDelivery delivery, Timers timers) {
        deliveries.start();
        start(Lane.TURN, config.concurrentTurns(), turns::run);
        start(Lane.POST, config.concurrentPosts(), job -> deliveries.withRoom(() -> delivery.run(job)));
        start(Lane.TIMER, CONCURRENT_TIMERS, timers::run);
    }

    /** In the order started, so that the reply of a turn that finishes in its grace period is still posted. */
    void stop(@Observes @Priority(100) ShutdownEvent event) {
        schedulers.values().forEach(Scheduler::stop);
        deliveries.stop();
    }

    int inFlight(Lane lane) {
        Scheduler scheduler = schedulers.get(lane);
        return (scheduler == null ? 0 : scheduler.getCurrentlyExecuting().size())
                + (lane == Lane.POST ? deliveries.inFlight() : 0);
    }

    private void start(Lane lane, int concurrency, Consumer<PickedTask> work) {
        // That a delivery was picked must outlive a crash: it is how the next worker knows to check before it sends.
        SchedulerBuilder builder = Scheduler.create(lane == Lane.POST ? durable : schedulerPool, task(lane, work))
                .serializer(new CarriedTurn())
                .schedulerName(NODE)
                .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                .clock(clock::instant)
                .threads(concurrency)
                .executorService(DaemonThreads.onDemand("plenum-" + lane.taskName()))
                // Never pick more than can run: a task that waits in memory gets no heartbeat.
                .pollUsingLockAndFetch(0.5, 1.0)
                .heartbeatInterval(config.heartbeat())
                .missedHeartbeatsLimit(EngineConfig.MISSED_HEARTBEATS)
                .shutdownMaxWait(config.shutdownGrace());
        Scheduler scheduler = dueWork.schedulerOf(lane.table(), builder);
        tasks.onWork(lane, scheduler::triggerCheckForDueExecutions);
        schedulers.put(lane, scheduler);
        metrics.gauge("plenum.tasks.in.flight", Tags.of("lane", lane.taskName()), lane, this::inFlight);
        scheduler.start();
    }

    private void run(PickedTask job, Consumer<PickedTask> work) {
        try {
            job.logged(() -> work.accept(job));
        } catch (ConversationRows.Missing deleted) {
            tasks.drop(job);
        }
    }

    private Task<Integer> task(Lane lane, Consumer<PickedTask> work) {
        return custom(lane.taskName(), Integer.class)
                .onDeadExecution((dead, task) -> task.reschedule(dead, dead.getExecution().executionTime))
                .onFailure((failed, task) -> {
                    int seconds = Math.min(failed.getExecution().consecutiveFailures + 1, LONGEST_BACK_OFF_SECONDS);
                    task.reschedule(failed, clock.instant().plusSeconds(seconds));
                })
                .execute((instance, context) -> {
                    PickedTask job =
                            new PickedTask(lane, instance.getId(), context.getExecution().version, instance.getData());
                    if (lane == Lane.TIMER) {
                        meters.timerFired(Duration.between(context.getExecution().executionTime, clock.instant()));
                    }
                    try {
                        run(job, work);
                    } catch (Tasks.MovedOn e) {
                        LOG.infof(
                                "Discarded the result of %s task %s: it had been handed on", lane.taskName(), job.id());
                    } catch (Tasks.Interrupted e) {
                        LOG.infof("Left %s task %s for the next node or start", lane.taskName(), job.id());
                        return (complete, task) -> task.reschedule(complete, clock.instant());
                    }
                    // The job's own transaction deleted its row.
                    return (complete, task) -> {};
                });
    }

    /** Reads what {@link Tasks#carry} wrote. */
    private static final class CarriedTurn implements Serializer {
        @Override
        public byte[] serialize(Object turn) {
            return turn.toString().getBytes(UTF_8);
        }

        @Override
        public <T> @Nullable T deserialize(Class<T> type, byte @Nullable [] data) {
            return data == null ? null : type.cast(Integer.valueOf(new String(data, UTF_8)));
        }
    }
}
