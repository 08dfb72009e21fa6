package dev.plenum.engine.schedule;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Outcome;
import dev.plenum.engine.EngineTest;
import dev.plenum.engine.RecordingDestination;
import dev.plenum.engine.outbox.Destination;
import dev.plenum.engine.outbox.Destination.Delivered;
import dev.plenum.engine.outbox.Destination.Later;
import dev.plenum.engine.outbox.Post;
import dev.plenum.engine.store.Trace;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.Held;
import dev.plenum.testing.Received;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What a node that dies or freezes at each step leaves in the database, and what the next worker makes of it. A crash
 * before a commit is a transaction that fails at its very end, and a dead node is a worker whose task is taken away.
 */
@QuarkusTest
class CrashTest extends EngineTest {
    @Inject
    Sql sql;

    @Inject
    Nudge nudge;

    @Inject
    RecordingDestination outside;

    @Test
    void before_the_event_is_stored_nothing_is_kept_and_its_retry_counts() {
        lead.willSay("Hello.");
        whileCommitsFail(() -> assertThatThrownBy(() -> alicePosts("1", "Hi")).hasStackTraceContaining("staged crash"));
        idle.runUntilIdle();
        assertThat(stored()).isEmpty();
        assertThat(lead.requests()).isEmpty();

        alicePosts("1", "Hi");
        idle.runUntilIdle();

        assertThat(transcript()).containsExactly("Alice: Hi", lead + ": Hello.");
    }

    @Test
    void after_the_event_is_stored_its_retry_changes_nothing() {
        lead.willSay("Hello.", "Hello again.");
        alicePosts("1", "Hi");
        idle.runUntilIdle();

        alicePosts("1", "Hi");
        idle.runUntilIdle();

        assertThat(transcript()).containsExactly("Alice: Hi", lead + ": Hello.");
        assertThat(posts()).extracting(Post::text).containsExactly("Hello.");
    }

    @Test
    void during_the_call_it_is_made_again_with_the_same_key_and_prompt() {
        Held lost = lead.willHold();
        lead.willSay("Second time.");
        alicePosts("1", "Hi");
        lost.awaitCall();

        takeAway(Lane.TURN);
        idle.runUntilIdle();

        assertThat(transcript()).containsExactly("Alice: Hi", lead + ": Second time.");
        assertOneCallMadeTwice(lead.requests());
        wake(lost);
    }

    @Test
    void between_the_reply_and_its_commit_only_the_second_reply_is_kept_and_posted() {
        Held first = lead.willHold();
        lead.willSay("Kept.");
        alicePosts("1", "Hi");
        first.awaitCall();

        whileCommitsFail(() -> {
            first.release("Lost. " + claims);
            idle.runUntilIdle();
        });
        idle.advance(ofSeconds(1));

        assertThat(transcript()).containsExactly("Alice: Hi", lead + ": Kept.");
        assertThat(posts()).extracting(Post::text).containsExactly("Kept.");
        assertThat(claims.requests()).isEmpty();
        assertOneCallMadeTwice(lead.requests());
    }

    @Test
    void after_the_commit_the_next_worker_starts_at_the_following_turn_and_the_paused_one_commits_nothing() {
        lead.willSay(claims + ", is it covered?", "Good. :end:", "Covered.");
        Held paused = claims.willHold();
        claims.willSay("Yes.");
        alicePosts("1", "Hail?");
        paused.awaitCall();

        takeAway(Lane.TURN);
        idle.runUntilIdle();
        wake(paused);

        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(posts())
                .extracting(Post::text)
                .containsExactly(claims + ", is it covered?", "Yes.", "Good. :end:", "Covered.");
        assertThat(lead.requests()).hasSize(3);
        assertThat(turnsOf(claims)).extracting(Trace::reply).containsExactly("Yes.");
        assertOneCallMadeTwice(claims.requests());
    }

    @Test
    void two_workers_that_hold_one_version_because_a_pick_was_forgotten_do_not_strand_the_next_turn() {
        Held first = lead.willHold();
        Held second = lead.willHold();
        Held expert = claims.willHold();
        alicePosts("1", "Hail?");
        first.awaitCall();
        sql.change("update turn_task set picked = false, version = version - 1 where task_instance like ?", id + "%");
        nudge.wakeSchedulers();
        second.awaitCall();

        first.release(claims + ", is it covered?");
        expert.awaitCall();
        second.release("Too late.");
        await().until(nudge::turnsInFlight, running -> running == 1);
        expert.release("Yes.");
        idle.runUntilIdle();

        assertThat(transcript())
                .containsExactly("Alice: Hail?", lead + ": " + claims + ", is it covered?", claims + ": Yes.");
    }

