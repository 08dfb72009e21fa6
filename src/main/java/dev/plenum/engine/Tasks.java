package dev.plenum.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.Query;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Creates and ends scheduled work inside the caller's transaction, so that work and state commit together.
 * No task is ever cancelled from outside: one that has gone stale finds nothing to do.
 */
@Singleton
class Tasks {
    /** Work that is due this soon gets its own wake-up. For the rest, polling is punctual enough. */
    private static final Duration SOON = Duration.ofSeconds(5);

    private final Map<Lane, SchedulerClient> clients = new EnumMap<>(Lane.class);
    private final Map<Lane, Runnable> wakers = new ConcurrentHashMap<>();
    private final EntityManager entities;
    private final AfterCommit afterCommit;
    private final Clock clock;

    Tasks(DataSource database, EntityManager entities, AfterCommit afterCommit, Clock clock) {
        this.entities = entities;
        this.afterCommit = afterCommit;
        this.clock = clock;
        for (Lane lane : Lane.values()) {
            clients.put(
                    lane,
                    SchedulerClient.Builder.create(database)
                            .tableName(lane.table())
                            .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                            .build());
        }
    }

    /** @param conversation null for work on all of them */
    void schedule(Lane lane, @Nullable UUID conversation, int number, Instant at) {
        // A batch, because the single form first spends a query on looking for the same id.
        TaskInstance<?> task = new TaskInstance<Void>(lane.taskName(), Job.newId(conversation, number));
        Objects.requireNonNull(clients.get(lane)).scheduleBatch(List.of(task), at);
        afterCommit.run(() -> wakeAt(lane, at));
    }

    /** Brings forward the conversation's tasks that nobody has picked. */
    void hurry(Lane lane, UUID conversation) {
        Instant now = clock.instant();
        entities.createNativeQuery("update " + lane.table()
                        + " set execution_time = ?1 where task_instance like ?2 and not picked")
                .setParameter(1, now)
                .setParameter(2, conversation + "/%")
                .executeUpdate();
        afterCommit.run(() -> wakeAt(lane, now));
    }

    /** Ends the job, or rolls the transaction back if the job is no longer this node's. */
    void finish(Job job) {
        if (onRowOf(job, "delete from").executeUpdate() == 0) {
            throw new MovedOn();
        }
    }

    /** Rolls the transaction back if the job is no longer this node's. */
    void confirm(Job job) {
        if (onRowOf(job, "select 1 from").getResultList().isEmpty()) {
            throw new MovedOn();
        }
    }

    private Query onRowOf(Job job, String verb) {
        return entities.createNativeQuery(verb + " " + job.lane().table()
                        + " where task_name = ?1 and task_instance = ?2 and version = ?3")
                .setFlushMode(FlushModeType.COMMIT)
                .setParameter(1, job.lane().taskName())
                .setParameter(2, job.id())
                .setParameter(3, job.version());
    }

    void onWork(Lane lane, Runnable waker) {
        wakers.put(lane, waker);
    }

    void wakeAll() {
        wakers.values().forEach(Runnable::run);
    }

    private void wakeAt(Lane lane, Instant at) {
        Runnable waker = wakers.getOrDefault(lane, () -> {});
        Duration wait = Duration.between(clock.instant(), at);
        if (wait.isNegative() || wait.isZero()) {
            waker.run();
        } else if (wait.compareTo(SOON) <= 0) {
            CompletableFuture.delayedExecutor(wait.toMillis() + 1, MILLISECONDS, Runnable::run)
                    .execute(waker);
        }
    }

    /** The job was taken for dead and given to another worker, whose result is the one that counts. */
    static final class MovedOn extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
