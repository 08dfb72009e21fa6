package dev.plenum.engine.cost;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Spend;
import dev.plenum.engine.EngineMetrics;
import dev.plenum.engine.LockedConversation;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.AgentsCreated;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What calls have cost. Inside a transaction it also sees that transaction's charges. It checks no rights. */
@Singleton
public class Ledger {
    private static final String SPEND =
            "select coalesce(sum(input_tokens + output_tokens), 0) as tokens, coalesce(sum(money), 0) as money from ";
    private static final String ADD = """
            insert into %1$s as old (%2$s, input_tokens, output_tokens, money, estimated_tokens, unpriced_tokens, calls)
            %3$s
            on conflict (%2$s) do update set
                input_tokens = old.input_tokens + excluded.input_tokens,
                output_tokens = old.output_tokens + excluded.output_tokens,
                money = old.money + excluded.money,
                calls = old.calls + excluded.calls,
                estimated_tokens = old.estimated_tokens + excluded.estimated_tokens,
                unpriced_tokens = old.unpriced_tokens + excluded.unpriced_tokens""";
    private static final String ADD_TO_TURN =
            ADD.formatted("turn_cost", "conversation_id, turn, agent", "values (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    private static final String ADD_TO_DAY = ADD.formatted(
            "day_cost", "day, channel, agent, writer", "values (?, ?, ?, pg_backend_pid(), ?, ?, ?, ?, ?, ?)");

    private static final String SUMS = """
            sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens, sum(money) as money,
            sum(estimated_tokens) as estimated_tokens, sum(unpriced_tokens) as unpriced_tokens, sum(calls) as calls""";

    /** No connection is writer 0, so its rows are free to hold what predecessors have spent. */
    private static final String SET_APART =
            "with spent as (delete from day_cost where agent = any(?) and writer <> 0 returning *) "
                    + ADD.formatted(
                            "day_cost",
                            "day, channel, agent, writer",
                            "select day, channel, agent, 0, " + SUMS + " from spent group by day, channel, agent");

    private final Sql sql;
    private final EngineMetrics meters;

    Ledger(Sql sql, EngineMetrics meters) {
        this.sql = sql;
        this.meters = meters;
    }

    /** @param agent the turn's own, or a sub-agent */
    public record Share(int turn, EnsName agent, Cost cost) {}

    /** @param ofPredecessor whether a removed agent spent it, whose name another has been given since */
    public record Daily(
            LocalDate day, ChannelId channel, EnsName agent, boolean ofPredecessor, long calls, Cost cost) {}

    public List<Share> sharesOf(UUID conversation) {
        return sql.list(
                "select " + SUMS + ", turn, agent from turn_cost where conversation_id = ? group by turn, agent",
                Share.class,
                conversation);
    }

    /** By number, each with its sub-agents. A turn that used nothing is left out. */
    public Map<Integer, Cost> ofTurns(UUID conversation) {
        return sharesOf(conversation).stream().collect(Collectors.toMap(Share::turn, Share::cost, Cost::plus));
    }

    /** Both days are included. A null channel or agent stands for all. */
    public List<Daily> between(LocalDate from, LocalDate to, @Nullable ChannelId channel, @Nullable EnsName agent) {
        return sql.list("""
                select %s, day, channel, agent, writer = 0 as of_predecessor from day_cost
                where day between ? and ? and channel = coalesce(?, channel) and agent = coalesce(?, agent)
                group by day, channel, agent, of_predecessor""".formatted(SUMS), Daily.class, from, to, channel, agent);
    }

    public Spend ofConversation(UUID id) {
        return spend("turn_cost where conversation_id = ?", id);
    }

    public Spend ofChannelOn(ChannelId channel, LocalDate utcDay) {
        return spend("day_cost where day = ? and channel = ?", utcDay, channel.value());
    }

    public void charge(LockedConversation conversation, int turn, EnsName agent, List<Cost> calls) {
        add(ADD_TO_TURN, conversation.id(), turn, agent, calls);
        chargeDay(conversation.channel.id(), LocalDate.ofInstant(conversation.now, ZoneOffset.UTC), agent, calls);
    }

    /** All that a call outside any conversation is charged to. It needs a transaction. */
    public void chargeDay(ChannelId channel, LocalDate utcDay, EnsName agent, Cost cost) {
        chargeDay(channel, utcDay, agent, List.of(cost));
    }

    private void chargeDay(ChannelId channel, LocalDate utcDay, EnsName agent, List<Cost> calls) {
        sql.afterCommit(() -> calls.forEach(cost -> meters.used(agent, cost)));
        add(ADD_TO_DAY, utcDay, channel.value(), agent, calls);
    }

    void setApartPredecessors(@Observes AgentsCreated created) {
        sql.change(SET_APART, created.names());
    }

    private void add(String statement, Object first, Object second, EnsName agent, List<Cost> calls) {
        Cost cost = calls.stream().reduce(Cost.ZERO, Cost::plus);
        sql.queue(
                statement,
                first,
                second,
                agent.value(),
                cost.inputTokens(),
                cost.outputTokens(),
                cost.money(),
                cost.estimatedTokens(),
                cost.unpricedTokens(),
                calls.size());
    }

    private Spend spend(String rows, Object... values) {
        return sql.list(SPEND + rows, Spend.class, values).get(0);
    }
}
