package dev.plenum.engine.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Cost;
import dev.plenum.core.Spend;
import dev.plenum.engine.HostedScene;
import dev.plenum.testing.Held;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A scripted server counts 11 tokens in and 7 out for each request. */
@QuarkusTest
class LedgerTest extends HostedScene {
    @Inject
    Ledger ledger;

    @Inject
    Clock clock;

    @BeforeEach
    void priceTheModel() {
        host(claims, "price: { input: 1000, output: 2000.5 }", "tools: [" + tool + "]");
    }

    @Test
    void every_request_of_a_tool_loop_is_charged_once_and_the_day_outlives_the_conversation() {
        claims.willCall("", tool, "{'q': 'hail'}").willSay("Covered.");

        asks(claims, "is hail covered?");

        Spend spent = new Spend(18L * (2 + lead.requests().size()), new BigDecimal("0.050007"));
        assertThat(ledger.ofConversation(id)).isEqualTo(spent);
        conversations.erase(id, channel -> {});
        assertThat(ledger.ofConversation(id)).isEqualTo(Spend.ZERO);
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        assertThat(ledger.ofChannelOn(team.channel, today)).isEqualTo(spent);
        assertThat(ledger.ofChannelOn(team.channel, today.plusDays(1))).isEqualTo(Spend.ZERO);
    }

    @Test
    void a_reply_that_comes_after_the_close_is_charged_at_the_price_of_its_call() {
        Held held = claims.willHold();
        aliceAsks(claims + ", is hail covered?");
        held.awaitCall();

        conversations.cancel(id);
        host(claims, "price: { input: 9 }", "");
        held.release("Covered.");
        idle.runUntilIdle();

        assertThat(ledger.ofConversation(id).money()).isEqualByComparingTo("0.0250035");
    }

    @Test
    void a_sub_agent_is_charged_for_its_own_calls_at_its_own_price() {
        host(fraud, "price: { input: 1, output: 1 }", "");
        host(claims, "", "delegates_to: [" + fraud + "]");
        claims.willCall("", "subagent--fraud", "{'task': 'Check', 'expected_output': 'A line'}")
                .willSay("Clean.");
        fraud.willSay("Fine.");

        asks(claims, "check");

        assertThat(costOf(fraud)).isEqualTo(new Cost(11, 7, new BigDecimal("0.000018"), 0, 0));
        assertThat(costOf(claims)).isEqualTo(new Cost(22, 14, new BigDecimal("0.050007"), 0, 0));
        assertThat(turnsOf(claims).get(0).cost()).isEqualTo(costOf(claims).plus(costOf(fraud)));
    }

    @Test
    void attempts_that_fail_are_charged_for_what_the_provider_counted() {
        claims.willSend(200, Map.of(), "{\"choices\": [], \"usage\": {\"prompt_tokens\": 100}}")
                .willAlwaysSay("");

        asks(claims, "is hail covered?");

        assertThat(costOf(claims).inputTokens())
                .isEqualTo(100 + 11L * (claims.requests().size() - 1));
    }

    @Test
    void a_reply_without_counts_is_estimated_and_marked() {
        claims.willSend(
                200,
                Map.of(),
                "{\"choices\": [{\"message\": {\"role\": \"assistant\", \"content\": \"Twelve bytes\"}}]}");

        asks(claims, "is hail covered?");

        Cost cost = costOf(claims);
        assertThat(cost.outputTokens()).isEqualTo(3);
        assertThat(cost.inputTokens())
                .isGreaterThan(claims.lastRequest().system().length() / 4);
        assertThat(cost.estimatedTokens()).isEqualTo(cost.tokens());
        assertThat(cost.money()).isPositive();
    }

    private Cost costOf(ScriptedAgent agent) {
        return ledger.sharesOf(id).stream()
                .filter(share -> share.agent().equals(TestTeam.name(agent)))
                .map(Ledger.Share::cost)
                .reduce(Cost.ZERO, Cost::plus);
    }
}
