package dev.plenum.engine.turn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.engine.HostedScene;
import dev.plenum.testing.RoundTrips;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class JournalsTest extends HostedScene {
    @Test
    void storing_a_step_with_the_record_of_its_prompt_reads_no_turn() {
        host(claims, "", "tools: [" + tool + "]");
        claims.willCall("", tool, "{'q': 'hail'}").willSay("Covered.");

        try (RoundTrips trips = new RoundTrips(Journals.class)) {
            asks(claims, "hail?");

            assertThat(trips.callers()).isNotEmpty().noneMatch(callers -> callers.contains("TurnRows"));
        }
    }
}
