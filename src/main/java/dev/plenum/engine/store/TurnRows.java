package dev.plenum.engine.store;

import dev.plenum.core.EnsName;
import dev.plenum.core.Requester;
import dev.plenum.engine.LockedConversation;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.Delegation;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

@Singleton
public class TurnRows {
    private static final String SELECT = "select " + Columns.of(TurnRow.class) + " from turn where conversation_id = ?";

    private final Sql sql;

    TurnRows(Sql sql) {
        this.sql = sql;
    }

    public Optional<TurnRow> find(UUID conversation, int number) {
        return sql.first(SELECT + " and number = ?", TurnRow.class, conversation, number);
    }

    /** For reading only. */
    public TurnRow get(UUID conversation, int number) {
        return find(conversation, number).orElseThrow();
    }

    /** The same object each time. Changes to it are stored with the transaction. */
    public TurnRow get(LockedConversation conversation, int number) {
        return conversation.turns.computeIfAbsent(number, absent -> track(get(conversation.id(), number), false));
    }

    /** Spares reading the row of a turn that this worker began. Nobody else changes it until the turn is over. */
    public void resume(LockedConversation conversation, TurnRow known) {
        if (conversation.state().turn(known.number()).isPresent()) {
            conversation.turns.computeIfAbsent(known.number(), absent -> track(known, false));
        }
    }

    public void add(LockedConversation conversation, TurnRow row) {
        conversation.turns.put(row.number(), track(row, true));
    }

    /** For reading only. */
    public List<TurnRow> all(UUID conversation) {
        return sql.list(SELECT + " order by number", TurnRow.class, conversation);
    }

    /** Of the agent's first turn that saw the message and is over. */
    public Optional<Delegation.Answered> firstAnswer(UUID conversation, EnsName agent, int seq) {
        return sql.list("""
                select m.text from turn t left join message m on m.conversation_id = t.conversation_id and m.number = t.reply_seq
                where t.conversation_id = ? and t.agent = ? and t.seen_up_to >= ? and t.ending is not null
                order by t.number limit 1""", row -> new Delegation.Answered(row.getString(1)), conversation, agent, seq).stream()
                .findFirst();
    }

    /** Of the turn whose reply is that message. */
    public Optional<Requester> requesterBehind(UUID conversation, int seq) {
        return sql.first(SELECT + " and reply_seq = ?", TurnRow.class, conversation, seq)
                .map(TurnRow::requester);
    }

    private TurnRow track(TurnRow row, boolean isNew) {
        return sql.track("turn", row, isNew, "conversation_id", "number");
    }

    /** The documents of the turn's agent, or of a sub-agent, had no answer. A reply that was not posted leaves no gap. */
    public void addGap(LockedConversation conversation, TurnRow turn, EnsName agent) {
        if (turn.replySeq() > 0) {
            sql.queue(
                    "insert into gap values (?, ?, ?, ?, ?) on conflict do nothing",
                    conversation.id(),
                    turn.replySeq(),
                    agent,
                    turn.agent(),
                    conversation.now);
        }
    }
}
