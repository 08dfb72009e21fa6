package dev.plenum.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.cli.startup.Launcher;
import dev.plenum.core.Texts;
import dev.plenum.platform.database.Database;
import dev.plenum.platform.database.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two real nodes on one database. They have the real clock, so the due times are moved instead. */
class ScheduleIT {
    private static final int SCHEDULES = 40;

    @TempDir
    Path home;

    @Test
    void two_nodes_that_find_the_same_schedules_overdue_run_each_once() throws Exception {
        Files.writeString(
                home.resolve("team.yaml"),
                "agents: [{ name: lead.acme.eth, role: facilitator }]\nchannels:\n- id: desk\n  agents: [lead.acme.eth]\n  schedules:\n"
                        + IntStream.range(0, SCHEDULES)
                                .mapToObj("  - { name: s%d, cron: 0 9 29 2 *, text: Any news }\n"::formatted)
                                .collect(Collectors.joining()));
        try (EmbeddedPostgres postgres = EmbeddedPostgres.start(Files.createDirectory(home.resolve("database")));
                Launcher one = node(postgres.database());
                Launcher other = node(postgres.database());
                Connection connection = DriverManager.getConnection(url(postgres.database()));
                Statement sql = connection.createStatement()) {
            one.serve();
            other.serve();
            await().atMost(Launcher.PATIENCE).until(() -> count(sql, "* from schedule_run") == SCHEDULES);

            // More timers than one node has threads for.
            sql.execute("""
                    update schedule_run set due_at = now() - interval '9 years';
                    insert into timer_task (task_name, task_instance, execution_time, picked, version)
                    select 'timer', 'all/2/' || n, now(), false, 1 from generate_series(1, 16) n""");
            await().atMost(Launcher.PATIENCE)
                    .until(() -> count(
                                    sql,
                                    "* from timer_task where task_instance like 'all/2/%' and execution_time <= now()")
                            == 0);

            assertThat(count(sql, "* from conversation")).isEqualTo(SCHEDULES);
            assertThat(count(sql, "distinct author_id from message where number = 1"))
                    .isEqualTo(SCHEDULES);
        }
    }

    private static int count(Statement sql, String rows) throws SQLException {
        try (ResultSet found = sql.executeQuery("select count(*) from (select " + rows + ") found")) {
            found.next();
            return found.getInt(1);
        }
    }

    static String url(Database database) {
        return database.jdbcUrl() + (database.jdbcUrl().contains("?") ? "&" : "?") + "user=" + database.user()
                + "&password=" + Texts.percentEncoded(database.password());
    }

    private Launcher node(Database database) {
        Launcher node = new Launcher(Path.of("plenum").toAbsolutePath(), home);
        node.environment.putAll(Map.of(
                "PLENUM_DATABASE_URL",
                url(database),
                "PLENUM_SECRET_KEY",
                "secret-key-of-the-two-nodes-under-test",
                "PLENUM_ADMIN_TOKEN",
                "admin-token-of-the-two-nodes-under-test",
                "PLENUM_TEAM",
                "team.yaml"));
        return node;
    }
}
