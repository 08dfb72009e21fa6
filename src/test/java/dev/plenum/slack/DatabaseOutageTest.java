package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DatabaseOutageTest extends SlackScene {
    @Inject
    DataSource database;

    @Test
    void nothing_is_acknowledged_and_readiness_fails_and_afterwards_work_resumes() throws SQLException {
        connect(Transport.HTTP);
        lead.willSay("Looking.", "Still looking.", "Noted.");
        String thread = aliceAsks("Hail?");
        ObjectNode reply = channel.message(alice, "And wind?").put("thread_ts", thread);

        try (var kept = database.getConnection();
                var sql = kept.createStatement()) {
            sql.execute("alter role current_user nologin");
            try {
                sql.execute("select pg_terminate_backend(pid) from pg_stat_activity"
                        + " where backend_type = 'client backend' and pid <> pg_backend_pid()");
                await().atMost(Duration.ofSeconds(20)).until(() -> probe("ready") == 503);
                assertThat(probe("live")).isEqualTo(200);
                assertThat(slack.events().offer(reply).join()).isFalse();
                clock.advance(Duration.ofSeconds(30));
            } finally {
                sql.execute("alter role current_user login");
            }
        }

        await().until(() -> probe("ready") == 200);
        // Nothing wakes the schedulers: the lookout finds the tick.
        await().until(() -> {
            clock.advance(Duration.ofMillis(250));
            return channel.postsIn(thread).contains(said(lead, "Still looking."));
        });
        channel.send(reply);
        idle.runUntilIdle();
        assertThat(transcript()).containsOnlyOnce("Alice: And wind?").endsWith(said(lead, "Noted."));
    }

    private static int probe(String name) {
        return Request.anonymous().get("/q/health/" + name).statusCode();
    }
}
