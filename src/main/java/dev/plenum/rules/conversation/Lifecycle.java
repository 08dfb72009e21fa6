package dev.plenum.rules.conversation;

import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import dev.plenum.core.Spend;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.State.Phase;
import dev.plenum.rules.conversation.Turn.Purpose;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Opening, concluding, closing and reopening. */
final class Lifecycle {
    private Lifecycle() {}

    /** Opens or reopens, with fresh timers and counts. The channel must have a facilitator. */
    static void open(DecisionBuilder decision, int seq, Why why) {
        State state = decision.state;
        EnsName facilitator = decision.roster.facilitator().orElseThrow();
        state.phase = Phase.OPEN;
        state.earlierOutcome = state.outcome;
        state.outcome = null;
        state.facilitator = facilitator;
        state.openingSeq = seq;
        state.stopwatch = Stopwatch.startingAt(decision.now);
        state.facilitatorLastActive = Duration.ZERO;
        state.turnsCounted = 0;
        state.teammateSeq = 0;
        state.notesGiven.clear();
        state.quiet = true;
        state.begun = false;
        state.spentBefore = why == Why.OPENED ? Spend.ZERO : null;
        state.ranOut = null;
        decision.wake(facilitator, Purpose.STEER, why, seq);
    }

    static void admit(DecisionBuilder decision) {
        decision.state.queued = false;
        decision.because(Why.ADMITTED, 0);
        decision.state.turns().forEach(turn -> decision.effects.add(new Effect.Retry(turn, decision.now)));
    }

    /** From here on names wake nobody, and the facilitator's next finished turn leads to its conclusion. */
    static void startConcluding(DecisionBuilder decision, Why why, int seq) {
        decision.state.phase = Phase.CONCLUDING;
        decision.state.endedFor = why;
        Waits.endUpTo(decision, decision.state.lastSeq);
        decision.because(why, seq);
        decision.state.turns().stream()
                .filter(turn -> !turn.running() && !turn.isFacilitators())
                .forEach(turn -> decision.callOff(turn, Why.CONCLUDING));
    }

    /** Starts the two concluding turns now. A turn of the facilitator that is under way has not seen it all. */
    static void concludeAtOnce(DecisionBuilder decision, int seq) {
        if (decision.state.phase == Phase.OPEN) {
            decision.state
                    .facilitatorsTurn()
                    .filter(Turn::running)
                    .ifPresent(turn -> decision.callOff(turn, Why.CONCLUDING));
            conclude(decision, Why.ASKED_TO_CONCLUDE, seq);
        }
    }

    static void conclude(DecisionBuilder decision, Why why, int seq) {
        startConcluding(decision, why, seq);
        EnsName facilitator = decision.state.facilitator;
        if (facilitator == null) {
            finishConcluding(decision, 0);
        } else if (decision.state.facilitatorsTurn().isEmpty()) {
            decision.wake(facilitator, Purpose.STEER, why, seq);
        }
    }

    /** @param seq the message that is the conclusion, or 0 if there is none */
    static void finishConcluding(DecisionBuilder decision, int seq) {
        if (seq == 0) {
            decision.announce(Wording.of("notice.no-conclusion"));
        } else {
            decision.state.answers.add(seq);
        }
        close(decision, Outcome.CONCLUDED, seq == 0 ? Why.NO_CONCLUSION : Why.CONCLUDED);
    }

    /** The facilitator has only passed, so the conversation is left as it was. */
    static void closeSilently(DecisionBuilder decision) {
        decision.state.unanswered.clear();
        close(decision, Objects.requireNonNullElse(decision.state.earlierOutcome, Outcome.IGNORED), Why.NOTHING_TO_DO);
    }

    static void close(DecisionBuilder decision, Outcome outcome, Why why) {
        State state = decision.state;
        state.phase = Phase.CLOSED;
        state.outcome = outcome;
        state.queued = false;
        state.waits.clear();
        state.asking.clear();
        if (why != Why.CONCLUDED && why != Why.NOTHING_TO_DO) {
            state.endedFor = why;
        }
        decision.because(why, 0);
        state.turns().forEach(turn -> decision.callOff(turn, Why.CLOSED));

        List<Unanswered> unanswered = List.copyOf(state.unanswered);
        state.unanswered.clear();
        boolean mayReopen = outcome == Outcome.CONCLUDED || outcome == Outcome.EXPIRED;
        if (mayReopen && !unanswered.isEmpty() && decision.roster.facilitator().isPresent()) {
            open(decision, unanswered.get(unanswered.size() - 1).seq(), Why.UNANSWERED);
            for (Unanswered reply : unanswered) {
                for (EnsName agent : decision.roster.answerers(reply.agents())) {
                    Mentions.wake(decision, agent, Why.UNANSWERED, reply.seq());
                }
            }
        }
    }
}
