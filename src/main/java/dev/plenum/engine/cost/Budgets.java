package dev.plenum.engine.cost;

import dev.plenum.core.Budget;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Spend;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Event;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Reads the ledger to the rules before a call. A channel with no budget costs it nothing. */
@Singleton
public class Budgets {
    private final Ledger ledger;
    private final ConclusionCosts costs;
    private final Decisions decisions;
    private final Sql sql;

    Budgets(Ledger ledger, ConclusionCosts costs, Decisions decisions, Sql sql) {
        this.ledger = ledger;
        this.costs = costs;
        this.decisions = decisions;
        this.sql = sql;
    }

    /** The rules may call off turns that have not started. */
    public void check(LockedConversation conversation) {
        Budget budget = conversation.channel.settings().budget();
        if (!budget.isSet()
                || !conversation.state().isOpen()
                || conversation.state().ranOut().isPresent()) {
            return;
        }
        ChannelId channel = conversation.channel.id();
        LocalDate today = LocalDate.ofInstant(conversation.now, ZoneOffset.UTC);
        // Counted before the day is read, so a conversation that closes in between is in both and not in neither.
        int open = budget.limitsTheDay() ? 1 + othersOpen(conversation) : 1;
        decisions.apply(
                conversation,
                new Event.Metered(
                        budget,
                        ledger.ofConversation(conversation.id()),
                        budget.limitsTheDay() ? ledger.ofChannelOn(channel, today) : Spend.ZERO,
                        costs.ofOneCall(conversation),
                        open));
    }

    private int othersOpen(LockedConversation conversation) {
        return sql.list(
                        "select count(*)::int from conversation where channel = ? and closed_at is null and not queued and id <> ?",
                        Integer.class,
                        conversation.channel.id().value(),
                        conversation.id())
                .get(0);
    }
}
