package dev.plenum.engine;

import dev.plenum.conversation.Decision;
import dev.plenum.conversation.Event;
import dev.plenum.conversation.Rules;
import dev.plenum.conversation.State;
import dev.plenum.team.Channel;
import java.time.Instant;
import java.util.UUID;

/** A conversation whose lock this transaction holds, with its channel and the time as of taking it. */
final class Locked {
    final ConversationRow row;
    final Channel channel;
    final Instant now;
    private State state;

    Locked(ConversationRow row, Channel channel, Instant now) {
        this.row = row;
        this.channel = channel;
        this.now = now;
        this.state = row.state();
    }

    UUID id() {
        return row.id();
    }

    State state() {
        return state;
    }

    /** What the rules make of the event. Nothing changes until the decision is {@link #adopt adopted}. */
    Decision decide(Event event) {
        return Rules.decide(id(), state, event, now, channel.roster(), channel.timing());
    }

    void adopt(Decision decision) {
        state = decision.state();
        row.store(state, now);
    }
}
