package dev.plenum.engine;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Outcome;
import dev.plenum.engine.outbox.Destination.Later;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class EngineMetricsTest extends EngineTest {
    @Inject
    RecordingDestination outside;

    @Test
    void a_conversation_shows_in_the_counts_of_turns_calls_tokens_and_outcomes() {
        double turns = metric("plenum_turns_ended_total", "replied");
        double concluded = metric("plenum_conversations_closed_total", "concluded");
        double waits = metric("plenum_turn_wait_seconds_count", "");
        lead.willSay("Done. :end:", "Covered.");

        alicePosts("1", "Hail?");
        idle.runUntilIdle();

        await().until(() -> metric("plenum_conversations_closed_total", "concluded") == concluded + 1);
        assertThat(metric("plenum_turns_ended_total", "replied")).isEqualTo(turns + 2);
        assertThat(metric("plenum_turn_wait_seconds_count", "")).isEqualTo(waits + 2);
        assertThat(metric("plenum_call_seconds_count", lead.name())).isEqualTo(2);
        assertThat(metric("plenum_tokens_total", lead.name() + "\",kind=\"input"))
                .isEqualTo(22);
        assertThat(metric("plenum_tokens_total", lead.name() + "\",kind=\"output"))
                .isEqualTo(14);
    }

    @Test
    void thanks_is_not_counted_as_a_second_conclusion() {
        double concluded = metric("plenum_conversations_closed_total", "concluded");
        double ignored = metric("plenum_conversations_closed_total", "ignored");
        lead.willSay("Covered. :answer:", ":pass:");

        alicePosts("1", "Hail?");
        idle.runUntilIdle();
        alicePosts("2", "Thanks");
        idle.runUntilIdle();

        await().until(() -> metric("plenum_conversations_closed_total", "ignored") == ignored + 1);
        assertThat(metric("plenum_conversations_closed_total", "concluded")).isEqualTo(concluded + 1);
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
    }

    @Test
    void waiting_turns_and_posts_show_in_the_gauges() {
        double posts = metric("plenum_outbox_posts", "");
        double turns = metric("plenum_turns_waiting", "");
        outside.willAnswer(() -> new Later(ofSeconds(10), 0, false, "rate limited"));
        lead.willSay(claims + "?");
        claims.willFail(429, ofSeconds(10));
        alicePosts("1", "Hail?");
        idle.runUntilIdle();

        idle.advance(ofSeconds(7));

        assertThat(metric("plenum_outbox_posts", "")).isEqualTo(posts + 1);
        assertThat(metric("plenum_turns_waiting", "")).isEqualTo(turns + 1);
        assertThat(metric("plenum_outbox_age_seconds", "")).isGreaterThanOrEqualTo(7);
        assertThat(metric("plenum_conversations_open", "")).isPositive();
        idle.advance(ofSeconds(3));
    }

    private static double metric(String name, String label) {
        return Request.bearing(TestService.ADMIN_TOKEN)
                .get("/q/metrics")
                .asString()
                .lines()
                .filter(line -> line.matches(name + "[{ ].*") && line.contains(label))
                .mapToDouble(line -> Double.parseDouble(line.split(" ", -1)[1]))
                .sum();
    }
}
