package dev.plenum.engine;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.Cost;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Spend;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.UUID;

/** What calls have cost. Inside a transaction it also sees that transaction's charges. It checks no rights. */
@Singleton
public class Ledger {
    private static final String SPEND =
            "select coalesce(sum(input_tokens + output_tokens), 0), coalesce(sum(money), 0) from ";
    private static final String ADD = """
            insert into %1$s as old (%2$s, input_tokens, output_tokens, money, estimated_tokens, unpriced_tokens)
            values (%3$s, ?, ?, ?, ?, ?)
            on conflict (%2$s) do update set
                input_tokens = old.input_tokens + excluded.input_tokens,
                output_tokens = old.output_tokens + excluded.output_tokens,
                money = old.money + excluded.money,
                estimated_tokens = old.estimated_tokens + excluded.estimated_tokens,
                unpriced_tokens = old.unpriced_tokens + excluded.unpriced_tokens""";
    private static final String ADD_TO_TURN = ADD.formatted("turn_cost", "conversation_id, turn, agent", "?, ?, ?");
    private static final String ADD_TO_DAY =
            ADD.formatted("day_cost", "day, channel, agent, writer", "?, ?, ?, pg_backend_pid()");

    private final Sql sql;

    Ledger(Sql sql) {
        this.sql = sql;
    }

    public Spend ofConversation(UUID id) {
        return spend("turn_cost where conversation_id = ?", id);
    }

    public Spend ofChannelOn(ChannelId channel, LocalDate utcDay) {
        return spend("day_cost where day = ? and channel = ?", utcDay, channel.value());
    }

    void charge(Locked conversation, int turn, EnsName agent, Cost cost) {
        add(ADD_TO_TURN, conversation.id(), turn, agent, cost);
        add(
                ADD_TO_DAY,
                LocalDate.ofInstant(conversation.now, ZoneOffset.UTC),
                conversation.channel.id().value(),
                agent,
                cost);
    }

    private void add(String statement, Object first, Object second, EnsName agent, Cost cost) {
        sql.queue(
                statement,
                first,
                second,
                agent.value(),
                cost.inputTokens(),
                cost.outputTokens(),
                cost.money(),
                cost.estimatedTokens(),
                cost.unpricedTokens());
    }

    private Spend spend(String rows, Object... values) {
        return sql.list(SPEND + rows, row -> new Spend(row.getLong(1), row.getBigDecimal(2)), values)
                .get(0);
    }
}
