package dev.plenum.rules.conversation;

import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import dev.plenum.core.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Waiting for people: for an answer, for a human agent or for an approval. While no agent works meanwhile, the
 * stopwatch stands still. A turn can also wait for another turn, or for a task elsewhere. No wait holds a worker.
 */
final class Waits {
    /** After this the timers run on, so that a task that hangs cannot keep its conversation open. */
    private static final Duration LONGEST_TASK = Duration.ofHours(1);

    private Waits() {}

    /** With a {@code human_wait} of zero, nothing waits. */
    static void begin(DecisionBuilder decision, Wait.Kind kind, int number, List<EnsName> agents) {
        if (!decision.timing.humanWait().isZero()) {
            decision.state.waits.add(new Wait(kind, number, agents, decision.now));
        }
    }

    static void callIn(DecisionBuilder decision, List<EnsName> humans, int seq) {
        List<EnsName> notYetAwaited = humans.stream()
                .filter(human -> decision.state.waits.stream()
                        .noneMatch(wait -> wait.agents().contains(human)))
                .toList();
        if (!notYetAwaited.isEmpty()) {
            begin(decision, Wait.Kind.PERSON, seq, notYetAwaited);
        }
    }

    /** Ends those that began up to this message. An approval waits until it is decided. */
    static void endUpTo(DecisionBuilder decision, int seq) {
        decision.state.waits.removeIf(wait -> wait.kind() != Wait.Kind.APPROVAL && wait.number() <= seq);
    }

    static void stopTurn(DecisionBuilder decision, Turn turn, int awaited) {
        decision.state.update(turn.waitingFor(awaited));
        decision.state.tasks.remove(turn.number());
        decision.because(awaited == Turn.APPROVAL ? Why.AWAITS_APPROVAL : Why.AWAITS_AGENT, 0, turn.agent());
        if (decision.state.waitsFor(awaited, turn.number())) {
            // The two began to wait for each other at once. This one goes on, and is told of the cycle.
            resume(decision, turn);
        }
    }

    /** The turn goes on at once, and stops again if another of its calls still waits. */
    static void decided(DecisionBuilder decision, Turn turn, Event.CallDecided call) {
        if (!call.othersWait()) {
            decision.state.waits.removeIf(wait -> wait.isApprovalFor(turn.number()));
        }
        decision.note(Wording.of(
                call.approved() ? "note.approved" : "note.denied",
                call.by(),
                turn.agent().shortName(),
                call.tool()));
        decision.state.decidedSeq = decision.state.lastSeq;
        resumeAfterDecision(decision, turn);
    }

    /** A wait that began with this very stop was for a call that had been decided. */
    static void turnResumed(DecisionBuilder decision, Turn turn) {
        decision.state.waits.removeIf(
                wait -> wait.isApprovalFor(turn.number()) && wait.since().equals(decision.now));
        resumeAfterDecision(decision, turn);
    }

    private static void resumeAfterDecision(DecisionBuilder decision, Turn turn) {
        if (turn.awaits() == Turn.APPROVAL) {
            resume(decision, turn);
        }
    }

    static void delegate(DecisionBuilder decision, EnsName subAgent) {
        if (decision.state.ranOut != null) {
            decision.because(Why.NO_BUDGET_LEFT, 0, subAgent);
        } else if (decision.hasTurnsLeft()) {
            decision.state.turnsCounted++;
            decision.state.quiet = false;
            decision.because(Why.DELEGATED, 0, subAgent);
        } else {
            decision.because(Why.NO_TURNS_LEFT, 0, subAgent);
        }
    }

    /** Runs after each event. */
    static void endThoseMet(DecisionBuilder decision) {
        decision.state.turns().stream()
                .filter(turn ->
                        turn.awaits() > 0 && decision.state.turn(turn.awaits()).isEmpty())
                .forEach(turn -> resume(decision, turn));
        updateWaits(decision);
    }

    /** Runs before and after each event: reminds, gives up, and stops or starts the stopwatch. */
    static void refresh(DecisionBuilder decision) {
        State state = decision.state;
        updateWaits(decision);
        if (state.onlyWaits()
                && state.waits.stream()
                        .anyMatch(wait -> !wait.endsAt(decision.timing).isAfter(decision.now))) {
            decision.announce(Wording.of("notice.unanswered", inWords(state.waits)));
            Lifecycle.close(decision, Outcome.UNANSWERED, Why.WAITED_IN_VAIN);
        } else if (!state.queued) {
            remind(decision);
        }
        state.stopwatch = state.onlyWaits() || onlyAwaitsTasks(decision)
                ? state.stopwatch.pause(decision.now)
                : state.stopwatch.resume(decision.now);
    }

