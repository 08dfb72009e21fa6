package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.testing.FakeSlackApi;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SlackWaitingTest extends CommandScene {
    @BeforeEach
    void connect() {
        connect(Transport.HTTP);
    }

    @Test
    void the_person_who_was_asked_is_reminded_once_and_the_thread_ends_as_unanswered() throws InterruptedException {
        lead.willSay("Which system? :wait:");
        String thread = aliceAsks("I cannot sign in");
        channel.reply(thread, dana, "Lunch?");
        idle.runUntilIdle();
        assertThat(String.join("", slack.controls().openHome(alice))).contains("waiting for an answer from Alice");

        idle.advance(Duration.ofHours(1));
        idle.advance(Duration.ofHours(23));

        assertThat(channel.postsIn(thread))
                .satisfiesExactly(
                        post -> assertThat(post).isEqualTo(said(lead, "Which system?")),
                        post -> assertThat(post).contains("A reminder").endsWith("question.\n<@" + alice + ">"),
                        post -> assertThat(post)
                                .contains("closed as unanswered")
                                .doesNotContain("<@"));
        assertThat(lead.requests()).hasSize(2);
        awaitReactions(thread, "eyes", "grey_question");
    }

    @Test
    void a_conversation_that_only_waits_makes_room() {
        apply("channels: [{id: %s, settings: {processing.max_open_conversations: 1}}]", channel.id());
        Held first = lead.willHold();
        lead.willSay("Which one? :wait:", "Hello. :answer:");
        String thread = channel.post(alice, "Can this be paid?");
        first.awaitCall();
        String queued = channel.post(alice, "And this?");
        assertThat(conversation().queued()).isTrue();

        first.release(danaAgent + ", may we pay?");
        idle.runUntilIdle();

        assertThat(channel.postsIn(queued)).endsWith(said(lead, "Which one?"));
        assertThat(channel.postsIn(aliceAsks("Hello?"))).containsExactly(said(lead, "Hello."));

        idle.advance(Duration.ofHours(1));
        assertThat(channel.postsIn(thread))
                .last()
                .asString()
                .contains("A reminder")
                .endsWith("<@" + dana + ">");
    }

    @Test
    void a_forced_conclusion_and_a_missing_one_are_not_ticked_and_thanks_changes_neither() {
        lead.willAlwaysSay("Looking.");
        String forced = aliceAsks("Hail?");
        secondsPass(300);
        lead.willSay(":end:", ":pass:", ":pass:");
        String missing = aliceAsks("Flood?");
        awaitReactions(forced, "eyes", "hourglass");
        awaitReactions(missing, "eyes", "warning");

        String thanks = channel.reply(forced, alice, "Thanks");
        idle.runUntilIdle();
        soon(() -> slack.api().calls("reactions.add").stream()
                        .filter(call -> call.form().get("name").equals("hourglass"))
                        .count()
                == 2);
        awaitReactions(thanks);
        awaitReactions(forced, "eyes", "hourglass");
    }

    @Test
    void a_message_that_is_passed_over_before_slack_has_marked_it_as_seen_still_loses_the_mark() {
        CompletableFuture<Void> slow = new CompletableFuture<>();
        slack.api().next("reactions.add", FakeSlackApi.waitsFor(slow));
        String thread = aliceAsks("Lunch?");
        await().until(() -> slack.api().calls("reactions.remove").size() == 1);

        slow.complete(null);

        await().until(() -> slack.api().calls("reactions.remove").size() == 2);
        awaitReactions(thread);
    }

    private void awaitReactions(String ts, String... emoji) {
        progress.settle();
        await().until(() -> slack.extras().reactionsTo(ts), Set.of(emoji)::equals);
    }
}
