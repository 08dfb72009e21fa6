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
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs turns: a transaction to begin, the agent's call outside any, and a transaction to end. If that wakes another
 * turn, the same transaction begins it and the same worker runs it, so a hand-off costs one commit.
 */
@Singleton
class TurnRunner {
    private static final Logger LOG = Logger.getLogger(TurnRunner.class);

    private final Locks locks;
    private final Decisions decisions;
    private final Briefings briefings;
    private final TurnRows turns;
    private final Tasks tasks;
    private final Slots slots;
    private final Assembler assembler;
    private final Runtimes runtimes;
    private final Meters meters;
    private volatile boolean stopping;

    TurnRunner(
            Locks locks,
            Decisions decisions,
            Briefings briefings,
            TurnRows turns,
            Tasks tasks,
            Slots slots,
            Assembler assembler,
            Runtimes runtimes,
            Meters meters) {
        this.locks = locks;
        this.decisions = decisions;
        this.briefings = briefings;
        this.turns = turns;
        this.tasks = tasks;
        this.slots = slots;
        this.assembler = assembler;
        this.runtimes = runtimes;
        this.meters = meters;
    }

    private record Attempt(int number, UUID turnId, Agent agent, Channel channel, Briefing briefing) {}

    private record Result(Answer answer, Map<TemplateKey, String> templateProblems) {}

    void run(Job job) {
        try (Slots.Holder room = slots.holder()) {
            Optional<Attempt> next = locks.call(job, conversation -> first(conversation, job, room));
            while (next.isPresent()) {
                room.moveOn();
                Attempt attempt = next.get();
                Job current = attempt.number() == job.number() ? job : job.carriedTo(attempt.number());
                Result result = call(attempt);
                if (Thread.interrupted()) {
                    // The agent did not fail, so this must not use up one of its attempts.
                    throw new CancellationException("This node is stopping; the turn will be run again");
                }
                next = locks.call(job, conversation -> endAndGoOn(conversation, current, attempt, result, room));
            }
        }
    }

    /** From here on, the turns that follow are left to other nodes. */
    void stop(@Observes @Priority(90) ShutdownEvent event) {
        stopping = true;
    }

    private Optional<Attempt> first(Locked conversation, Job job, Slots.Holder room) {
        // The team or the time may have moved on while the turn waited, and called it off.
        decisions.apply(conversation, new Event.Check());
        Turn turn = conversation.state().turn(job.number()).orElse(null);
        Optional<String> full = turn == null ? Optional.empty() : reserve(conversation, turn, room);
        if (full.isPresent()) {
            tasks.stepBack(job, full.get());
            return Optional.empty();
        }
        Optional<Attempt> attempt = begin(conversation, job.number(), null);
        if (attempt.isEmpty()) {
            tasks.finish(job);
        } else if (turn != null && turn.running()) {
            tasks.confirm(job);
        }
        return attempt;
    }

    private Optional<Attempt> endAndGoOn(
            Locked conversation, Job job, Attempt attempt, Result result, Slots.Holder room) {
        conversation.offerWorker(
                turn -> !stopping && reserve(conversation, turn, room).isEmpty());
        end(conversation, attempt, result);
        TurnRow taken = conversation.withdrawWorker();
        Optional<Attempt> next = Optional.empty();
        if (taken != null) {
            next = begin(conversation, taken.number(), attempt.briefing());
            turns.persist(taken);
        }
        next.ifPresentOrElse(following -> tasks.carry(job, following.number()), () -> tasks.finish(job));
        return next;
    }

    private static Optional<String> reserve(Locked conversation, Turn turn, Slots.Holder room) {
        return room.reserve(conversation.channel.agent(turn.agent()).orElseThrow(), conversation.channel.id());
    }

    private Optional<Attempt> begin(Locked conversation, int number, @Nullable Briefing previous) {
        Turn turn = conversation.state().turn(number).orElse(null);
        if (turn == null) {
            return Optional.empty();
        }
        Agent agent = conversation.channel.agent(turn.agent()).orElseThrow();
        TurnRow row = turns.get(conversation, number);
        Basis basis = briefings.basis(conversation, row, agent);
        Briefing briefing = briefings.lookUp(conversation, row, basis, previous);
        decisions.apply(conversation, new Event.TurnStarting(number, briefing.hasMessages()));
        if (conversation.state().turn(number).isEmpty()) {
            return Optional.empty();
        }
        if (row.basis() == null) {
            meters.turnWaited(Duration.between(row.dueAt(), conversation.now));
        }
        row.attempt(basis, conversation.now);
        return Optional.of(new Attempt(number, row.id(), agent, conversation.channel, briefing));
    }

    private Result call(Attempt attempt) {
        Briefing briefing = attempt.briefing();
        Assembled assembled;
        try {
            assembled = briefing.assemble(assembler);
        } catch (Refusal tooLarge) {
            return new Result(new Answer.Failed(new Failure(Cause.TOO_LONG, tooLarge.getMessage())), Map.of());
        }
        long began = System.nanoTime();
        Answer answer = runtimes.answer(new Call(
                attempt.turnId(),
                attempt.agent(),
                attempt.channel().id(),
                briefing.scene(),
                briefing.key(),
                assembled.prompt(),
                briefing.seen(),
                attempt.channel().timing().turnTimeout()));
        meters.called(attempt.agent().name(), answer, Duration.ofNanos(System.nanoTime() - began));
        return new Result(answer, assembled.problems());
    }

    /** The rules ignore the result of a turn that they have called off. Its trace still gets it. */
    private void end(Locked conversation, Attempt attempt, Result result) {
        TurnRow row = turns.get(conversation, attempt.number());
        result.templateProblems().forEach((key, problem) -> briefings.fallBack(row, attempt.agent(), key, problem));
        if (result.answer() instanceof Answer.Replied reply) {
            decisions.apply(
                    conversation,
                    new Event.TurnReplied(
                            attempt.number(),
                            reply.text(),
                            reply.session(),
                            Sessions.idsIn(attempt.briefing().seen())));
            row.replied(Reply.of(reply.text()).text(), reply.usage());
        } else if (result.answer() instanceof Answer.Failed failed) {
            decisions.apply(conversation, new Event.TurnFailed(attempt.number(), failed.failure()));
            row.failed(failed.failure());
            LOG.warnf(
                    "%s gave no reply in conversation %s (%s); its trace has the full cause",
                    row.agent(), conversation.id(), failed.failure().cause());
        }
    }
}
