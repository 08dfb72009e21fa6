package dev.plenum.slack.outbound;

import static com.github.kagkarlsson.scheduler.task.helper.Tasks.custom;

import com.github.kagkarlsson.scheduler.exceptions.TaskInstanceException;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.plenum.engine.EngineConfig;
import dev.plenum.engine.outbox.Outbox;
import dev.plenum.engine.outbox.Progress;
import dev.plenum.engine.schedule.DueWork;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.slack.TaskTable;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.AppManifest;
import dev.plenum.slack.connection.Connection;
import dev.plenum.slack.connection.Workspace;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a thread in step with its conversation while agents work. There is one task for each thread, so one node writes at a
 * time, and what a node leaves behind is taken away by the next.
 */
@Singleton
class ProgressTasks {
    private static final Logger LOG = Logger.getLogger(ProgressTasks.class);
    private static final String TABLE = "progress_task";
    private static final String TASK = "progress";
    private static final int THREADS = 4;

    /** Slack allows a workspace 50 edits a minute, and approvals need some. */
    private static final Duration BETWEEN_EDITS = Duration.ofSeconds(3);
    /** For a change of which nobody told, as its node stopped. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(15);

    private static final Duration GIVE_UP_AFTER = Duration.ofDays(7);

    /** A task at version 1 has never run, so it has nothing to update or to take away. */
    private static final String FOLLOW_CHANGE = """
            with dropped as (delete from progress_task
                    where task_instance like ? and task_instance <> ? and version = 1 and not picked returning 1),
                hurried as (update progress_task set execution_time = ?
                    where task_instance like ? and version > 1 and not picked returning 1)
            select exists (select from dropped) as dropped, exists (select from hurried) as hurried,
                exists (select from progress_task where task_instance = ?) as present""";

    private record Found(boolean dropped, boolean hurried, boolean present) {}

    private final TaskTable table;
    private final Outbox outbox;
    private final Workspace workspace;
    private final Sql sql;
    private final Clock clock;
    private Instant nextEdit = Instant.EPOCH;

    ProgressTasks(DataSource database, Outbox outbox, Workspace workspace, Sql sql, Clock clock) {
        this.table = new TaskTable(TABLE, database, clock);
        this.outbox = outbox;
        this.workspace = workspace;
        this.sql = sql;
        this.clock = clock;
    }

    /** A direct conversation moves from thread to thread, so it may have a task that is left to tidy the last. */
    void changed(UUID conversation, @Nullable Progress progress) {
        Instant now = clock.instant();
        String all = conversation + "/%";
        String wanted = progress != null && progress.isBusy() ? conversation + "/" + progress.thread() : "";
        Found found = sql.first(FOLLOW_CHANGE, Found.class, all, wanted, now, all, wanted)
                .orElseThrow();

        boolean due = found.hurried();
        if (progress != null && progress.isBusy() && !found.present()) {
            Connection slack = workspace.connection();
            boolean showsAtOnce =
                    slack == null || AppManifest.hasAgentView(slack.link().api());
            table.add(
                    new TaskInstance<>(TASK, wanted, ProgressTask.of(conversation, progress, now)),
                    showsAtOnce ? now : now.plus(Progress.SHOWN_AFTER));
            due |= showsAtOnce;
        }
        if (due) {
            wake();
        }
        if (found.dropped()) {
            // New work may have begun, and counted on that task.
            followIfChanged(conversation, progress);
        }
    }

    private void followIfChanged(UUID conversation, @Nullable Progress known) {
        Progress latest = progressOf(conversation);
        if (!Objects.equals(latest, known)) {
            changed(conversation, latest);
        }
    }

    void wake() {
        table.wake();
    }

    void start(@Observes @Priority(400) StartupEvent event, EngineConfig config, DueWork dueWork) {
        table.start(
                custom(TASK, ProgressTask.class)
                        .onDeadExecutionRevive()
                        .onFailure((failed, task) ->
                                task.reschedule(failed, clock.instant().plus(LOOK_AGAIN)))
                        .execute((instance, context) -> run(instance.getData(), context)),
                THREADS,
                config.heartbeat(),
                dueWork);
    }

    void stop(@Observes @Priority(90) ShutdownEvent event) {
        table.stop();
    }

    private CompletionHandler<ProgressTask> run(ProgressTask task, ExecutionContext context) {
        if (context.getExecution().consecutiveFailures > 0) {
            // The last run ended without saying what it had done.
            task.line().doubt();
            task.session().doubt();
        }
        Instant now = clock.instant();
        Progress progress = progressOf(task.conversation());
        boolean wasPosted = task.line().isPosted();
        Optional<Instant> next = show(task, progress, now)
                .filter(time -> now.isBefore(task.since().plus(GIVE_UP_AFTER)));
        return (complete, row) -> {
            try {
                next.ifPresentOrElse(time -> row.reschedule(complete, time, task), row::stop);
            } catch (TaskInstanceException handedOn) {
                if (!wasPosted) {
                    withdraw(task);
                }
                return;
            }
            // A change cannot hurry a task that is running.
            followIfChanged(task.conversation(), progress);
        };
    }

    /** Gives when to look again; nothing once the work is over and the thread shows none of it. */
    private Optional<Instant> show(ProgressTask task, @Nullable Progress progress, Instant now) {
        Connection slack = workspace.connection();
        if (slack == null) {
            return Optional.of(now.plus(LOOK_AGAIN));
        }
        String text = progress == null || !progress.thread().equals(task.thread()) ? "" : ProgressLine.textOf(progress);
        boolean busy = !text.isEmpty();
        Instant slowAt = task.since().plus(Progress.SHOWN_AFTER);
        boolean quick = now.isBefore(slowAt);
        return Stream.of(
                        task.session()
                                .show(
                                        busy,
                                        task,
                                        () -> outbox.firstMessageOf(task.conversation()),
                                        slack.link().api(),
                                        now),
                        task.line().show(quick ? "" : text, task, slack, this::untilNextEdit, now),
                        Optional.of(quick ? slowAt : now.plus(LOOK_AGAIN)).filter(time -> busy))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder());
    }

    /** This node was taken for dead while it posted, so the task's new owner may never learn of the line. */
    private void withdraw(ProgressTask task) {
        Connection slack = workspace.connection();
        try {
            if (slack != null) {
                task.line().remove(task, slack.link().api());
            }
        } catch (WebApiException e) {
            LOG.warnf("A line of progress may stay in %s: %s", task.channel(), e.reason());
        }
    }

    private @Nullable Progress progressOf(UUID conversation) {
        try {
            return outbox.progressOf(conversation);
        } catch (ConversationRows.Missing deleted) {
            return null;
        }
    }

    private synchronized Duration untilNextEdit() {
        Instant now = clock.instant();
        if (now.isBefore(nextEdit)) {
            return Duration.between(now, nextEdit);
        }
        nextEdit = now.plus(BETWEEN_EDITS);
        return Duration.ZERO;
    }
}
