package dev.plenum.engine;

import dev.plenum.conversation.Event;
import dev.plenum.conversation.Failure;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.conversation.Refusal;
import dev.plenum.conversation.Reply;
import dev.plenum.conversation.Sessions;
import dev.plenum.conversation.Turn;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Assembler.Assembled;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Runtimes;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.jboss.logging.Logger;

/** Makes one attempt at a turn: a transaction to begin, the agent's call outside any, and a transaction to end. */
@Singleton
class TurnRunner {
    private static final Logger LOG = Logger.getLogger(TurnRunner.class);

    private final Locks locks;
    private final Decisions decisions;
    private final Briefings briefings;
    private final TurnRows turns;
    private final Tasks tasks;
    private final Assembler assembler;
    private final Runtimes runtimes;

    TurnRunner(
            Locks locks,
            Decisions decisions,
            Briefings briefings,
            TurnRows turns,
            Tasks tasks,
            Assembler assembler,
            Runtimes runtimes) {
        this.locks = locks;
        this.decisions = decisions;
        this.briefings = briefings;
        this.turns = turns;
        this.tasks = tasks;
        this.assembler = assembler;
        this.runtimes = runtimes;
    }

    private record Attempt(UUID turnId, Agent agent, Channel channel, Briefing briefing) {}

    private record Result(Answer answer, Map<TemplateKey, String> templateProblems) {}

    void run(Job job) {
        locks.call(job.conversation(), conversation -> begin(conversation, job)).ifPresent(attempt -> {
            Result result = call(attempt);
            if (Thread.interrupted()) {
                // The agent did not fail, so this must not use up one of its attempts.
                throw new CancellationException("This node is stopping; the turn will be run again");
            }
            locks.run(job.conversation(), conversation -> end(conversation, job, attempt, result));
        });
    }

    private Optional<Attempt> begin(Locked conversation, Job job) {
        // The team or the time may have moved on while the turn waited, and called it off.
        decisions.apply(conversation, new Event.Check());
        Turn turn = conversation.state().turn(job.number()).orElse(null);
        if (turn == null) {
            tasks.finish(job);
            return Optional.empty();
        }
        if (turn.running()) {
            tasks.confirm(job);
        }
        Agent agent = conversation.channel.agent(turn.agent()).orElseThrow();
        TurnRow row = turns.get(conversation.id(), turn.number());
        Basis basis = briefings.basis(conversation, row, agent);
        Briefing briefing = briefings.lookUp(conversation.row, row, basis);

        decisions.apply(conversation, new Event.TurnStarting(turn.number(), briefing.hasMessages()));
        if (conversation.state().turn(turn.number()).isEmpty()) {
            tasks.finish(job);
            return Optional.empty();
        }
        row.attempt(basis, conversation.now);
        return Optional.of(new Attempt(row.id(), agent, conversation.channel, briefing));
    }

    private Result call(Attempt attempt) {
        Briefing briefing = attempt.briefing();
        Assembled assembled;
        try {
            assembled = briefing.assemble(assembler);
        } catch (Refusal tooLarge) {
            return new Result(new Answer.Failed(new Failure(Cause.TOO_LONG, tooLarge.getMessage())), Map.of());
        }
        Answer answer = runtimes.answer(new Call(
                attempt.turnId(),
                attempt.agent(),
                attempt.channel().id(),
                briefing.scene(),
                briefing.key(),
                assembled.prompt(),
                briefing.seen(),
                attempt.channel().timing().turnTimeout()));
        return new Result(answer, assembled.problems());
    }

    /** The rules ignore the result of a turn that they have called off. Its trace still gets it. */
    private void end(Locked conversation, Job job, Attempt attempt, Result result) {
        tasks.finish(job);
        TurnRow row = turns.get(conversation.id(), job.number());
        result.templateProblems().forEach((key, problem) -> briefings.fallBack(row, attempt.agent(), key, problem));
        if (result.answer() instanceof Answer.Replied reply) {
            decisions.apply(
                    conversation,
                    new Event.TurnReplied(
                            job.number(),
                            reply.text(),
                            reply.session(),
                            Sessions.idsIn(attempt.briefing().seen())));
            row.replied(Reply.of(reply.text()).text(), reply.usage());
        } else if (result.answer() instanceof Answer.Failed failed) {
            decisions.apply(conversation, new Event.TurnFailed(job.number(), failed.failure()));
            row.failed(failed.failure());
            LOG.warnf(
                    "%s gave no reply in conversation %s (%s); its trace has the full cause",
                    row.agent(), conversation.id(), failed.failure().cause());
        }
    }
}
