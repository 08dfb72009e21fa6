package dev.plenum.rules.conversation;

import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.State.Phase;
import dev.plenum.rules.conversation.Turn.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happens with nobody asking: the timers, the facilitator's own turns, and changes to the channel. */
final class TimeRules {
    private TimeRules() {}

    /** Runs before each event. */
    static void catchUp(DecisionBuilder decision) {
        State state = decision.state;
        if (!state.isOpen()) {
            return;
        }
        updateStopwatch(decision);
        if (!state.isOpen()) {
            return;
        }
        forgetRemovedAgents(decision);
        if (decision.hasRunFor(decision.timing.expireAfter())) {
            decision.announce(Wording.of("notice.expired"));
            Lifecycle.close(decision, Outcome.EXPIRED, Why.EXPIRED);
            return;
        }
        followFacilitator(decision);
        concludeIfDueTurnIsLate(decision);
    }

    static void updateStopwatch(DecisionBuilder decision) {
        if (decision.state.queued) {
            decision.state.stopwatch = Stopwatch.startingAt(decision.now);
        }
        Waits.refresh(decision);
    }

    private static void forgetRemovedAgents(DecisionBuilder decision) {
        EnsName facilitator = decision.roster.facilitator().orElse(null);
        for (Turn turn : decision.state.turns()) {
            if (!(turn.isFacilitators()
                    ? turn.agent().equals(facilitator)
                    : decision.roster.wakesByName(turn.agent()))) {
                decision.callOff(turn, Why.REMOVED);
            }
        }
        decision.answerUpTo(
                decision.state.lastSeq,
                reply -> new Unanswered(reply.seq(), reply.seen(), decision.roster.answerers(reply.agents())));
    }

    private static void followFacilitator(DecisionBuilder decision) {
        EnsName facilitator = decision.roster.facilitator().orElse(null);
        if (Objects.equals(facilitator, decision.state.facilitator)) {
            return;
        }
        decision.state.facilitator = facilitator;
        if (facilitator != null) {
            decision.wake(facilitator, Purpose.STEER, Why.NEW_FACILITATOR, 0);
        } else if (decision.state.phase == Phase.CONCLUDING) {
            Lifecycle.finishConcluding(decision, 0);
        }
    }

    /** A turn that was due before the time to conclude, but starts after it, is the "next turn" that concludes. */
    private static void concludeIfDueTurnIsLate(DecisionBuilder decision) {
        boolean due = decision.state
                .facilitatorsTurn()
                .filter(turn -> !turn.running())
                .isPresent();
        if (due && decision.state.phase == Phase.OPEN && decision.hasRunFor(decision.timing.concludeAfter())) {
            Lifecycle.startConcluding(decision, Why.TIME_TO_CONCLUDE, 0);
        }
    }

    /** Runs after each event, and gives an idle facilitator a turn if it is owed one. */
    static void advance(DecisionBuilder decision) {
        State state = decision.state;
        EnsName facilitator = state.facilitator;
        if (state.phase != Phase.OPEN
                || facilitator == null
                || state.facilitatorsTurn().isPresent()) {
            return;
        }
        boolean othersIdle = state.turns.isEmpty();
        boolean early = decision.timing.earlyWake() && othersIdle;
        boolean tick = decision.hasRunFor(state.facilitatorLastActive.plus(decision.timing.tickInterval()));

        if (state.ranOut != null) {
            // The others' work is paid for, so the conclusion waits for it, and no tick is spent meanwhile.
            if (othersIdle || decision.hasRunFor(decision.timing.concludeAfter())) {
                Lifecycle.conclude(decision, state.ranOut, 0);
            }
        } else if (othersIdle && !decision.hasTurnsLeft()) {
            Lifecycle.conclude(decision, Why.TURN_LIMIT, 0);
        } else if (!state.waits.isEmpty()
                && state.turns.stream().allMatch(turn -> state.waitsFor(turn.number(), Turn.APPROVAL))) {
            whileWaiting(decision, facilitator, early);
        } else if ((tick || early) && decision.hasRunFor(decision.timing.concludeAfter())) {
            Lifecycle.conclude(decision, Why.TIME_TO_CONCLUDE, 0);
        } else if (tick) {
            decision.wake(facilitator, Purpose.STEER, Why.TICK, 0);
        } else if (early && state.newsSeq > state.shownSeq) {
            wakeForNews(decision, facilitator);
        }
    }

    /** There are no ticks and no timers, so only what is new brings a turn. */
    private static void whileWaiting(DecisionBuilder decision, EnsName facilitator, boolean early) {
        State state = decision.state;
        boolean owed = state.owesPersonATurn();
        if (!owed && !(early && state.newsSeq > state.shownSeq)) {
            return;
        }
        if (decision.hasRunFor(decision.timing.concludeAfter())) {
            Lifecycle.conclude(decision, Why.TIME_TO_CONCLUDE, 0);
        } else if (owed) {
            decision.wake(facilitator, Purpose.STEER, Why.PERSON_WROTE, state.personSeq);
        } else {
            wakeForNews(decision, facilitator);
        }
    }

    private static void wakeForNews(DecisionBuilder decision, EnsName facilitator) {
        decision.state.turnsCounted++;
        decision.wake(facilitator, Purpose.STEER, Why.NEWS, decision.state.newsSeq);
    }

    static @Nullable Instant nextCheck(DecisionBuilder decision) {
        return decision.state.isOpen() && !decision.state.queued ? orSooner(decision, nextTimer(decision)) : null;
    }

    /** That time, or the earlier one at which a wait needs a look. */
    static @Nullable Instant orSooner(DecisionBuilder decision, @Nullable Instant time) {
        return Stream.concat(Stream.ofNullable(time), Waits.checks(decision))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static @Nullable Instant nextTimer(DecisionBuilder decision) {
        State state = decision.state;
        Timing timing = decision.timing;
        Duration elapsed = state.stopwatch.read(decision.now);
        // While the facilitator works, its next tick is at least an interval away. Asking for that check now
        // spares the engine a second, earlier timer when the turn ends.
        Duration lastActive = state.facilitatorsTurn().isPresent() ? elapsed : state.facilitatorLastActive;
        Duration next = Stream.of(lastActive.plus(timing.tickInterval()), timing.concludeAfter(), timing.expireAfter())
                .filter(reading -> reading.compareTo(elapsed) > 0)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return state.stopwatch.reaches(next);
    }
}
