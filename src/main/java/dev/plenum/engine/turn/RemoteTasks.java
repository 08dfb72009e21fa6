package dev.plenum.engine.turn;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.EnsName;
import dev.plenum.engine.schedule.DueWork;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import dev.plenum.runtime.RemoteTask;
import dev.plenum.runtime.Runtimes;
import dev.plenum.team.Agent;
import dev.plenum.team.TeamDirectory;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jboss.logging.Logger;

/** Keeps what A2A agents have accepted, and cancels the tasks that nobody waits for any more. */
@Singleton
class RemoteTasks {
    private static final Logger LOG = Logger.getLogger(RemoteTasks.class);
    private static final Duration SWEEP = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration BETWEEN_TRIES = Duration.ofMinutes(1);
    private static final int MOST_TRIES = 10;

    /** A task that asks is wanted while its conversation is open, and one that works while its turn lasts. */
    private static final String CLAIM = """
            update remote_task set state = 'CANCELLING', cancel_tries = cancel_tries + 1, cancel_after = ?
            where call_id = (select call_id from remote_task r
                where state <> 'OVER' and cancel_after <= ? and not case r.state
                    when 'ASKING' then exists (select from conversation c where c.id = r.conversation_id and c.closed_at is null)
                    when 'WORKING' then exists (select from turn t
                        where t.conversation_id = r.conversation_id and t.number = r.turn and t.ending is null)
                    else false end
                order by place limit 1 for update skip locked)
            returning *""";

    private static final String UNFINISHED = """
            select from remote_task where state <> 'OVER'
            union all select from remote_task where conversation_id is null""";

    private final Sql sql;
    private final TeamDirectory directory;
    private final Runtimes runtimes;
    private final Clock clock;

    RemoteTasks(Sql sql, TeamDirectory directory, Runtimes runtimes, Clock clock) {
        this.sql = sql;
        this.directory = directory;
        this.runtimes = runtimes;
        this.clock = clock;
    }

    private record Claimed(RemoteTask task, int cancelTries) {}

    List<RemoteTask> of(UUID conversation, EnsName agent) {
        return sql.list(
                "select * from remote_task where conversation_id = ? and agent = ? order by place",
                RemoteTask.class,
                conversation,
                agent);
    }

    /** The answer to a question takes its task over. */
    void put(UUID conversation, int turn, RemoteTask task) {
        sql.queue(
                "update remote_task set state = 'OVER' where conversation_id = ? and agent = ? and task_id = ? and state = 'ASKING'",
                conversation,
                task.agent(),
                task.taskId());
        sql.queue(
                """
                insert into remote_task (call_id, conversation_id, turn, agent, address, scope, context_id, task_id, state, sent, answered, sent_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict (call_id) do update set state = excluded.state""",
                task.callId(),
                conversation,
                turn,
                task.agent(),
                task.address(),
                task.scope(),
                task.contextId(),
                task.taskId(),
                task.state(),
                task.sent(),
                task.answered(),
                task.sentAt());
    }

    void start(@Observes @Priority(400) StartupEvent event, Loops loops, DueWork dueWork) {
        loops.start("remote-tasks", SWEEP, SWEEP, dueWork.ifAny(UNFINISHED, this::sweep));
    }

    private void sweep() {
        for (Optional<Claimed> next = claim(); next.isPresent(); next = claim()) {
            if (cancel(next.get())) {
                sql.change(
                        "update remote_task set state = 'OVER' where call_id = ?",
                        next.get().task().callId());
            }
        }
        sql.change("delete from remote_task where conversation_id is null and state = 'OVER'");
    }

    private Optional<Claimed> claim() {
        Instant now = clock.instant();
        return sql.first(CLAIM, Claimed.class, now.plus(BETWEEN_TRIES), now);
    }

    /** Gives whether there is no more to try. An agent that has gone or moved took its address and its key along. */
    private boolean cancel(Claimed claimed) {
        RemoteTask task = claimed.task();
        try {
            directory
                    .current()
                    .agent(task.agent())
                    .map(Agent::endpoint)
                    .filter(endpoint -> RemoteTask.addressOf(endpoint).equals(task.address()))
                    .ifPresent(endpoint ->
                            runtimes.a2a().cancel(endpoint, requireNonNull(task.taskId()), Deadline.after(PATIENCE)));
            return true;
        } catch (CallFailed e) {
            boolean last = !e.failure().cause().isPassing() || claimed.cancelTries() >= MOST_TRIES;
            if (last) {
                LOG.infof(
                        "%s did not cancel a task (%s). It may have ended already",
                        task.agent(), e.failure().cause());
            }
            return last;
        }
    }
}
