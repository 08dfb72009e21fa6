package dev.plenum.slack.backfill;

import static com.github.kagkarlsson.scheduler.task.helper.Tasks.custom;

import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.plenum.engine.EngineConfig;
import dev.plenum.engine.files.FileWanted;
import dev.plenum.engine.schedule.DueWork;
import dev.plenum.slack.TaskTable;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;

/** Runs backfill tasks on whichever node is free, through restarts. Each is safe to repeat, so none needs the engine's fencing. */
@Singleton
public class BackfillTasks {
    private static final String TABLE = "slack_task";
    private static final String TASK = "errand";
    /** Each may hold a whole file. */
    private static final int THREADS = 6;

    private static final Duration AFTER_A_FAULT = Duration.ofSeconds(10);
    private static final int MOST_FAULTS = 360;

    /** What is left of a task, and how long it must wait. */
    record Rest(BackfillTask task, Duration pause) {}

    private final TaskTable table;
    private final Clock clock;

    BackfillTasks(DataSource database, Clock clock) {
        this.table = new TaskTable(TABLE, database, clock);
        this.clock = clock;
    }

    public void send(BackfillTask task) {
        schedule(task);
        wake();
    }

    void fetch(@Observes FileWanted file) {
        schedule(BackfillTask.download(file));
    }

    void wakeOnceStored(@Observes(during = TransactionPhase.AFTER_SUCCESS) FileWanted file) {
        wake();
    }

    private void schedule(BackfillTask task) {
        table.add(new TaskInstance<>(TASK, task.id(), task), clock.instant());
    }

    void wake() {
        table.wake();
    }

    void start(@Observes @Priority(400) StartupEvent event, CatchUp catchUp, EngineConfig config, DueWork dueWork) {
        table.start(task(catchUp), THREADS, config.heartbeat(), dueWork);
    }

    void stop(@Observes @Priority(90) ShutdownEvent event) {
        table.stop();
    }

    private Task<BackfillTask> task(CatchUp catchUp) {
        return custom(TASK, BackfillTask.class)
                .onDeadExecutionRevive()
                .onFailure((failed, row) -> {
                    if (failed.getExecution().consecutiveFailures < MOST_FAULTS) {
                        row.reschedule(failed, clock.instant().plus(AFTER_A_FAULT));
                    } else {
                        row.stop();
                    }
                })
                .execute((instance, context) -> {
                    Optional<Rest> rest = catchUp.run(instance.getData());
                    return (complete, row) -> {
                        rest.ifPresentOrElse(
                                left -> row.reschedule(complete, clock.instant().plus(left.pause()), left.task()),
                                row::stop);
                        wake();
                    };
                });
    }
}
