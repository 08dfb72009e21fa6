package dev.plenum.history.explain;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.Message;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRow;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.RowKey;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.history.trace.Traces;
import dev.plenum.rules.conversation.State;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.deliberation.Minutes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reads what an explanation is made from. It checks no rights. */
@Singleton
@Transactional
public class Histories {
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final TurnRows turns;
    private final Traces traces;
    private final Ledger ledger;

    Histories(ConversationRows conversations, MessageRows messages, TurnRows turns, Traces traces, Ledger ledger) {
        this.conversations = conversations;
        this.messages = messages;
        this.turns = turns;
        this.traces = traces;
        this.ledger = ledger;
    }

    public History of(UUID id) {
        // In this order, so that whatever commits meanwhile, each message and turn comes with its reasons.
        List<Message> said = messages.all(id);
        Map<Integer, Cost> costs = ledger.ofTurns(id);
        List<TurnRow> rows = turns.all(id);
        List<TimedReason> reasons = traces.grounds(id);
        State state = conversations.get(id).state();
        List<History.Taken> taken = rows.stream()
                .map(row -> taken(row, costs.getOrDefault(row.number(), Cost.ZERO), state))
                .toList();
        return new History(
                said, reasons, taken, state.answers(), Minutes.of(state).orElse(null));
    }

    private static History.Taken taken(TurnRow row, Cost cost, State state) {
        PromptRefs promptRefs = row.promptRefs();
        return new History.Taken(
                row.trace(null, cost),
                row.why(),
                row.causeSeq(),
                promptRefs == null ? 0 : promptRefs.seenUpTo(),
                row.replySeq(),
                row.unpostedMarkers(),
                state.turn(row.number()).map(Turn::awaits).orElse(0));
    }

    /**
     * The message that stands at that place of the outside thread.
     *
     * @param orBefore for a notice or a later part of a long post, which belong to the message before them
     */
    public Optional<RowKey> at(ChannelId channel, String thread, String outsideId, boolean orBefore) {
        String key = MessageRows.outsideKey(channel, outsideId);
        List<MessageRow> rows =
                conversations.idOf(channel, thread).map(messages::rows).orElse(List.of());
        return rows.stream()
                .filter(row -> row.keyIn(channel).startsWith(key))
                .findFirst()
                .or(() -> rows.stream()
                        .filter(row -> orBefore
                                && !row.keyIn(channel).isEmpty()
                                && row.keyIn(channel).compareTo(key) < 0)
                        .max(Comparator.comparing(row -> row.keyIn(channel))))
                .filter(row -> row.message().isPresent())
                .map(MessageRow::place);
    }
}
