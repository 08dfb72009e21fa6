package dev.plenum.scenario;

import dev.plenum.core.Failure;
import dev.plenum.core.Wording;
import dev.plenum.engine.turn.Attempt;
import dev.plenum.platform.http.Deadline;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import java.time.Duration;
import java.time.Instant;

/** Takes the agents' replies from their runtimes, one turn at a time. A call takes no time on the simulated clock. */
record LivePlayer(Simulation run, AgentRuntime runtime) implements Player {
    @Override
    public void play(Scenario.Line line) {
        if (line instanceof Scenario.Writes writes) {
            run.hear(writes);
        } else if (line instanceof Scenario.Does does) {
            run.apply(does.act());
        } else if (line instanceof Scenario.Waits waits) {
            Instant end = run.now().plus(waits.time());
            while (run.nextTimer(end)) {
                untilIdle();
            }
        }
        untilIdle();
    }

    @Override
    public void finish(boolean staysOpen) {
        while (!staysOpen && run.state().isOpen()) {
            run.nextTimer();
            untilIdle();
        }
    }

    /** Of turns that wait for each other, the rules always let one go on. */
    private void untilIdle() {
        while (!run.state().turns().isEmpty() && run.state().turns().stream().allMatch(run::hasBegun)) {
            attempt(run.state().turns().stream()
                    .filter(turn -> turn.awaits() == 0)
                    .findFirst()
                    .orElseThrow());
        }
    }

    private void attempt(Turn turn) {
        Attempt<SimulatedJournal> attempt = run.begun(turn.number());
        Answer answer = runToItsEnd(attempt);
        attempt.journal().requireTemplatesRendered();
        backOff(run.answer(turn, answer));
        if (answer.equals(Answer.Waiting.FOR_APPROVAL)) {
            attempt.journal().denyWaitingCalls();
            run.decideCalls(turn, false);
        }
        Failure failure =
                answer instanceof Answer.Failed failed ? failed.failure() : new Failure(Failure.Cause.EMPTY_REPLY, "");
        // The rules would go on without it, and a wrong key could then pass for a quiet agent.
        if (run.report().ended(turn.number(), Effect.Ending.FAILED)) {
            throw new Derailed(
                    "%s gave no reply: %s.".formatted(turn.agent(), Wording.of("cause." + failure.cause())),
                    failure.detail());
        }
    }

    /** The simulated clock stands still meanwhile, so the hard timer is kept in real time. */
    private Answer runToItsEnd(Attempt<SimulatedJournal> attempt) {
        Deadline deadline = Deadline.after(run.channel().timing().expireAfter());
        Answer answer = attempt.run(run.assembler(), runtime);
        while (answer instanceof Answer.Waiting waiting && waiting.pause() != null) {
            if (deadline.isOver()) {
                throw new Derailed(
                        attempt.agent().name() + " was still at work when the conversation would have expired.");
            }
            pause(waiting.pause());
            answer = attempt.run(run.assembler(), runtime);
        }
        return answer;
    }

    /** In real time, since the provider's limits are real. */
    private void backOff(Decision decision) {
        for (Effect effect : decision.effects()) {
            if (effect instanceof Effect.Retry retry) {
                pause(Duration.between(run.now(), retry.at()));
            }
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Derailed("The run was interrupted.");
        }
    }
}
