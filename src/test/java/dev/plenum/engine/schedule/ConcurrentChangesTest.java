package dev.plenum.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.engine.EngineTest;
import dev.plenum.engine.RecordingDestination;
import dev.plenum.engine.outbox.Destination;
import dev.plenum.engine.outbox.Post;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Another node's transaction is still open when a worker that does not read first comes to write. */
@QuarkusTest
class ConcurrentChangesTest extends EngineTest {
    @Inject
    Sql sql;

    @Inject
    DataSource database;

    @Inject
    RecordingDestination outside;

    @Test
    void a_hand_off_on_an_old_row_is_done_again_and_stores_everything_once() throws SQLException {
        Held call = lead.willHold();
        lead.willSay(":pass:");
        claims.willSay("Yes.");
        alicePosts("1", "Hail?");
        call.awaitCall();

        try (Connection other = begin("update conversation set counter = 100 where id = '" + id + "'")) {
            call.release(claims + ", is it covered?");
            awaitBlocked(1);
            other.commit();
        }
        idle.runUntilIdle();

        assertThat(transcript())
                .containsExactly("Alice: Hail?", lead + ": " + claims + ", is it covered?", claims + ": Yes.");
        assertThat(claims.requests()).hasSize(1);
        assertThat(number("select counter from conversation where id = ?")).isGreaterThan(100);
        assertThat(number("select calls::int from turn_cost where conversation_id = ? and turn = 1"))
                .isOne();
        assertThat(number("select count(sent)::int from turn where conversation_id = ? and number = 1"))
                .isOne();
        assertThat(turnsOf(lead).get(0).outcome()).isEqualTo("replied");
    }

    @Test
    void a_post_that_is_added_as_its_delivery_ends_still_goes_out() throws SQLException {
        CompletableFuture<Destination.Delivery> first = new CompletableFuture<>();
        outside.willAnswer(first::join);
        lead.willSay(claims + ", is it covered?");
        Held answer = claims.willHold();
        alicePosts("1", "Hail?");
        answer.awaitCall();
        await().until(() -> outside.attemptsIn(team.channel).size() == 1);

        sql.change(
                "create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(7); return null; end'");
        sql.change(
                "create constraint trigger hold after insert on post initially deferred for each row execute function hold()");
        try (Connection other = begin("select pg_advisory_xact_lock(7)")) {
            answer.release("Yes.");
            awaitBlocked(1);
            first.complete(new Destination.Delivered("one"));
            awaitBlocked(2);
            other.commit();
            idle.runUntilIdle();
        } finally {
            sql.change("drop function hold cascade");
        }

        assertThat(outside.attemptsIn(team.channel))
                .extracting(Post::text)
                .containsExactly(claims + ", is it covered?", "Yes.");
    }

    @Test
    void a_post_is_settled_while_its_conversation_is_locked() throws SQLException {
        CompletableFuture<Destination.Delivery> post = new CompletableFuture<>();
        outside.willAnswer(post::join);
        lead.willSay("Hello.");
        alicePosts("1", "Hi");
        await().until(() -> outside.attemptsIn(team.channel).size() == 1);

        try (Connection other = begin("select from conversation where id = '" + id + "' for no key update")) {
            post.complete(new Destination.Delivered("one"));
            await().untilAsserted(() -> assertThat(number("select count(*)::int from post where conversation_id = ?"))
                    .isZero());
            other.commit();
        }
    }

    @Test
    void deleting_a_thread_locks_its_posts_in_the_order_in_which_a_delivery_does() throws SQLException {
        outside.willAnswer(() -> new Destination.Later(Duration.ofMinutes(1), 0, false, "rate limited"));
        lead.willSay("One :end:", "Two");
        alicePosts("1", "Count");
        idle.runUntilIdle();
        String post =
                "select from post where conversation_id = '" + id + "' order by number %s limit 1 for update nowait";
        // This puts the first post last in its table, and an index would hide that.
        sql.change("update post set cause = '' where conversation_id = ? and cause is not null", id);
        sql.change("analyze post");

        CompletableFuture<Void> deletion;
        try (Connection delivery = begin(post.formatted("asc"));
                Statement next = delivery.createStatement()) {
            deletion = CompletableFuture.runAsync(() -> edits.delete(team.channel, "1", "1"));
            awaitBlocked(1);
            assertThat(next.executeQuery(post.formatted("desc")).next()).isTrue();
            delivery.commit();
        }
        deletion.join();

        assertThat(number("select count(*)::int from post where conversation_id = ?"))
                .isZero();
    }

    private Connection begin(String statement) throws SQLException {
        Connection connection = database.getConnection();
        connection.setAutoCommit(false);
        try (Statement first = connection.createStatement()) {
            first.execute(statement);
        }
        return connection;
    }

    private void awaitBlocked(int transactions) {
        await().until(() ->
                sql.list("select from pg_locks where not granted", row -> true).size() == transactions);
    }

    private int number(String query) {
        return sql.first(query, Integer.class, id).orElseThrow();
    }
}
