package dev.plenum.rules.conversation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Message;
import dev.plenum.core.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A decision in the making, for another set of rules. It lends them the parts that any thread needs: messages, turns,
 * retries, waits and the queue. What else they remember is theirs to write, as text.
 */
public final class SharedRules {
    private final DecisionBuilder decision;

    public SharedRules(State before, Instant now, Roster roster, Timing timing) {
        decision = new DecisionBuilder(before, now, roster, timing);
        TimeRules.updateStopwatch(decision);
    }

    /** Goes on from what the conversation's own rules have decided. */
    public SharedRules(Decision sofar, Instant now, Roster roster, Timing timing) {
        decision = new DecisionBuilder(sofar.state(), now, roster, timing);
        decision.effects.addAll(sofar.effects());
        decision.reasons.addAll(sofar.reasons());
    }

    public State state() {
        return decision.state;
    }

    public Instant now() {
        return decision.now;
    }

    public Timing timing() {
        return decision.timing;
    }

    public boolean hasRunFor(Duration time) {
        return decision.hasRunFor(time);
    }

    public void open(int seq, boolean queued) {
        decision.state.phase = State.Phase.OPEN;
        decision.state.openingSeq = seq;
        decision.state.stopwatch = Stopwatch.startingAt(decision.now);
        decision.state.queued = queued;
        if (queued) {
            decision.because(Why.QUEUED, seq);
        }
    }

    public Message store(Author author, String text, Message.Audience audience) {
        return decision.store(author, text, audience, List.of());
    }

    public void announce(String text) {
        decision.announce(text);
    }

    public void because(Why why, int seq, EnsName... agents) {
        decision.because(why, seq, agents);
    }

    /** If this decision adds a message to the thread, gives the reason to those that have none about it yet. */
    public void otherwise(Why why, Collection<EnsName> agents) {
        decision.posted().ifPresent(seq -> decision.otherwise(why, seq, agents));
    }

    /** Gives the turn's number. */
    public int wake(EnsName agent, Why why) {
        decision.wake(agent, Turn.Purpose.ANSWER, why, 0);
        return decision.state.lastTurn;
    }

    /** @param replySeq the message that its reply became, or 0 */
    public void finish(Turn turn, Effect.Ending ending, int replySeq) {
        decision.finish(turn, ending, replySeq);
    }

    public void callOff(Turn turn, Why why) {
        decision.callOff(turn, why);
    }

    /** Gives whether the turn will be tried again. If not, it is the caller's to finish. */
    public boolean retries(Turn turn, Failure failure) {
        return Turns.retry(decision, turn, failure);
    }

    /** Says which budget ran out, unless that has been said. */
    public void tellOfBudget() {
        BudgetRules.tell(decision);
    }

    public void startConcluding(Why why) {
        decision.state.endedFor = why;
        decision.state.phase = State.Phase.CONCLUDING;
    }

    public void close(Outcome outcome, Why why) {
        Lifecycle.close(decision, outcome, why);
    }

    /** For the events that mean the same under any rules. */
    public void apply(Event event) {
        if (event instanceof Event.TurnStarting starting) {
            decision.state.turn(starting.turn()).ifPresent(turn -> Turns.start(decision, turn, true));
        } else {
            Rules.applyShared(decision, event);
        }
        Waits.refresh(decision);
    }

    /** @param timer when the other rules want to be asked again, worked out once the waits are up to date */
    public Decision decision(String notes, Supplier<Optional<Instant>> timer) {
        Waits.refresh(decision);
        Instant checkAt = timer.get().orElse(null);
        decision.state.notes = notes;
        return decision.build(TimeRules.orSooner(decision, checkAt));
    }
}
