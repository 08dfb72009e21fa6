package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.FakeSlackModal;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class SlackDeliberationTest extends CommandScene {
    private static final String CONCLUSION = "{\"recommendation\": \"Buy.\", \"key_condition\": \"The price holds.\"}";

    @BeforeEach
    void seatTheRoom() {
        apply(
                "agents: [{name: %s, posture: synthesizer}, {name: %s, posture: critic}, {name: %s, posture: operator}]",
                lead, claims, fraud);
    }

    @Test
    void the_exact_question_starts_the_thread_and_only_the_askers_replies_reach_the_room() {
        connect(Transport.SOCKET);
        String question = "\"Build\", or buy?\n  R&D says x < 3, `twice`.";
        Held first = theRoomWillArgue();
        assertThat(says(alice, "Deliberate  " + question)).startsWith("The room is deliberating");
        String thread = threadOnce(first);

        channel.reply(thread, alice, "Mind the winter.");
        channel.reply(thread, dana, "Mind the summer.");
        first.release("Yes.");
        idle.runUntilIdle();

        assertThat(transcript().get(0)).isEqualTo("Alice: " + question);
        assertThat(channel.posts().get(0).path("username").asText()).isEqualTo("Alice (via Plenum)");
        assertThat(claims.lastRequest().json().toString())
                .contains("Mind the winter.")
                .doesNotContain("Mind the summer.");
        List<String> posts = channel.postsIn(thread);
        assertThat(posts).contains(said(claims, "*Challenges fraud:* No."));
        assertThat(posts.get(posts.size() - 1)).startsWith(said(lead, "*Recommendation:* Buy."));
    }

    @ParameterizedTest
    @EnumSource
    void the_principal_alone_whispers_and_a_private_note_reaches_no_post(Transport transport) {
        connect(transport);
        Held first = theRoomWillArgue();
        says(alice, "deliberate Build or buy?");
        String thread = threadOnce(first);

        assertThat(slack.controls().shortcut("whisper", channel, thread, dana)).startsWith("Only the person who asked");
        FakeSlackModal late = whisper(thread);
        assertThat(late.choices())
                .containsExactly(
                        claims + " (critic)",
                        fraud + " (operator)",
                        lead + " (synthesizer)",
                        "The whole room, as a post in the thread");
        assertThat(whisper(thread).submit(claims.name(), "The budget is zilch."))
                .startsWith("Only `" + claims);
        assertThat(whisper(thread).submit("The whole room", "Be brief.")).contains("posted in the thread");
        assertThat(whisper(thread).submit(claims.name(), " ")).contains("blank");
        first.release("Yes.");
        idle.runUntilIdle();

        assertThat(claims.lastRequest().json().toString()).contains("zilch", "Be brief.");
        assertThat(List.of(fraud.requests(), lead.requests()).toString())
                .contains("Be brief.")
                .doesNotContain("zilch");
        assertThat(channel.posts().toString()).doesNotContain("zilch");
        assertThat(channel.postsIn(thread)).contains("Alice (via Plenum): Be brief.");
        assertThat(late.submit(claims.name(), "One more.")).contains("is over");
    }

    @Test
    void a_channel_in_that_mode_deliberates_on_a_plain_post_and_can_be_concluded_early() {
        connect(Transport.HTTP);
        apply("channels: [{id: %s, mode: deliberation}]", channel.id());
        claims.willAlwaysSay("No.");
        Held first = fraud.willHold();
        Held synthesis = lead.willHold();
        lead.willSay(CONCLUSION, "PASS");
        String thread = channel.post(alice, "Build or buy?");
        first.awaitCall();
        synthesis.awaitCall();

        assertThat(slack.controls().shortcut("conclude", channel, thread, alice))
                .startsWith("A conclusion is being drawn");
        first.release("Too late.");
        synthesis.release("Too late.");
        idle.runUntilIdle();

        assertThat(channel.postsIn(thread))
                .noneMatch(post -> post.contains("Too late."))
                .last()
                .asString()
                .contains("*Recommendation:* Buy.", "Audit: clean.");
    }

    @Test
    void what_cannot_be_done_is_refused_with_the_reason() {
        connect(Transport.HTTP);
        FakeSlackChannel empty = slack.newChannel();
        assertThat(says(alice, "help")).contains("/plenum deliberate QUESTION", "*Whisper*");
        assertThat(says(alice, "deliberate ")).startsWith("Write it like this");
        assertThat(slack.controls().command(empty, alice, "deliberate Why?")).contains("no agents");
        assertThat(slack.controls().command(slack.channel("D0ALICE"), alice, "deliberate Why?"))
                .contains("in channels");
        assertThat(says(slack.newOutsider("Olga"), "deliberate Why?")).contains("only from people of the organisation");
        lead.willAlwaysSay("Hello.");
        assertThat(slack.controls().shortcut("whisper", channel, aliceAsks("Hello?"), alice))
                .contains("not a deliberation");
        channel.removeBotUnannounced();
        assertThat(says(alice, "deliberate Why?")).contains("/invite");
        assertThat(conversationsIn(channel)).hasSize(1);
    }

    /** Gives the one first opinion that is held back. */
    private Held theRoomWillArgue() {
        claims.willSay("No.").willAlwaysSay("[TARGET: fraud] No.");
        Held first = fraud.willHold();
        fraud.willAlwaysSay("Yes.");
        lead.willSay("One.", "Two.", "Three.", CONCLUSION, "PASS");
        return first;
    }

    /** A post in the thread shows that Plenum knows where the thread is. */
    private String threadOnce(Held first) {
        first.awaitCall();
        await().until(() -> channel.posts().size() > 1);
        JsonNode question = channel.posts().get(0);
        assertThat(question.has("thread_ts")).isFalse();
        return question.path("ts").asText();
    }

    private FakeSlackModal whisper(String thread) {
        return slack.controls().modal("whisper", channel, thread, alice);
    }
}
