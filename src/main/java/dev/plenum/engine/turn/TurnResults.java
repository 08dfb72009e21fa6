package dev.plenum.engine.turn;

import dev.plenum.core.Reply;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.memory.MemorySessions;
import dev.plenum.engine.outbox.ApprovalPosts;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.store.Steps;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.Sessions;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Step;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;

/** Stores what came of an attempt. The rules ignore the result of a turn that they have called off; its trace still gets it. */
@Singleton
class TurnResults {
    private static final Logger LOG = Logger.getLogger(TurnResults.class);

    private final Decisions decisions;
    private final TurnRows turns;
    private final TurnResolver resolver;
    private final TemplateFailures templateFailures;
    private final ApprovalPosts approvalPosts;
    private final Journals journals;
    private final Steps steps;
    private final MemorySessions memories;
    private final Tasks tasks;

    TurnResults(
            Decisions decisions,
            TurnRows turns,
            TurnResolver resolver,
            TemplateFailures templateFailures,
            ApprovalPosts approvalPosts,
            Journals journals,
            Steps steps,
            MemorySessions memories,
            Tasks tasks) {
        this.decisions = decisions;
        this.turns = turns;
        this.resolver = resolver;
        this.templateFailures = templateFailures;
        this.approvalPosts = approvalPosts;
        this.journals = journals;
        this.steps = steps;
        this.memories = memories;
        this.tasks = tasks;
    }

    void store(LockedConversation conversation, Attempt<StoredJournal> attempt, Answer answer) {
        attempt.journal().takeRow().ifPresent(known -> turns.resume(conversation, known));
        TurnRow row = turns.get(conversation, attempt.number());
        attempt.journal().faults.stream().distinct().forEach(fault -> {
            // The owner reads this, and a template's error can quote a message.
            templateFailures.record(
                    fault.agent(),
                    fault.key(),
                    conversation.row.isDirect() ? Wording.of("direct.template-failed") : fault.problem());
            if (fault.agent().name().equals(row.agent())) {
                resolver.fallBack(row, fault.key(), fault.problem());
            }
        });
        List<Step> newSteps = journals.flush(conversation, attempt.journal(), answer instanceof Answer.Waiting);
        askForApprovals(conversation, attempt.number(), newSteps);
        decisions.apply(conversation, attempt.eventOf(answer));
        if (answer instanceof Answer.Replied reply) {
            row.replied(Reply.of(reply.text()).text());
            remember(conversation, attempt, row);
            attempt.journal().gaps.forEach(agent -> turns.addGap(conversation, row, agent));
        } else if (answer instanceof Answer.Waiting waiting && waiting.pause() != null) {
            row.paused();
        } else if (answer instanceof Answer.Waiting && missedADecision(conversation, attempt)) {
            decisions.apply(conversation, new Event.TurnResumed(attempt.number()));
        } else if (answer instanceof Answer.Failed failed && !answer.equals(Attempt.CALLED_OFF)) {

            row.failed(failed.failure());
            LOG.warnf(
                    "%s gave no reply in conversation %s (%s); its trace has the full cause",
                    row.agent(), conversation.id(), failed.failure().cause());
        }
        steps.forgetDeleted(conversation);
    }

    private void askForApprovals(LockedConversation conversation, int turn, List<Step> newSteps) {
        List<Step> calls = newSteps.stream()
                .filter(step -> step.status() == Step.Status.WAITING)
                .toList();
        if (conversation.state().turn(turn).isPresent()) {
            calls.forEach(call -> approvalPosts.ask(conversation, turn, call));
            if (calls.stream().anyMatch(call -> call.kind() == Step.Kind.SIGN_IN)) {
                tasks.checkSignInWaits();
            }
        } else if (!calls.isEmpty()) {
            steps.lapse(conversation, turn);
        }
    }

    /** A decision that came while the attempt ran found no turn to wake, and the attempt did not see it. */
    private boolean missedADecision(LockedConversation conversation, Attempt<StoredJournal> attempt) {
        return steps.of(conversation.id(), attempt.number()).stream()
                .filter(stored -> stored.decidedBy() != null)
                .flatMap(stored -> attempt.journal().step(stored.step().key()).stream())
                .anyMatch(known -> known.status() == Step.Status.WAITING);
    }

    /** A facilitator's session is this conversation alone, so there is nothing to link. */
    private void remember(LockedConversation conversation, Attempt<StoredJournal> attempt, TurnRow row) {
        Agent agent = attempt.agent();
        if (row.replySeq() == 0
                || attempt.input().part() != null
                || agent.model() == null
                || agent.role() == Role.FACILITATOR
                || agent.abilities().memory() == Abilities.Memory.NONE) {
            return;
        }
        UUID session =
                Sessions.of(agent.name(), conversation.id(), conversation.state(), conversation.channel.roster());
        if (session != null) {
            memories.link(conversation, agent.name(), session, row.replySeq());
        }
    }
}
