package dev.plenum.engine.outbox;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import dev.plenum.engine.EngineTest;
import dev.plenum.engine.RecordingDestination;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.outbox.Destination.Later;
import dev.plenum.engine.outbox.Destination.Parked;
import dev.plenum.platform.sql.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OutboxTest extends EngineTest {
    @Inject
    RecordingDestination outside;

    @Inject
    Sql sql;

    @Test
    void turns_go_on_while_posts_wait_and_the_posts_keep_their_order() {
        outside.willAnswer(() -> new Later(ofSeconds(20), 1, false, "rate limited"));
        lead.willSay("One :end:", "Two");

        alicePosts("1", "Count");
        idle.runUntilIdle();
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(attempts()).hasSize(1);
        idle.advance(ofSeconds(20));

        assertThat(attempts())
                .extracting(Post::text, Post::partsSent, Post::unsure)
                .containsExactly(tuple("One :end:", 0, false), tuple("One :end:", 1, false), tuple("Two", 0, false));
    }

    @Test
    void a_post_that_stays_in_doubt_is_tried_less_and_less_often() {
        for (int i = 0; i < 3; i++) {
            outside.willAnswer(() -> new Later(ofSeconds(2), 0, true, "HTTP 502"));
        }
        lead.willSay("Hello. :answer:");
        alicePosts("1", "Hi");
        idle.runUntilIdle();

        idle.advance(ofSeconds(40));
        idle.advance(ofSeconds(9));
        assertThat(attempts()).hasSize(2);
        idle.advance(ofSeconds(600));
        assertThat(attempts()).hasSize(3);
        idle.advance(ofSeconds(30));
        assertThat(attempts()).hasSize(4);
    }

    @Test
    void after_a_crash_during_delivery_the_post_is_offered_again_as_perhaps_sent() {
        outside.willAnswer(() -> {
            throw new IllegalStateException("A crash that this test stages");
        });
        lead.willSay("Hello.");

        alicePosts("1", "Hi");
        idle.runUntilIdle();
        idle.advance(ofSeconds(1));

        assertThat(attempts()).extracting(Post::unsure).containsExactly(false, true);
        assertThat(attempts().get(1).id()).isEqualTo(attempts().get(0).id());
    }

    @Test
    void a_post_whose_settling_the_database_forgot_is_not_sent_again_when_the_next_must_wait() {
        CompletableFuture<String> firstRow = new CompletableFuture<>();
        outside.willAnswer(() -> {
            firstRow.join();
            return new Destination.Delivered("one");
        });
        outside.willAnswer(() -> {
            sql.change("insert into post select * from json_populate_record(null::post, ?::json)", firstRow.join());
            return new Later(ofSeconds(5), 0, false, "rate limited");
        });
        lead.willSay("One :end:", "Two");
        alicePosts("1", "Count");
        String rows = "select to_json(p)::text from post p where conversation_id = ? order by number";
        firstRow.complete(await().until(() -> sql.list(rows, String.class, id), both -> both.size() == 2)
                .get(0));

        idle.runUntilIdle();
        idle.advance(ofSeconds(5));

        assertThat(attempts()).extracting(Post::text).containsExactly("One :end:", "Two", "Two");
    }

    @Test
    void nothing_overtakes_a_parked_post_and_a_new_post_has_it_tried_again() {
        outside.willAnswer(() -> new Later(ofSeconds(5), 0, false, "rate limited"));
        outside.willAnswer(() -> new Parked(0, "refused"));
        lead.willSay("One :end:", "Two");

        alicePosts("1", "Count");
        idle.runUntilIdle();
        idle.advance(ofSeconds(60));

        assertThat(attempts()).extracting(Post::text).containsExactly("One :end:", "One :end:");

        lead.willSay("Three");
        alicePosts("2", "Go on");
        idle.runUntilIdle();

        assertThat(attempts())
                .extracting(Post::text)
                .containsExactly("One :end:", "One :end:", "One :end:", "Two", "Three");
    }

    @Test
    void a_conversation_opened_from_inside_starts_its_own_thread() {
        lead.willSay("Hello.");

        aliceAsks("Hi");
        idle.runUntilIdle();

        assertThat(attempts())
                .extracting(Post::text, Post::thread)
                .containsExactly(
                        tuple("Hi", null),
                        tuple("Hello.", "post-" + attempts().get(0).id()));
    }

    @Test
    void deleting_the_root_cancels_the_conversation_and_its_waiting_posts() {
        outside.willAnswer(() -> new Later(ofSeconds(5), 0, false, "rate limited"));
        lead.willSay("Hello.");
        alicePosts("1", "Hi");
        idle.runUntilIdle();

        edits.delete(team.channel, "1", "1");
        idle.advance(ofSeconds(5));

        assertThat(outcome()).isEqualTo(Outcome.CANCELLED);
        assertThat(attempts()).hasSize(1);
    }

    @Test
    void a_channel_without_a_facilitator_is_told_once_until_it_has_had_one_again() {
        team.seat(claims);
        postTopLevel("10");
        postTopLevel("11");
        assertThat(attempts())
                .singleElement()
                .satisfies(post -> assertThat(post.text()).contains("no facilitator"));
        assertThat(stored()).isEmpty();

        team.seat(lead, claims);
        idle.runUntilIdle();
        team.seat(claims);
        postTopLevel("12");
        assertThat(attempts()).extracting(Post::thread).containsExactly("10", "12");
    }

    @Test
    void a_channel_without_agents_stays_silent() {
        team.seat();

        postTopLevel("10");

        assertThat(attempts()).isEmpty();
        assertThat(sql.list("select count(*) from conversation where channel = ?", Long.class, team.channel)
                        .get(0))
                .isZero();
    }

    @Test
    void naming_a_human_agent_calls_that_person_in_whoever_writes_it() {
        EnsName dana = new EnsName(team.agent("dana").name());
        team.apply("agents: [{ name: " + dana + ", role: human, slack_user: U0OUTBOX }]");
        team.setChannel("agents: [" + lead + ", " + dana + "]");
        lead.willSay(dana + ", please approve");

        alicePosts("1", "Ask " + dana);
        idle.runUntilIdle();

        assertThat(attempts())
                .extracting(
                        post -> post.author().name(), post -> post.notified().humans())
                .containsExactly(tuple("Plenum", List.of(dana)), tuple(lead.name(), List.of(dana)));
    }

    private void postTopLevel(String outsideId) {
        threads.receive(new IncomingMessage(team.channel, outsideId, outsideId, ALICE, "Anyone?", false));
        idle.runUntilIdle();
    }

    private List<Post> attempts() {
        return outside.attemptsIn(team.channel);
    }
}
