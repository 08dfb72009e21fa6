package dev.plenum.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.conversation.Spend;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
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
        host(claims, "price: { input: 1000, output: 2000.5 }", "");
    }

    @Test
    void every_request_of_a_tool_loop_is_charged_once_and_the_day_outlives_the_conversation() {
        claims.willCall("", tool, "{'q': 'hail'}").willSay("Covered.");

        asks(claims, "is hail covered?");

        Spend spent = new Spend(18L * (2 + lead.requests().size()), new BigDecimal("0.050007"));
        assertThat(ledger.ofConversation(id)).isEqualTo(spent);
        conversations.erase(id);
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
}