    @Test
    void after_the_post_was_taken_it_is_offered_as_perhaps_sent_and_the_paused_worker_sends_no_more() {
        CompletableFuture<Destination.Delivery> paused = new CompletableFuture<>();
        outside.willAnswer(() -> new Later(ofSeconds(1), 0, false, "so that both posts go in one round"));
        outside.willAnswer(paused::join);
        lead.willSay("One :end:", "Two");
        alicePosts("1", "Count");
        idle.runUntilIdle();
        idle.advance(ofSeconds(1), 1);
        await().until(() -> posts().size() == 2);

        takeAway(Lane.POST);
        idle.advance(ofSeconds(10));
        paused.complete(new Delivered("late"));
        await().until(nudge::postsInFlight, running -> running == 0);

        assertThat(posts())
                .extracting(Post::text, Post::unsure)
                .containsExactly(
                        tuple("One :end:", false),
                        tuple("One :end:", false),
                        tuple("One :end:", true),
                        tuple("Two", true));
    }

    @Test
    void a_post_whose_settling_the_database_forgot_is_settled_again_and_not_sent_again() {
        CompletableFuture<Destination.Delivery> first = new CompletableFuture<>();
        CompletableFuture<Destination.Delivery> second = new CompletableFuture<>();
        outside.willAnswer(first::join);
        outside.willAnswer(second::join);
        lead.willSay("One :end:", "Two");
        alicePosts("1", "Count");
        idle.runUntilOnly(1);
        sql.change("create table unsettled as select * from post where seq = 2");
        first.complete(new Delivered("one"));
        await().until(() -> posts().size() == 2);

        sql.change("insert into post select * from unsettled");
        sql.change("drop table unsettled");
        second.complete(new Delivered("two"));
        idle.runUntilIdle();

        assertThat(posts()).extracting(Post::text).containsExactly("One :end:", "Two");
        assertThat(sql.finds("select from post where conversation_id = ?", id)).isFalse();
    }

    @Test
    void a_delivery_that_breaks_down_is_offered_again_as_perhaps_sent() {
        outside.willAnswer(() -> {
            throw new StackOverflowError("staged fault");
        });
        lead.willSay("Hello.");

        alicePosts("1", "Hi");
        idle.runUntilIdle();

        assertThat(posts())
                .extracting(Post::text, Post::unsure)
                .containsExactly(tuple("Hello.", false), tuple("Hello.", true));
    }

    @Test
    void a_slow_delivery_keeps_its_heartbeat() {
        CompletableFuture<Destination.Delivery> slow = new CompletableFuture<>();
        outside.willAnswer(slow::join);
        lead.willSay("Hello.");
        alicePosts("1", "Hi");
        await().until(() -> posts().size() == 1);

        idle.advance(ofSeconds(5), 1);

        nudge.renewDeliveries();
        boolean renewed = sql.finds(
                "select from post_task where last_heartbeat = execution_time + interval '5 s' and version = 2");
        slow.complete(new Delivered("one"));

        assertThat(renewed).isTrue();
    }

    private List<Post> posts() {
        return outside.attemptsIn(team.channel);
    }

    private static void assertOneCallMadeTwice(List<Received> calls) {
        assertThat(calls).hasSize(2);
        assertThat(calls.get(1).json()).isEqualTo(calls.get(0).json());
        assertThat(calls.get(1).header("Idempotency-Key"))
                .isNotNull()
                .isEqualTo(calls.get(0).header("Idempotency-Key"));
    }

    /** What the scheduler does to the task of a node that has missed its heartbeats. */
    private void takeAway(Lane lane) {
        sql.change(
                "update " + lane.table() + " set picked = false, version = version + 1 where task_instance like ?",
                id + "%");
    }

    private void wake(Held paused) {
        paused.release("From the paused node.");
        await().until(nudge::turnsInFlight, running -> running == 0);
    }

    /** Any transaction that stores a message does all its work, and then fails. */
    private void whileCommitsFail(Runnable work) {
        Stream.of(
                        "create function crash() returns trigger language plpgsql as 'begin raise ''staged crash''; end'",
                        "create constraint trigger crash after insert on message initially deferred for each row execute function crash()")
                .forEach(sql::change);
        try {
            work.run();
        } finally {
            sql.change("drop function crash cascade");
        }
    }
}
