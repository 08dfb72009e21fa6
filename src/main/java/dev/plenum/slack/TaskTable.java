package dev.plenum.slack;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.JacksonSerializer;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.plenum.engine.schedule.DueWork;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A table of tasks that run on whichever node is free, through restarts. Their data is stored as JSON. */
public final class TaskTable {

    private final String name;
    private final DataSource database;
    private final Clock clock;
    private final SchedulerClient client;
    private volatile @Nullable Scheduler scheduler;

    /** @param database not the engine's schedulers' pool, whose commits do not wait for the disk: events are acknowledged on the strength of a task */
    public TaskTable(String name, DataSource database, Clock clock) {
        this.name = name;
        this.database = database;
        this.clock = clock;
        this.client = SchedulerClient.Builder.create(database)
                .tableName(name)
                .serializer(new JacksonSerializer())
                .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                .build();
    }

    /** In the caller's transaction, if there is one. Does nothing if a task with that id is there. */
    public void add(TaskInstance<?> task, Instant at) {
        client.scheduleIfNotExists(task, at);
    }

    public void wake() {
        Optional.ofNullable(scheduler).ifPresent(Scheduler::triggerCheckForDueExecutions);
    }

    public void start(Task<?> task, int threads, Duration heartbeat, DueWork dueWork) {
        SchedulerBuilder builder = Scheduler.create(database, task)
                .serializer(new JacksonSerializer())
                .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                .clock(clock::instant)
                .threads(threads)
                .pollUsingLockAndFetch(0.5, 1.0)
                .heartbeatInterval(heartbeat)
                .shutdownMaxWait(Duration.ofSeconds(1));
        Scheduler started = dueWork.schedulerOf(name, builder);
        scheduler = started;
        started.start();
    }

    public void stop() {
        Optional.ofNullable(scheduler).ifPresent(Scheduler::stop);
    }
}