    /** When a reminder is due, a wait is given up, or a task no longer stops the timers. */
    static Stream<Instant> checks(DecisionBuilder decision) {
        State state = decision.state;
        Stream<Instant> ofTasks = state.tasks.values().stream()
                .map(since -> since.plus(LONGEST_TASK))
                .filter(decision.now::isBefore);
        Stream<Instant> ofWaits = state.waits.stream()
                .filter(wait -> !state.queued)
                .flatMap(wait -> Stream.of(
                        wait.reminded() ? null : wait.remindsAt(decision.timing),
                        state.onlyWaits() ? wait.endsAt(decision.timing) : null))
                .filter(Objects::nonNull);
        return Stream.concat(ofTasks, ofWaits);
    }

    private static void updateWaits(DecisionBuilder decision) {
        State state = decision.state;
        state.waits.removeIf(wait -> decision.timing.humanWait().isZero()
                || (wait.kind() == Wait.Kind.PERSON && wait.agents().stream().noneMatch(decision.roster::isHuman)));
        for (Turn turn : state.turns) {
            if (turn.awaits() == Turn.APPROVAL
                    && state.waits.stream().noneMatch(wait -> wait.isApprovalFor(turn.number()))) {
                begin(decision, Wait.Kind.APPROVAL, turn.number(), List.of(turn.agent()));
            }
        }
    }

    private static void remind(DecisionBuilder decision) {
        List<Wait> due = decision.state.waits.stream()
                .filter(wait ->
                        !wait.reminded() && !wait.remindsAt(decision.timing).isAfter(decision.now))
                .toList();
        if (!due.isEmpty()) {
            decision.effects.add(new Effect.Remind(Wording.of("notice.reminder", inWords(due)), due));
            decision.state.waits.replaceAll(wait -> due.contains(wait) ? wait.afterReminder() : wait);
        }
    }

    private static String inWords(List<Wait> waits) {
        return waits.stream().map(Wait::inWords).distinct().collect(Collectors.joining(" and "));
    }

    static void awaitTask(DecisionBuilder decision, Turn turn, Duration pause) {
        decision.state.tasks.putIfAbsent(turn.number(), decision.now);
        resumeAfter(decision, turn, pause);
    }

    /** Whether all work is elsewhere, and the facilitator needs no tick to learn of anything. A deliberation keeps its own time. */
    private static boolean onlyAwaitsTasks(DecisionBuilder decision) {
        State state = decision.state;
        Instant overdue = decision.now.minus(LONGEST_TASK);
        return state.facilitator != null
                && !state.tasks.isEmpty()
                && (state.newsSeq <= state.shownSeq || state.facilitatorsTurn().isPresent())
                && state.turns.stream()
                        .allMatch(turn -> turn.awaits() != 0
                                || state.tasks
                                        .getOrDefault(turn.number(), overdue)
                                        .isAfter(overdue));
    }

    /** An agent that is due again has been written to since, and that goes to its task. */
    static void ask(DecisionBuilder decision, EnsName agent, int seq) {
        if (decision.state.phase == State.Phase.OPEN
                && decision.state.turnOf(agent).isEmpty()) {
            decision.state.asking.put(agent, seq);
            begin(decision, Wait.Kind.ANSWER, seq, List.of());
            // People answer without naming who asked, and an expert sees only what names it.
            decision.note(Wording.of("note.asks", agent));
        }
    }

    static void forgetQuestion(DecisionBuilder decision, EnsName agent) {
        Integer asked = decision.state.asking.remove(agent);
        if (asked != null) {
            decision.state.waits.removeIf(wait -> wait.kind() == Wait.Kind.ANSWER && wait.number() == asked);
        }
    }

    private static void resume(DecisionBuilder decision, Turn turn) {
        resumeAfter(decision, turn, Duration.ZERO);
    }

    private static void resumeAfter(DecisionBuilder decision, Turn turn, Duration pause) {
        Turn resumed = turn.waitingFor(0);
        decision.state.update(resumed);
        decision.effects.add(new Effect.Retry(resumed, decision.now.plus(pause)));
    }
}
