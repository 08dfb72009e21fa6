package dev.plenum.engine.store;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Outcome;
import dev.plenum.engine.EngineTest;
import dev.plenum.engine.RecordingDestination;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.outbox.Destination.Later;
import dev.plenum.engine.outbox.Post;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.MovableClock;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DowntimeTest extends EngineTest {
    @Inject
    Downtime downtime;

    @Inject
    Sql sql;

    @Inject
    MovableClock clock;

    @Inject
    RecordingDestination outside;

    @AfterEach
    void forgetTheDowntime() {
        sql.change("delete from heartbeat; delete from downtime");
    }

    @Test
    void a_reply_that_comes_before_the_first_heartbeat_finds_the_timers_where_they_stood() {
        lead.willAlwaysSay("Looking.");
        alicePosts("1", "Hail?");
        idle.runUntilIdle();
        Instant expiry = expiry();

        nothingRunsFor(ofMinutes(20));
        alicePosts("2", "Well?");
        assertThat(expiry()).isEqualTo(expiry.plus(ofMinutes(20)));

        IntStream.range(0, 4).parallel().forEach(node -> downtime.beat());
        alicePosts("3", "Anyone?");
        assertThat(expiry()).isEqualTo(expiry.plus(ofMinutes(20)));
        assertThat(downtime.since(Instant.EPOCH)).hasSize(1);

        idle.runUntilIdle();
        assertThat(lead.requests()).hasSize(1);
        lead.willAlwaysSay("Covered. :answer:");
        threads.caughtUp(team.channel, "1");
        idle.advance(ofSeconds(2));
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
    }

    @Test
    void a_wait_for_a_file_lasts_its_full_time_after_downtime() {
        threads.receive(new IncomingMessage(
                team.channel,
                "1",
                "1",
                ALICE,
                "Hail?",
                false,
                "1",
                List.of(new IncomingMessage.File("F1", "a.txt", "text/plain", 5))));
        idle.runUntilIdle();

        nothingRunsFor(ofSeconds(45));
        downtime.beat();
        idle.advance(ofSeconds(20));
        assertThat(lead.requests()).isEmpty();

        idle.advance(ofSeconds(10));
        assertThat(lead.requests()).hasSize(1);
    }

    @Test
    void a_wait_for_a_person_lasts_its_full_time_after_downtime() {
        lead.willSay("Which roof? :wait:");
        alicePosts("1", "Hail?");
        idle.runUntilIdle();

        nothingRunsFor(ofDays(2));
        downtime.beat();
        idle.advance(ofHours(23));
        assertThat(outcome()).isNull();

        idle.advance(ofHours(1));
        assertThat(outcome()).isEqualTo(Outcome.UNANSWERED);
    }

    @Test
    void a_post_that_waited_through_downtime_is_looked_for_before_it_is_sent() {
        outside.willAnswer(() -> new Later(ofSeconds(5), 0, false, "rate limited"));
        lead.willSay("Covered. :answer:");
        alicePosts("1", "Hail?");
        idle.runUntilIdle();

        nothingRunsFor(ofSeconds(1));
        downtime.doubtPosts();
        idle.advance(ofSeconds(5));

        assertThat(outside.attemptsIn(team.channel)).extracting(Post::unsure).containsExactly(false, true);
    }

    /** The service under test beats so seldom that no move of the clock is downtime, so its heartbeat must be very old. */
    private void nothingRunsFor(Duration time) {
        sql.change("insert into heartbeat (seen_at) values (?)", clock.instant().minus(ofDays(365)));
        clock.advance(time);
    }

    private Instant expiry() {
        return Objects.requireNonNull(stored().get(0).expiresAt());
    }
}
