package dev.plenum.rules.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Budget;
import dev.plenum.core.Outcome;
import dev.plenum.core.Spend;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every call costs 100 tokens and one cent. */
class BudgetRulesTest extends Dialogue {
    private static final Spend CALL = new Spend(100, new BigDecimal("0.01"));

    private Budget budget = new Budget(tokens(1000), Spend.ZERO);
    private Spend spent = Spend.ZERO;
    private Spend earlierToday = Spend.ZERO;
    private int openInChannel = 1;

    @Test
    void agents_that_would_talk_for_ever_conclude_within_the_budget() {
        talkForEver();

        assertThat(spent.tokens()).isEqualTo(900);
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(wakings(lead)).endsWith(Why.CONVERSATION_BUDGET, Why.CONCLUSION);
        assertThat(notices()).singleElement().asString().contains("conversation has reached its budget");
    }

    @Test
    void money_counts_as_tokens_do() {
        budget = new Budget(new Spend(0, new BigDecimal("0.065")), Spend.ZERO);

        talkForEver();

        assertThat(spent.money()).isEqualByComparingTo("0.06");
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
    }

    @Test
    void the_conclusion_waits_for_an_agent_at_work_and_spends_no_tick_meanwhile() {
        claims.willHold();
        alice.says(claims + ", hail?");
        spent = tokens(700);

        advance(Duration.ofSeconds(100));
        assertThat(lead.calls()).hasSize(1);
        claims.finishes("Covered. Ask " + fraud);

        assertThat(lead.lastSaw()).contains("Covered. Ask " + fraud);
        assertThat(fraud.calls()).isEmpty();
        assertThat(reasons).contains(new Reason(Why.NO_BUDGET_LEFT, 2, List.of(fraud.name)));
    }

    @Test
    void a_persons_reopening_gets_a_whole_budget_again() {
        talkForEver();

        alice.says("And storms?");

        assertThat(spent.tokens()).isEqualTo(1800);
        assertThat(notices()).hasSize(2);
    }

    @Test
    void an_agent_that_it_could_not_afford_does_not_reopen_it() {
        underWay();
        spent = tokens(700);

        alice.says(claims + ", hail?");

        assertThat(claims.calls()).isEmpty();
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(spent.tokens()).isEqualTo(900);
    }

    @Test
    void the_day_holds_back_a_conclusion_for_each_open_conversation() {
        budget = new Budget(Spend.ZERO, tokens(1000));
        openInChannel = 3;

        talkForEver();

        assertThat(spent.tokens()).isEqualTo(500);
        assertThat(wakings(lead)).endsWith(Why.DAILY_BUDGET, Why.CONCLUSION);
    }

    @Test
    void a_spent_day_costs_no_call_and_a_thread_is_told_once_a_day() {
        budget = new Budget(Spend.ZERO, tokens(1000));
        earlierToday = tokens(1000);

        alice.says(claims + ", hail?");
        alice.says("Anyone?");
        assertThat(all(Effect.TurnAway.class)).hasSize(1);
        advance(Duration.ofDays(1));
        alice.says("Now?");

        assertThat(spent).isEqualTo(Spend.ZERO);
        assertThat(outcome()).isEqualTo(Outcome.EXPIRED);
        assertThat(all(Effect.TurnAway.class)).hasSize(2);
    }

    private void talkForEver() {
        lead.willAlwaysSay(claims + ", go on.");
        alice.says("Is hail covered?");
    }

    /** Like the engine, it gives a reading before each turn. */
    @Override
    public Decision send(Event event) {
        if (event instanceof Event.TurnStarting) {
            super.send(new Event.Metered(budget, spent, sum(earlierToday, spent), CALL, openInChannel));
        }
        return super.send(event);
    }

    @Override
    void call(Actor.Call call) {
        spent = sum(spent, CALL);
        super.call(call);
    }

    private static Spend tokens(long count) {
        return new Spend(count, BigDecimal.ZERO);
    }

    private static Spend sum(Spend one, Spend other) {
        return new Spend(one.tokens() + other.tokens(), one.money().add(other.money()));
    }
}
