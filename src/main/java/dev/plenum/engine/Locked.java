package dev.plenum.engine;

import dev.plenum.conversation.Decision;
import dev.plenum.conversation.Event;
import dev.plenum.conversation.Message;
import dev.plenum.conversation.Mode;
import dev.plenum.conversation.State;
import dev.plenum.conversation.Turn;
import dev.plenum.deliberation.Minutes;
import dev.plenum.deliberation.Part;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A conversation whose lock this transaction holds, with its channel and the time as of taking it. */
final class Locked {
    final ConversationRow row;
    final Team team;
    final Channel channel;
    final Instant now;
    /** The messages that this transaction has stored. */
    final List<Message> stored = new ArrayList<>();

    private State state;
    private @Nullable Predicate<Turn> worker;
    private @Nullable TurnRow taken;

    Locked(ConversationRow row, Team team, Instant now) {
        this.row = row;
        this.team = team;
        this.channel = team.channel(row.channel()).orElseThrow();
        this.now = now;
        this.state = row.state();
    }

    UUID id() {
        return row.id();
    }

    State state() {
        return state;
    }

    Moment moment() {
        return new Moment(id(), state, channel, now);
    }

    /** What the rules make of the event. Nothing changes until the decision is {@link #adopt adopted}. */
    Decision decide(Event event) {
        return decide(event, null);
    }

    /** @param mode if the event opens the conversation; null for the channel's */
    Decision decide(Event event, @Nullable Mode mode) {
        return Rulebook.decide(id(), state, event, now, channel, mode);
    }

    /** Empty unless the turn is one of a deliberation. */
    Optional<Part> partOf(int turn) {
        return Minutes.of(state).flatMap(minutes -> minutes.partOf(turn));
    }

    /** The agent as this turn runs it. */
    Agent agentOf(Turn turn) {
        return Rulebook.agentOf(turn, state, channel, team);
    }

    void adopt(Decision decision) {
        state = decision.state();
        row.store(state, now);
    }

    /** A worker is free, and takes the first turn to fall due that it accepts. */
    void offerWorker(Predicate<Turn> accepts) {
        worker = accepts;
    }

    /** Whether a worker took the turn, which then needs no task. Saving its row is left to the worker. */
    boolean handToWorker(Turn turn, TurnRow turnRow) {
        if (worker == null || state.turn(turn.number()).isEmpty() || !worker.test(turn)) {
            return false;
        }
        worker = null;
        taken = turnRow;
        return true;
    }

    /** Ends the offer, and gives the turn that was taken. */
    @Nullable
    TurnRow withdrawWorker() {
        worker = null;
        return taken;
    }

    Optional<TurnRow> unsaved(int turn) {
        return Optional.ofNullable(taken).filter(turnRow -> turnRow.number() == turn);
    }
}
