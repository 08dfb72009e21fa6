package dev.plenum.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.engine.EngineTest;
import dev.plenum.engine.RecordingDestination;
import dev.plenum.engine.outbox.PostDelivery;
import dev.plenum.engine.turn.TurnRunner;
import dev.plenum.team.Model;
import dev.plenum.testing.Held;
import dev.plenum.testing.RoundTrips;
import dev.plenum.testing.ScriptedAgent;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** From one agent's reply until the next agent is called and the reply is posted and settled. */
@QuarkusTest
class RoundTripsTest extends EngineTest {
    @Inject
    Nudge nudge;

    @Inject
    RecordingDestination outside;

    @Test
    void a_remote_agents_turn_and_its_post_take_three() {
        assertThat(handOffs()).allSatisfy(trips -> assertThat(trips).hasSize(3));
    }

    @Test
    void so_do_the_facilitators_last_turn_and_its_post() {
        Held last = lead.willHold();
        Held conclusion = lead.willHold();
        alicePosts("1", "Hail?");
        last.awaitCall();

        assertThat(count(last, "That settles it. :end:", conclusion, 1)).hasSize(3);
        conclusion.release("Hail is covered.");
    }

    @Test
    void a_hosted_agents_turn_and_its_post_take_at_most_four() {
        team.apply("models:\n" + model(lead, "lead") + model(claims, "claims")
                + "agents:\n  - { name: %s, model: lead }\n  - { name: %s, model: claims }\n".formatted(lead, claims));

        assertThat(handOffs()).allSatisfy(trips -> assertThat(trips).hasSizeBetween(3, 4));
    }

    private static String model(ScriptedAgent agent, String name) {
        return "  %s: { provider: openai, model: scripted, api_key: none, base_url: '%s' }\n"
                .formatted(name, agent.baseUrl(Model.Provider.OPENAI));
    }

    /** Back to the facilitator, and on to the expert. An agent's first turn also stores its templates, so those are left out. */
    private List<List<String>> handOffs() {
        lead.willSay(claims + ", is hail covered?");
        Held answer = claims.willHold();
        Held followUp = lead.willHold();
        Held second = claims.willHold();
        alicePosts("1", "Hail?");
        answer.awaitCall();
        awaitPosts(1);

        List<List<String>> trips =
                List.of(count(answer, "Yes.", followUp, 2), count(followUp, claims + ", and the excess?", second, 3));
        second.release(":pass:");
        return trips;
    }

    private List<String> count(Held call, String reply, Held next, int posts) {
        try (RoundTrips trips = new RoundTrips(TurnRunner.class, PostDelivery.class)) {
            call.release(reply);
            next.awaitCall();
            awaitPosts(posts);
            return trips.callers();
        }
    }

    private void awaitPosts(int count) {
        await().until(() -> outside.attemptsIn(team.channel).size() == count && nudge.postsInFlight() == 0);
    }
}
