package dev.plenum.rules.conversation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Message.Audience;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.Effect.Ending;
import dev.plenum.rules.conversation.Turn.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A decision in the making: the inputs, and the steps that the rules build it from. It decides nothing itself. */
final class DecisionBuilder {
    final State state;
    final Instant now;
    final Roster roster;
    final Timing timing;
    final List<Effect> effects = new ArrayList<>();
    final List<Reason> reasons = new ArrayList<>();

    DecisionBuilder(State before, Instant now, Roster roster, Timing timing) {
        this.state = before.copy();
        this.now = now;
        this.roster = roster;
        this.timing = timing;
    }

    Decision build(@Nullable Instant checkAt) {
        return new Decision(state, List.copyOf(effects), List.copyOf(reasons), checkAt);
    }

    boolean hasRunFor(Duration time) {
        return state.stopwatch.read(now).compareTo(time) >= 0;
    }

    boolean hasTurnsLeft() {
        return state.turnsCounted < timing.maxTurns();
    }

    void because(Why why, int seq, EnsName... agents) {
        reasons.add(new Reason(why, seq, List.of(agents), null, timing.behind(why)));
    }

    private void because(Why why, int seq, Turn turn) {
        reasons.add(new Reason(why, seq, List.of(turn.agent()), turn.number(), timing.behind(why)));
    }

    /** Gives this reason to those of the agents that have none yet about the message. */
    void otherwise(Why why, int seq, Collection<EnsName> agents) {
        EnsName[] left = agents.stream()
                .filter(agent -> reasons.stream()
                        .noneMatch(
                                reason -> reason.seq() == seq && reason.agents().contains(agent)))
                .toArray(EnsName[]::new);
        if (left.length > 0) {
            because(why, seq, left);
        }
    }

    /** The message that this decision adds to the thread. */
    OptionalInt posted() {
        return effects.stream()
                .flatMap(effect -> effect instanceof Effect.Store store ? Stream.of(store.message()) : Stream.empty())
                .filter(message -> !message.isNote())
                .mapToInt(Message::seq)
                .findFirst();
    }

    Message store(Author author, String text, Audience audience, List<EnsName> callsIn) {
        Message message = new Message(++state.lastSeq, author, text, now, audience);
        effects.add(new Effect.Store(message, callsIn));

        if (state.facilitator == null || !author.is(state.facilitator)) {
            state.newsSeq = message.seq();
        }
        if (author.kind() == Author.Kind.AGENT && author.agent() != null) {
            because(Why.OWN_MESSAGE, message.seq(), author.agent());
        }
        return message;
    }

    /** Tells the facilitator. A deliberation has none. */
    void note(String text) {
        if (state.facilitator != null) {
            store(Author.PLENUM, text, Audience.FACILITATOR, List.of());
        }
    }

    /** Tells the facilitator, unless it has had a note about this {@code subject} since the opening. */
    void noteOnce(String subject, String text) {
        if (state.notesGiven.add(subject)) {
            store(Author.PLENUM, text, Audience.FACILITATOR, List.of());
        }
    }

    void announce(String text) {
        effects.add(new Effect.Announce(text));
    }

    void wake(EnsName agent, Purpose purpose, Why why, int seq) {
        wake(new Turn(++state.lastTurn, agent, purpose, 0, 0), why, seq);
    }

    void wakeToConclude(Turn previous) {
        Turn turn =
                new Turn(++state.lastTurn, previous.agent(), Purpose.CONCLUDE, previous.number(), previous.seenUpTo());
        wake(turn, Why.CONCLUSION, 0);
    }

    private void wake(Turn turn, Why why, int seq) {
        state.turns.add(turn);
        effects.add(new Effect.Wake(turn, why, seq));
        because(why, seq, turn);
    }

    void finish(Turn turn, Ending ending, int replySeq) {
        state.turns.removeIf(other -> other.number() == turn.number());
        state.waits.removeIf(wait -> wait.isApprovalFor(turn.number()));
        state.tasks.remove(turn.number());
        effects.add(new Effect.Finish(turn.number(), ending, replySeq));
    }

    void callOff(Turn turn, Why why) {
        if (!turn.running() && !turn.isFacilitators()) {
            // It was counted when it fell due, but was never taken.
            state.turnsCounted--;
        }
        finish(turn, turn.running() ? Ending.ABANDONED : Ending.DROPPED, 0);
        because(why, 0, turn);
        if (turn.awaits() == Turn.APPROVAL) {
            note(Wording.of("note.lapsed", turn.agent().shortName()));
        }
    }

    /** Applies progress to the people's replies up to {@code seq}, and forgets those that it settles. */
    void answerUpTo(int seq, UnaryOperator<Unanswered> progress) {
        state.unanswered.replaceAll(reply -> reply.seq() <= seq ? progress.apply(reply) : reply);
        state.unanswered.removeIf(Unanswered::isSettled);
    }
}
