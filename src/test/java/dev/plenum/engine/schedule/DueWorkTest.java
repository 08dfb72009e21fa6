package dev.plenum.engine.schedule;

import static com.github.kagkarlsson.scheduler.task.helper.Tasks.oneTime;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.MovableClock;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A scheduler with one thread, on a table and a clock of its own. Only the test makes its dueWork look. */
@QuarkusTest
class DueWorkTest {
    private static final Duration HEARTBEAT = ofMillis(10);

    @Inject
    Sql sql;

    @Inject
    DataSource database;

    private final MovableClock clock = new MovableClock();
    private final AtomicInteger statements = new AtomicInteger();
    private final List<String> begun = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> slowOneEnds = new CompletableFuture<>();

    private DueWork dueWork;
    private Scheduler scheduler;

    @BeforeEach
    void start() {
        sql.change("create table watched_task (like timer_task including all)");
        dueWork = new DueWork(sql, clock);
        scheduler = dueWork.schedulerOf(
                "watched_task",
                Scheduler.create(counted(), oneTime("job").execute((task, context) -> run(task.getId())))
                        .jdbcCustomization(new PostgreSqlJdbcCustomization(false, false))
                        .clock(clock::instant)
                        .threads(1)
                        .pollUsingLockAndFetch(0.5, 1.0)
                        .heartbeatInterval(HEARTBEAT));
        dueWork.look();
        scheduler.start();
        await().until(statements::get, count -> count > 0);
    }

    @AfterEach
    void stop() {
        slowOneEnds.complete(true);
        scheduler.stop();
        sql.change("drop table watched_task");
    }

    @Test
    void a_scheduler_sends_nothing_until_a_task_is_due_and_the_next_look_falls_on_that_time() {
        add("timer", ofSeconds(10));

        assertThat(dueWork.look()).isEqualTo(DueWork.LONGEST_PAUSE);
        clock.advance(ofMillis(9_400));
        assertThat(dueWork.look()).isEqualTo(ofMillis(600));
        await().during(HEARTBEAT.multipliedBy(10)).until(statements::get, count -> count == 1);

        clock.advance(ofMillis(600));
        dueWork.look();
        await().until(() -> begun.contains("timer"));
    }

    @Test
    void a_full_lane_goes_on_when_it_has_room() {
        add("slow", Duration.ZERO);
        lookUntilBegun("slow");
        add("next", Duration.ZERO);
        assertThat(dueWork.look()).isEqualTo(DueWork.SHORTEST_PAUSE);

        slowOneEnds.complete(true);

        lookUntilBegun("next");
    }

    @Test
    void the_task_of_a_dead_node_is_revived() {
        sql.change(
                "insert into watched_task (task_name, task_instance, execution_time, last_heartbeat, picked, version)"
                        + " values ('job', 'orphan', ?, ?, true, 2)",
                clock.instant(),
                clock.instant());
        clock.advance(ofSeconds(1));

        lookUntilBegun("orphan");
    }

    @Test
    void a_running_task_gets_its_heartbeats_without_a_look() {
        add("slow", Duration.ZERO);
        scheduler.triggerCheckForDueExecutions();
        await().until(() -> begun.contains("slow"));

        clock.advance(HEARTBEAT);

        await().until(() -> sql.finds("select from watched_task where last_heartbeat = ?", clock.instant()));
    }

    @Test
    void a_sweep_runs_only_while_it_has_rows() {
        AtomicInteger sweeps = new AtomicInteger();
        Runnable sweep = dueWork.ifAny("select from watched_task", sweeps::incrementAndGet);
        dueWork.look();
        sweep.run();
        assertThat(sweeps).hasValue(0);

        add("later", ofSeconds(10));
        dueWork.look();
        sweep.run();

        assertThat(sweeps).hasValue(1);
    }

    private void run(String id) {
        begun.add(id);
        if (id.equals("slow")) {
            slowOneEnds.join();
        }
    }

    /** As another node would, which then says nothing. */
    private void add(String id, Duration dueIn) {
        sql.change(
                "insert into watched_task (task_name, task_instance, execution_time, picked, version) values ('job', ?, ?, false, 1)",
                id,
                clock.instant().plus(dueIn));
    }

    private void lookUntilBegun(String id) {
        await().until(() -> {
            dueWork.look();
            return begun.contains(id);
        });
    }

    /** db-scheduler takes a connection for each statement. */
    private DataSource counted() {
        return (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    statements.incrementAndGet();
                    return method.invoke(database, arguments);
                });
    }
}
