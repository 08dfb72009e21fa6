package dev.plenum.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Outcome;
import dev.plenum.engine.intake.AppConversations;
import dev.plenum.engine.schedule.Nudge;
import dev.plenum.engine.schedule.ScheduleRuns;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.testing.AtOnce;
import dev.plenum.testing.Held;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SlackScheduleTest extends SlackScene {
    private static final Duration HOUR = Duration.ofHours(1);

    @Inject
    Nudge nudge;

    @Inject
    ScheduleRuns runs;

    @Inject
    AppConversations apps;

    private String cron;

    /** Every day, an hour from now, in a channel that no app may write in. */
    @BeforeEach
    void schedule() {
        connect(Transport.SOCKET);
        clock.advance(Duration.ofSeconds(60 - clock.instant().getEpochSecond() % 60));
        ZonedDateTime first = clock.instant().plus(HOUR).atZone(ZoneId.of("Asia/Tokyo"));
        cron = first.getMinute() + " " + first.getHour() + " * * *";
        ask("What is new?");
    }

    @Test
    void each_run_starts_a_thread_in_which_people_can_go_on() {
        lead.willAlwaysSay("Two claims. :answer:");
        idle.advance(HOUR.minusSeconds(1));
        assertThat(conversationsIn(channel)).isEmpty();

        secondsPass(1);
        secondsPass(5);

        String thread = channel.posts().get(0).path("ts").asText();
        assertThat(roots()).containsExactly("Digest (via Plenum): What is new?");
        assertThat(channel.postsIn(thread)).containsExactly(said(lead, "Two claims."));
        channel.reply(thread, alice, "Which?");
        secondsPass(5);
        assertThat(transcript()).contains("Alice: Which?");
        assertThat(conversationsIn(channel)).hasSize(1);

        ask("And today?");
        idle.advance(Duration.ofDays(1));
        secondsPass(5);
        assertThat(roots()).hasSize(2).endsWith("Digest (via Plenum): And today?");
    }

    @Test
    void a_run_that_the_facilitator_passes_on_posts_nothing_even_if_it_queued() {
        set("settings: { processing.max_open_conversations: 1 }");
        lead.willAlwaysSay(":pass:");
        Held busy = lead.willHold();
        clock.advance(HOUR.minusSeconds(1));
        channel.post(alice, "Hello");
        busy.awaitCall();
        idle.advance(Duration.ofSeconds(1), 1);
        assertThat(conversation().queued()).isTrue();

        busy.release(":pass:");
        idle.runUntilIdle();
        secondsPass(5);

        assertThat(conversationsIn(channel))
                .extracting(ConversationSummary::outcome)
                .containsExactly(Outcome.IGNORED, Outcome.IGNORED);
        assertThat(channel.posts()).isEmpty();
    }

    @Test
    void missed_runs_make_one_however_many_nodes_notice_them() {
        lead.willAlwaysSay(":pass:");
        clock.advance(Duration.ofDays(3));
        AtOnce.run(4, node -> nudge.runSchedules());
        idle.runUntilIdle();
        assertThat(conversationsIn(channel)).hasSize(1);

        idle.advance(HOUR);
        assertThat(conversationsIn(channel)).hasSize(2);

        set("schedules: []");
        idle.advance(Duration.ofDays(1));
        assertThat(conversationsIn(channel)).hasSize(2);
    }

    @Test
    void a_run_with_no_facilitator_says_why_and_the_next_one_works() {
        lead.willAlwaysSay(":pass:");
        set("agents: [" + claims.name() + "]");
        idle.advance(HOUR);
        assertThat(runs.lastIn(new ChannelId(channel.id())).get(0).problem()).contains("facilitator");

        staff(channel, "all");
        idle.advance(Duration.ofDays(1));
        assertThat(conversationsIn(channel)).hasSize(1);
        assertThat(runs.lastIn(new ChannelId(channel.id())).get(0).problem()).isEmpty();
    }

    @Test
    void an_alert_starts_its_thread_at_once_and_a_repeat_joins_it() {
        lead.willAlwaysSay("Looking.");
        ChannelId id = new ChannelId(channel.id());
        AppConversations.Started first =
                QuarkusTransaction.requiringNew().call(() -> apps.alert(id, "Grafana", "Disk full", "disk"));
        assertThat(QuarkusTransaction.requiringNew().call(() -> apps.alert(id, "Grafana", "Disk still full", "disk")))
                .isEqualTo(new AppConversations.Started(first.conversation(), true));
        idle.runUntilIdle();
        assertThat(roots()).containsExactly("Grafana (via Plenum): Disk full");
    }

    private void ask(String text) {
        set("apps: none, schedules: [{ name: Digest, cron: '%s', time_zone: Asia/Tokyo, text: '%s' }]"
                .formatted(cron, text));
    }

    private void set(String keys) {
        teamFiles.apply(
                "channels: [{ id: %s, %s }]".formatted(channel.id(), keys).getBytes(UTF_8), "admin");
        idle.runUntilIdle();
    }

    private List<String> roots() {
        return channel.posts().stream()
                .filter(post -> !post.has("thread_ts"))
                .map(post -> post.path("username").asText() + ": "
                        + post.path("text").asText())
                .toList();
    }
}
