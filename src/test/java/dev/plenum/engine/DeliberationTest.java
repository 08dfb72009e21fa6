package dev.plenum.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Mode;
import dev.plenum.core.Outcome;
import dev.plenum.engine.intake.Whispers;
import dev.plenum.engine.schedule.Nudge;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.testing.Held;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A room of two rounds: a hosted strategist with a tool, a remote critic and a hosted synthesizer with one too. */
@QuarkusTest
class DeliberationTest extends HostedScene {
    private static final String BUY = "{\"recommendation\": \"Buy.\", \"key_condition\": \"The price holds.\"}";
    private static final String FLAG = "FLAG: recommendation - too vague";

    @Inject
    Whispers whispers;

    @Inject
    Sql sql;

    @Inject
    Nudge nudge;

    @Inject
    Clock clock;

    private ScriptedAgent critic;

    @BeforeEach
    void seatTheRoom() {
        critic = team.twin;
        host(claims, "", "posture: strategist, tools: [%s]".formatted(tool));
        host(fraud, "", "posture: synthesizer, tools: [%s]".formatted(tool));
        team.apply("agents: [{ name: %s, posture: critic }]".formatted(critic));
        team.setChannel("settings: { processing.deliberation_rounds: 2 }");
        claims.willAlwaysSay("Build. :end:");
    }

    @Test
    void a_clean_conclusion_ends_the_thread_and_a_later_reply_goes_to_the_facilitator() {
        critic.willSay("Risky, " + lead, "[TARGET: claims] Too dear.");
        fraud.willSay("Cost decides.", "Still cost.", BUY, "PASS");

        deliberate();

        assertThat(transcript())
                .hasSize(8)
                .endsWith(
                        claims + ": Build. :end:",
                        critic + ": **Challenges claims:** Too dear.",
                        fraud + ": Still cost.",
                        fraud + ": **Recommendation:** Buy.\n\n**Key condition:** The price holds.\n\nAudit: clean.");
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(lead.requests()).isEmpty();
        assertThat(critic.requests()).map(Received::turnPrompt).hasSize(2).doesNotHaveDuplicates();
        assertThat(fraud.requests().get(0).toolNames()).containsExactly(tool, "attempt_completion");
        assertThat(fraud.lastRequest().toolNames()).isEmpty();
        assertThat(fraud.lastRequest().json().toString())
                .contains("Build or buy?", "The price holds.")
                .doesNotContain("Cost", "Too dear", "exact question");

        lead.willSay("Because of cost.");
        aliceReplies("Why?");
        idle.runUntilIdle();
        assertThat(transcript()).endsWith("Alice: Why?", lead + ": Because of cost.");
    }

    @Test
    void a_second_objection_stands_in_the_post_and_a_failed_agent_is_skipped() {
        critic.willFail(401);
        fraud.willSay("One.", "Two.", BUY, FLAG, BUY, "Does not pass");

        deliberate();

        assertThat(minutes().verdict()).isEqualTo(Minutes.Verdict.UNCONVERGED);
        assertThat(critic.requests()).hasSize(1);
        assertThat(notices()).singleElement().asString().contains(critic + " did not answer");
        assertThat(lastPost()).contains("Dropped out: twin.", "**Unconverged.**", "did not answer with a pass");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void a_worker_that_dies_in_any_phase_is_replaced_and_no_finished_turn_is_repeated(int phase) {
        List<String> replies = List.of("One.", "Two.", BUY, FLAG, BUY, "PASS");
        critic.willAlwaysSay("Risky.");
        replies.subList(0, phase).forEach(fraud::willSay);
        Held lost = fraud.willHold();
        replies.subList(phase, replies.size()).forEach(fraud::willSay);
        id = conversations.open(team.channel, ALICE, "Build or buy?", Mode.DELIBERATION);
        lost.awaitCall();
        idle.runUntilOnly(1);

        sql.change("update turn_task set picked = false, version = version + 1 where task_instance like ?", id + "%");
        idle.runUntilIdle();
        lost.release("From the dead node.");
        await().until(nudge::turnsInFlight, running -> running == 0);

        assertThat(minutes().verdict()).isEqualTo(Minutes.Verdict.REVISED);
        assertThat(transcript()).hasSize(8);
        assertThat(claims.requests()).hasSize(2);
        assertThat(critic.requests()).hasSize(2);
        assertThat(fraud.requests()).hasSize(7);
        assertThat(fraud.requests().get(phase + 1).json())
                .isEqualTo(fraud.requests().get(phase).json());
    }

    @Test
    void at_its_time_limit_it_concludes_from_what_exists() {
        team.setChannel("settings: { processing.deliberation_time_limit: 60 }");
        Held slow = critic.willHold();
        fraud.willSay("One.", BUY, "PASS");
        id = conversations.open(team.channel, ALICE, "Build or buy?", Mode.DELIBERATION);
        slow.awaitCall();
        idle.runUntilOnly(1);

        idle.advance(Duration.ofMinutes(1), 1);
        await().until(() -> outcome() == Outcome.CONCLUDED);
        slow.release("Too late.");
        await().until(nudge::turnsInFlight, running -> running == 0);

        assertThat(transcript()).hasSize(4);
        assertThat(lastPost()).contains("Buy.");
    }

    @Test
    void on_the_review_date_it_asks_once() {
        LocalDate due = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC).plusDays(1);
        critic.willAlwaysSay("Risky.");
        fraud.willSay("One.", "Two.", BUY.replace("}", ", \"review_by\": \"" + due + "\"}"), "PASS");
        deliberate();
        assertThat(notices()).isEmpty();

        idle.advance(Duration.between(clock.instant(), due.atStartOfDay(ZoneOffset.UTC)));
        conversations.conclude(id);
        idle.advance(Duration.ofMinutes(1));

        assertThat(notices()).singleElement().asString().endsWith("still hold? The price holds.");
    }

    @Test
    void in_a_full_channel_it_waits_for_room() {
        team.setChannel("settings: { processing.max_open_conversations: 1, processing.deliberation_rounds: 1 }");
        lead.willSay("On it.");
        critic.willAlwaysSay("Risky.");
        fraud.willSay("One.", BUY, "PASS");
        alicePosts("1", "Hello");
        UUID first = id;

        deliberate();
        assertThat(critic.requests()).isEmpty();
        conversations.cancel(first);
        idle.runUntilIdle();

        assertThat(minutes().verdict()).isEqualTo(Minutes.Verdict.CLEAN);
    }

    @Test
    void a_channel_with_no_room_is_lent_four_on_a_model_of_its_own() {
        team.seat(lead, claims);
        team.setChannel("mode: deliberation");
        claims.willAlwaysSay(request -> request.system().contains("You audit")
                ? "PASS"
                : request.system().contains("JSON") ? BUY : "A view.");

        aliceAsks("Build or buy?");
        idle.runUntilIdle();

        assertThat(minutes().verdict()).isEqualTo(Minutes.Verdict.CLEAN);
        assertThat(claims.requests()).hasSize(10);
        assertThat(lastPost()).startsWith("synthesizer.room.plenum.eth: ");
    }

    private void deliberate() {
        id = conversations.open(team.channel, ALICE, "Build or buy?", Mode.DELIBERATION);
        idle.runUntilIdle();
    }

    private Minutes minutes() {
        return whispers.minutesOf(id).orElseThrow();
    }

    private String lastPost() {
        return transcript().get(transcript().size() - 1);
    }
}
