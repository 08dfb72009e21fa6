package dev.plenum.rules.conversation;

import dev.plenum.core.Message;
import dev.plenum.core.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * The rules of a conversation: given this state, this event and this time, what happens next?
 *
 * <p>They read in parts: {@link MessageRules} (a person or app writes), {@link Mentions} (whom a message wakes),
 * {@link Turns} (an agent replies or fails), {@link FacilitatorReplies} (its markers), {@link Waits} (for people, or for
 * another turn), {@link TimeRules} (what time and team changes bring) and {@link Lifecycle} (opening, concluding, closing).
 */
public final class Rules {
    private Rules() {}

    public static Decision decide(UUID id, State before, Event event, Instant now, Roster roster, Timing timing) {
        DecisionBuilder decision = new DecisionBuilder(before, now, roster, timing);
        // A timer may run late, so every event first catches up with what should have happened by now.
        TimeRules.catchUp(decision);
        apply(id, decision, event);
        Waits.endThoseMet(decision);
        TimeRules.advance(decision);
        Waits.refresh(decision);
        IdleReasons.note(decision, event);
        return decision.build(TimeRules.nextCheck(decision));
    }

    private static void apply(UUID id, DecisionBuilder decision, Event event) {
        State state = decision.state;
        if (event instanceof Event.Heard heard) {
            MessageRules.hear(decision, heard);
        } else if (event instanceof Event.Recalled earlier) {
            decision.store(earlier.author(), earlier.text(), Message.Audience.THREAD, List.of());

        } else if (event instanceof Event.Deleted deleted) {
            state.unanswered.removeIf(reply -> reply.seq() == deleted.seq());
        } else if (event instanceof Event.TurnStarting starting) {
            state.turn(starting.turn()).ifPresent(turn -> Turns.start(decision, turn, starting.hasMessages()));
        } else if (event instanceof Event.TurnReplied replied) {
            state.turn(replied.turn()).ifPresent(turn -> Turns.replied(decision, id, turn, replied));
        } else if (event instanceof Event.TurnFailed failed) {
            state.turn(failed.turn()).ifPresent(turn -> Turns.failed(decision, turn, failed.failure()));
        } else if (event instanceof Event.ConcludeNow) {
            Lifecycle.concludeAtOnce(decision, 0);
        } else {
            applyShared(decision, event);
        }
    }

    /** The events that mean the same under any rules. */
    static void applyShared(DecisionBuilder decision, Event event) {
        State state = decision.state;
        if (event instanceof Event.Admitted && state.queued) {
            Lifecycle.admit(decision);
        } else if (event instanceof Event.TurnProgressed progressed) {
            state.turn(progressed.turn()).ifPresent(turn -> state.update(turn.saying(progressed.text())));
        } else if (event instanceof Event.TurnNotice notice && state.noticesGiven.add(notice.subject())) {
            decision.announce(notice.text());
        } else if (event instanceof Event.TurnWaiting waiting) {
            state.turn(waiting.turn()).ifPresent(turn -> Waits.stopTurn(decision, turn, waiting.awaits()));
        } else if (event instanceof Event.TurnPaused paused) {
            state.turn(paused.turn()).ifPresent(turn -> Waits.awaitTask(decision, turn, paused.pause()));
        } else if (event instanceof Event.CallDecided call) {
            state.turn(call.turn()).ifPresent(turn -> Waits.decided(decision, turn, call));
        } else if (event instanceof Event.TurnResumed resumed) {
            state.turn(resumed.turn()).ifPresent(turn -> Waits.turnResumed(decision, turn));
        } else if (event instanceof Event.Delegating delegating) {
            state.turn(delegating.turn()).ifPresent(turn -> Waits.delegate(decision, delegating.subAgent()));

        } else if (event instanceof Event.Metered reading) {
            BudgetRules.meter(decision, reading);
        } else if (event instanceof Event.Cancel && state.isOpen()) {
            Lifecycle.close(decision, Outcome.CANCELLED, Why.CANCELLED);
        } else if (event instanceof Event.ThreadLost && state.isOpen()) {
            Lifecycle.close(decision, Outcome.CANCELLED, Why.THREAD_LOST);
        } else if (event instanceof Event.Overtaken && state.isOpen()) {
            Lifecycle.close(decision, Outcome.CANCELLED, Why.OVERTAKEN);
        }
    }
}
