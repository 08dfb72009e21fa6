package dev.plenum.engine.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.sql.Statement;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Creates and ends db-scheduler's tasks inside the caller's transaction, so that work and state commit together. A task
 * that someone has picked is never touched from outside: one that has gone stale finds nothing to do.
 */
@Singleton
public class Tasks {
    /** Work that is due this soon gets its own wake-up. {@link DueWork} finds the rest. */
    private static final Duration SOON = Duration.ofSeconds(5);

    /**
     * A crash of PostgreSQL can forget a pick, and two workers then hold one version. The turn that the task has been
     * carried to tells them apart.
     */
    private static final String WHILE_OURS =
            " where task_name = ? and task_instance = ? and version = ? and task_data is not distinct from ?";

    private final Map<Lane, Runnable> wakers = new ConcurrentHashMap<>();
    private final Sql sql;
    private final Clock clock;

    Tasks(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** @param conversation null for work on all of them */
    public void schedule(Lane lane, @Nullable UUID conversation, int number, Instant at) {
        add(lane, PickedTask.newId(conversation, number), at);
    }

    /**
     * For the transaction that stores a sign-in, and for the one that stores a wait for it. Neither may see the other,
     * but the task of whichever commits later sees both.
     */
    public void checkSignInWaits() {
        schedule(Lane.TIMER, null, Timers.SIGN_INS, clock.instant());
    }

    /** Work on all conversations, of which there is one task however often it is asked for that time. */
    void scheduleOnce(int number, Instant at) {
        add(Lane.TIMER, PickedTask.id(null, number, at.toEpochMilli()), at);
    }

    /** Puts one timer in the place of another. Either may be null. */
    public void moveTimer(UUID conversation, @Nullable Instant from, @Nullable Instant to) {
        if (from != null && from.isAfter(clock.instant())) {
            sql.queue(
                    "delete from timer_task where task_name = ? and task_instance = ? and not picked",
                    Lane.TIMER.taskName(),
                    PickedTask.id(conversation, 0, from.toEpochMilli()));
        }
        if (to != null) {
            add(Lane.TIMER, PickedTask.id(conversation, 0, to.toEpochMilli()), to);
        }
    }

    /** Brings forward the conversation's tasks that nobody has picked. */
    public void hurry(Lane lane, UUID conversation) {
        Instant now = clock.instant();
        sql.queue(
                "update " + lane.table() + " set execution_time = ? where task_instance like ? and not picked",
                now,
                conversation + "/%");
        sql.afterCommit(() -> wakeAt(lane, now));
    }

    /** Brings forward those of the conversation's turns that were put off until that time at the latest. */
    public void hurryTurns(UUID conversation, Instant dueBy) {
        Instant now = clock.instant();
        sql.queue(
                "update turn_task set execution_time = ? where execution_time > ? and execution_time <= ? and task_instance like ? and not picked",
                now,
                now,
                dueBy,
                conversation + "/%");
        sql.afterCommit(() -> wakeAt(Lane.TURN, now));
    }

    // Each of the next four rolls the transaction back if the job is no longer this node's.

    public void finish(PickedTask job) {
        require(job, "delete from " + job.lane().table() + WHILE_OURS + " returning 1");
    }

    public void confirm(PickedTask job) {
        require(job, "select from " + job.lane().table() + WHILE_OURS);
    }

    /** The job goes on to another turn, and whoever takes it over starts there. */
    public void carry(PickedTask job, int turn) {
        require(job, "update turn_task set task_data = ?" + WHILE_OURS + " returning 1", (Object) data(turn));
    }

    /** Hands a turn back, to wait in the database until {@link #letIn} is called for what it waits for. */
    public void stepBack(PickedTask job, String waitsFor) {
        require(
                job,
                "update turn_task set picked = false, picked_by = null, version = version + 1,"
                        + " execution_time = '9999-01-01', waits_for = ?" + WHILE_OURS + " returning 1",
                waitsFor);
    }

    /** Ends a job whose conversation is gone, whoever has it. */
    void drop(PickedTask job) {
        sql.change(
                "delete from " + job.lane().table() + " where task_name = ? and task_instance = ?",
                job.lane().taskName(),
                job.id());
    }

    List<String> waitedFor() {
        return sql.list("select distinct waits_for from turn_task where waits_for is not null", String.class);
    }

    /** The oldest conversations' first, as a task's id starts with its conversation's. Gives how many there were. */
    int letIn(String waitsFor, int most) {
        int count = sql.change("""
                update turn_task set execution_time = 'epoch', waits_for = null
                where task_name = ? and task_instance = any(array(select task_instance from turn_task where waits_for = ?
                    order by task_instance limit ? for update skip locked))""", Lane.TURN.taskName(), waitsFor, most);
        wakeAt(Lane.TURN, Instant.EPOCH);
        return count;
    }

    void onWork(Lane lane, Runnable waker) {
        wakers.put(lane, waker);
    }

    /** Makes a delivery's task as picked by this node, unless there is one. After the commit, the result tells which. */
    BooleanSupplier addPicked(PickedTask job, Instant now) {
        return addDelivery(job.id(), now, Workers.NODE.getName());
    }

    private void add(Lane lane, String id, Instant at) {
        if (lane == Lane.POST) {
            addDelivery(id, at, null);
        } else {
            sql.queue(insert(lane, id, at, null, "do nothing"));
        }
        sql.afterCommit(() -> wakeAt(lane, at));
    }

    /**
     * If there is one already, this locks it, so that it cannot end without seeing this transaction's posts. It comes
     * last, since a delivery locks its posts before its task.
     */
    private BooleanSupplier addDelivery(String id, Instant at, @Nullable String pickedBy) {
        AtomicBoolean made = new AtomicBoolean();
        String onlyLock = "(split_part(task_instance, '/', 1)) do update set picked = true where false returning 1";
        sql.listAtEnd(insert(Lane.POST, id, at, pickedBy, onlyLock), row -> true, rows -> made.set(!rows.isEmpty()));
        return made::get;
    }

    private static Statement insert(Lane lane, String id, Instant at, @Nullable String pickedBy, String onConflict) {
        boolean picked = pickedBy != null;
        return Statement.of(
                "insert into " + lane.table()
                        + " (task_name, task_instance, execution_time, picked, picked_by, last_heartbeat, version)"
                        + " values (?, ?, ?, ?, ?, ?, ?) on conflict " + onConflict,
                lane.taskName(),
                id,
                at,
                picked,
                pickedBy,
                picked ? at : null,
                picked ? PickedTask.VERSION_AT_FIRST_PICK : 1);
    }

    private static byte @Nullable [] data(@Nullable Integer turn) {
        return turn == null ? null : turn.toString().getBytes(UTF_8);
    }

    private void require(PickedTask job, String whileOurs, @Nullable Object... first) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(first));
        Collections.addAll(values, job.lane().taskName(), job.id(), job.version(), data(job.carried()));
        sql.queueAndCheck(
                whileOurs,
                ours -> {
                    if (!ours) {
                        throw new MovedOn();
                    }
                },
                values.toArray());
    }

    void wakeAt(Lane lane, Instant at) {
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

    /** This node is stopping, and leaves the job for the next worker. */
    public static final class Interrupted extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
