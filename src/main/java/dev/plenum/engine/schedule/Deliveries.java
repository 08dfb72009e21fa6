package dev.plenum.engine.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.plenum.engine.EngineConfig;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.DaemonThreads;
import dev.plenum.platform.threads.Loops;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jboss.logging.Logger;

/**
 * Makes a delivery's task already picked and runs it at once, which spares a search and a commit. The scheduler has
 * those for which this node has no room, those that must wait, and those whose heartbeat has stopped.
 */
@Singleton
public class Deliveries {
    private static final Logger LOG = Logger.getLogger(Deliveries.class);

    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = DaemonThreads.onDemand("plenum-post");
    /** Not the node's own, which stop while deliveries are still running. */
    private final Loops loops = new Loops();

    private final Semaphore room;

    private final Sql sql;
    private final DataSource schedulerPool;
    private final Tasks tasks;
    private final EngineConfig config;
    private final Clock clock;
    private volatile boolean open;

    Deliveries(Sql sql, @Named("scheduler") DataSource schedulerPool, Tasks tasks, EngineConfig config, Clock clock) {
        this.room = new Semaphore(config.concurrentPosts(), true);

        this.sql = sql;
        this.schedulerPool = schedulerPool;
        this.tasks = tasks;
        this.config = config;
        this.clock = clock;
    }

    /**
     * Under the conversation's lock. Nothing happens if it has a delivery already.
     *
     * @param prepare is called in the transaction, once the task is there, and gives the work for after the commit
     */
    public void schedule(UUID conversation, Instant now, Function<PickedTask, Runnable> prepare) {
        if (!open || room.availablePermits() == 0) {
            tasks.schedule(Lane.POST, conversation, 0, now);
            return;
        }
        PickedTask job = PickedTask.picked(Lane.POST, conversation);
        BooleanSupplier made = tasks.addPicked(job, now);
        Runnable work = prepare.apply(job);
        sql.afterCommit(() -> {
            if (made.getAsBoolean()) {
                begin(job, work);
            }
        });
    }

    /** Every delivery goes through here, so that one limit holds for the scheduler's too. */
    void withRoom(Runnable work) {
        room.acquireUninterruptibly();
        try {
            work.run();
        } finally {
            room.release();
        }
    }

    int inFlight() {
        return running.size();
    }

    void start() {
        loops.start("delivery-heartbeats", config.heartbeat(), config.heartbeat(), this::beat);
        open = true;
    }

    /** Lets those that are running finish. */
    void stop() {
        open = false;
        threads.shutdown();
        try {
            threads.awaitTermination(config.shutdownGrace().toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            loops.close();
        }
    }

    private void begin(PickedTask job, Runnable work) {
        running.add(job.id());
        try {
            threads.execute(() -> run(job, work));
        } catch (RejectedExecutionException stopped) {
            handBack(job);
        }
    }

    private void run(PickedTask job, Runnable work) {
        try {
            job.logged(() -> withRoom(work));
            running.remove(job.id());
        } catch (RuntimeException | Error e) {
            // The scheduler tries it again, and reports a fault that lasts.
            LOG.debugf("Handing back delivery %s: %s", job.id(), e.toString());
            handBack(job);
        }
    }

    private void handBack(PickedTask job) {
        running.remove(job.id());
        update("picked = false, picked_by = null, version = version + 1, last_heartbeat = ?", Set.of(job.id()));
        tasks.wakeAt(Lane.POST, Instant.EPOCH);
    }

    void beat() {
        if (!running.isEmpty()) {
            update("last_heartbeat = ?", running);
        }
    }

    /** If this fails, the tasks are soon taken for dead, which does no harm. */
    private void update(String change, Set<String> ids) {
        try (Connection connection = schedulerPool.getConnection();
                PreparedStatement update = connection.prepareStatement("update post_task set " + change
                        + " where task_name = 'post' and task_instance = any(?) and version = "
                        + PickedTask.VERSION_AT_FIRST_PICK)) {
            update.setObject(1, clock.instant().atOffset(ZoneOffset.UTC));
            update.setObject(2, ids.toArray(String[]::new));
            update.execute();
        } catch (SQLException e) {
            LOG.debugf("Could not reach the tasks of running deliveries: %s", e.getMessage());
        }
    }
}
