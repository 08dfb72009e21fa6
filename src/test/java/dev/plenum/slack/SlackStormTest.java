package dev.plenum.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Outcome;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.slack.connection.SlackCredentials;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SlackStormTest extends SlackScene {

    @Test
    void a_repeat_of_an_open_alert_joins_it_and_a_repeat_of_a_closed_one_does_not() {
        connect(Transport.SOCKET);
        lead.willAlwaysSay("Looking.");
        alert("Disk full");
        alert("Disk  full");
        assertThat(conversationsIn(channel)).hasSize(1);
        assertThat(transcript()).contains("Hook: Disk full", "Hook: Disk  full");

        conversations.cancel(conversation().id());
        alert("Disk full");
        alert("Disk 2 full");

        assertThat(conversationsIn(channel)).hasSize(3);
    }

    @Test
    void past_the_limit_conversations_queue_with_one_notice_people_first_and_their_timers_wait() {
        limitTo(1);
        connect(Transport.SOCKET);
        lead.willAlwaysSay("Looking.");
        alert("A");
        UUID first = conversation().id();
        alert("B");
        alert("C");
        String question = aliceAsks("Is it me?");
        secondsPass(200);
        assertThat(conversationsIn(channel))
                .extracting(ConversationSummary::queued)
                .containsExactly(true, true, true, false);
        assertThat(channel.posts())
                .filteredOn(post -> post.path("text").asText().contains("wait their turn"))
                .hasSize(1);

        conversations.cancel(first);
        idle.runUntilIdle();

        assertThat(conversationsIn(channel))
                .extracting(ConversationSummary::queued)
                .containsExactly(false, true, true, false);
        assertThat(channel.postsIn(question)).containsExactly(said(lead, "Looking."));
        assertThat(conversation().expiresAt()).isEqualTo(clock.instant().plusSeconds(600));

        conversations.erase(conversation().id(), channel -> {});
        idle.runUntilIdle();
        assertThat(conversationsIn(channel))
                .extracting(ConversationSummary::queued)
                .containsExactly(true, false, false);

        limitTo(2);
        idle.runUntilIdle();
        assertThat(conversationsIn(channel)).noneMatch(ConversationSummary::queued);
    }

    @Test
    void alerts_that_come_at_once_never_pass_the_limit_and_all_get_their_turn() {
        limitTo(3);
        connect(Transport.SOCKET);
        lead.willAlwaysSay("Looking.");

        IntStream.range(0, 12)
                .mapToObj(i -> slack.events().offer(alertSaying("Host " + i)))
                .toList()
                .forEach(CompletableFuture::join);
        idle.runUntilIdle();
        assertThat(lead.requests()).hasSize(3);

        lead.willAlwaysSay("Fixed. :end:");
        secondsPass(30);
        assertThat(conversationsIn(channel)).hasSize(12).allMatch(summary -> summary.outcome() == Outcome.CONCLUDED);
    }

    @Test
    void a_thread_with_a_person_in_it_posts_ahead_of_the_alerts() {
        SlackCredentials unpaced = setup(Transport.SOCKET);
        workspace.open(new SlackCredentials(unpaced.apiUrl(), unpaced.botToken(), unpaced.appToken(), null, 1));
        lead.willAlwaysSay("Looking.");
        List<String> alerts =
                IntStream.range(0, 12).mapToObj(i -> alert("Host " + i)).toList();
        String last = alerts.get(11);

        String question = aliceAsks("Is it me?");
        secondsPass(1);
        assertThat(channel.postsIn(question)).hasSize(1);

        channel.reply(last, alice, "This one matters");
        idle.runUntilIdle();
        secondsPass(1);
        assertThat(channel.postsIn(last)).hasSize(1);
        assertThat(channel.posts()).hasSize(6);

        IntStream.range(0, 12).forEach(i -> secondsPass(1));
        assertThat(alerts)
                .allSatisfy(thread -> assertThat(channel.postsIn(thread)).isNotEmpty());
    }

    @Test
    void people_see_that_they_were_heard_and_that_it_has_concluded() {
        connect(Transport.SOCKET);
        Held working = claims.willHold();
        lead.willSay(claims.name() + ", over to you", ":end:", "Covered.");

        String thread = channel.post(alice, "Hail?");
        await().until(() -> slack.extras().reactionsTo(thread), Set.of("eyes")::equals);
        working.awaitCall();
        working.release("Yes.");

        soon(() -> slack.extras().reactionsTo(thread).contains("white_check_mark"));
        idle.runUntilIdle();

        assertThat(channel.posts())
                .extracting(post -> post.at("/icons/emoji").asText())
                .startsWith(":compass:")
                .allMatch(icon -> icon.matches(":\\w+:"));
    }

    @Test
    void a_thread_that_reopens_loses_its_mark_until_the_facilitator_finds_nothing_to_do() {
        connect(Transport.SOCKET);
        lead.willSay(":end:", "Covered.");
        String thread = aliceAsks("Hail?");
        soon(() -> slack.extras().reactionsTo(thread).contains("white_check_mark"));

        Held reading = lead.willHold();
        channel.reply(thread, alice, "Thanks");
        soon(() -> slack.extras().reactionsTo(thread).equals(Set.of("eyes")));

        reading.release(":pass:");
        soon(() -> slack.extras().reactionsTo(thread).equals(Set.of("eyes", "white_check_mark")));
    }

    private void limitTo(int open) {
        teamFiles.apply(
                "channels: [{id: %s, settings: {processing.max_open_conversations: %d}}]"
                        .formatted(channel.id(), open)
                        .getBytes(UTF_8),
                "admin");
    }

    private String alert(String text) {
        String ts = channel.send(alertSaying(text));
        idle.runUntilIdle();
        return ts;
    }

    private ObjectNode alertSaying(String text) {
        return channel.event()
                .put("subtype", "bot_message")
                .put("bot_id", "B0HOOK")
                .put("text", text);
    }
}
