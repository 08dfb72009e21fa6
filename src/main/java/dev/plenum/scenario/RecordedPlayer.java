package dev.plenum.scenario;

import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Reply;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.State;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.runtime.Answer;
import java.time.Instant;
import java.util.Optional;

/** Takes the agents' replies from the script. */
record RecordedPlayer(Simulation run) implements Player {
    @Override
    public void play(Scenario.Line line) {
        if (line instanceof Scenario.Writes writes) {
            run.hear(writes);
        } else if (line instanceof Scenario.Replies replies) {
            run.answer(goingOn(replies.agent()), new Answer.Replied(replies.text(), null, null));
        } else if (line instanceof Scenario.Fails fails) {
            int turn = goingOn(fails.agent()).number();
            while (run.state().turn(turn).isPresent()) {
                run.apply(new Event.TurnFailed(turn, new Failure(fails.cause(), "")));
            }
        } else if (line instanceof Scenario.AwaitsApproval awaits) {
            run.answer(goingOn(awaits.agent()), Answer.Waiting.FOR_APPROVAL);
        } else if (line instanceof Scenario.Waits waits) {
            waitUntil(run.now().plus(waits.time()));
        } else if (line instanceof Scenario.Does does) {
            run.apply(does.act());
        }
    }

    /** An agent's next line means that the approval which it awaited was given. */
    private Turn goingOn(EnsName agent) {
        Turn turn = turnOf(agent);
        if (turn.awaits() == Turn.APPROVAL) {
            run.decideCalls(turn, true);
        }
        return turn;
    }

    private Turn turnOf(EnsName agent) {
        Optional<Turn> turn = run.state().turnOf(agent);
        if (turn.isPresent()) {
            return turn.get();
        }
        // Worded now: by the time that it is certain, the conversation has closed for other reasons.
        String why = run.whyNoTurn(agent);
        while (run.state().isOpen() && run.state().turnOf(agent).isEmpty()) {
            moveOn();
        }
        return run.state().turnOf(agent).orElseThrow(() -> new Derailed(why));
    }

    /** The wait's last tick stays running, for the line that may follow. */
    private void waitUntil(Instant end) {
        int earlier = facilitatorsTurn().map(Turn::number).orElse(0);
        while (run.nextTimer(end)) {
            if (!run.now().plus(run.channel().timing().tickInterval()).isAfter(end)) {
                facilitatorsTurn()
                        .filter(turn -> turn.number() != earlier && run.report().isTick(turn))
                        .ifPresent(this::pass);
            }
        }
    }

    @Override
    public void finish(boolean staysOpen) {
        while (run.state().isOpen()) {
            boolean closing = !staysOpen
                    && run.state().phase() == State.Phase.CONCLUDING
                    && facilitatorsTurn().isPresent();
            for (Turn turn : run.state().turns()) {
                if (turn.purpose() == Turn.Purpose.ANSWER && turn.awaits() != Turn.APPROVAL && !closing) {
                    throw new Derailed(turn.agent() + " was called, and the script has no line left for it. "
                            + run.report().explain(run.report().reasonFor(turn.number())));
                }
            }
            if (staysOpen) {
                return;
            }
            moveOn();
        }
    }

    private void moveOn() {
        facilitatorsTurn().ifPresentOrElse(this::pass, run::nextTimer);
    }

    private void pass(Turn turn) {
        run.answer(turn, new Answer.Replied(Reply.PASS, null, null));
    }

    private Optional<Turn> facilitatorsTurn() {
        return run.state().turns().stream()
                .filter(turn -> turn.purpose() != Turn.Purpose.ANSWER && turn.awaits() != Turn.APPROVAL)
                .findFirst();
    }
}
