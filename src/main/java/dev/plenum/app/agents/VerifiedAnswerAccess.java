package dev.plenum.app.agents;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.ReadPolicy;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Refusal;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.knowledge.VerifiedAnswer;
import dev.plenum.knowledge.VerifiedAnswers;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Verified answers. Only an agent's owner vouches, and others propose. Operators see and remove them as they do documents. */
@ApplicationScoped
@Transactional
public class VerifiedAnswerAccess {
    private static final List<String> STATES_IN_ORDER = List.of("proposed", "due", "verified");

    private final AgentLookup lookup;
    private final TeamDirectory directory;
    private final VerifiedAnswers answers;
    private final AuditLog audit;

    /** @param owned whether the caller vouches for its answers, and does not just propose them */
    public record Taker(EnsName agent, boolean owned) {}

    /** @param takers those of a channel's agents that can be given an answer, the caller's own first */
    public record Form(List<Taker> takers, List<EnsName> agents) {
        /** A message without the names of the agents that it called on. */
        public String asQuestion(String message) {
            String question = message;
            for (EnsName agent : agents) {
                question = agent.removedFrom(question);
            }
            return StringUtils.normalizeSpace(StringUtils.stripStart(question, ",: "));
        }
    }

    VerifiedAnswerAccess(AgentLookup lookup, TeamDirectory directory, VerifiedAnswers answers, AuditLog audit) {
        this.lookup = lookup;
        this.directory = directory;
        this.answers = answers;
        this.audit = audit;
    }

    /** What waits for the owner comes first, and then the oldest. */
    public Page<VerifiedAnswer> list(Caller caller, String name, Paging paging) {
        Agent agent = lookup.agent(name);
        caller.requireOwnerOrOperator(agent, "see the verified answers of");
        return paging.through(
                answers.of(agent.name()).stream(),
                answer -> STATES_IN_ORDER.indexOf(answer.state()) + " "
                        + answer.createdAt().toEpochMilli() + " " + answer.id(),
                Function.identity());
    }

    /** Of the caller's own agents, since nobody else can vouch. */
    public List<VerifiedAnswer.Waiting> waitingFor(Caller caller) {
        return answers.waiting(AgentLookup.namesIn(directory.current(), caller::owns));
    }

    /** The caller must have been shown the channel. */
    public Form formIn(Caller caller, ChannelId channel) {
        List<Agent> agents =
                directory.current().channel(channel).map(Channel::agents).orElse(List.of());
        return new Form(
                agents.stream()
                        .filter(VerifiedAnswerAccess::usesDocuments)
                        .map(agent -> new Taker(agent.name(), caller.owns(agent)))
                        .sorted(Comparator.comparing(taker -> !taker.owned()))
                        .toList(),
                agents.stream().map(Agent::name).toList());
    }

    public List<Channel> channelsOf(Caller caller, EnsName agent) {
        return ReadPolicy.channelsOf(caller, directory.current(), agent);
    }

    public VerifiedAnswer save(Caller caller, String name, @Nullable ChannelId channel, VerifiedAnswer.Draft draft) {
        if (!caller.isPerson()) {
            throw Refusal.forbidden("An agent's token cannot save or propose an answer. Use a user's token.");
        }
        if (channel != null && !ReadPolicy.sees(caller, lookup.teamToChange().requireChannel(channel))) {
            throw Refusal.forbidden(
                    "No agent of yours is in this channel. Propose the answer from its message in Slack.");
        }
        return saveFromSlack(caller, caller.name(), name, channel, draft);
    }

    /**
     * Slack must have shown the caller the channel.
     *
     * @param proposer the caller's name as the owner will know it
     */
    public VerifiedAnswer saveFromSlack(
            Caller caller, String proposer, String name, @Nullable ChannelId channel, VerifiedAnswer.Draft draft) {
        Agent agent = lookup.agentToChange(name);
        if (!usesDocuments(agent)) {
            throw Refusal.invalid(agent.name()
                    + " does not answer from documents. Pick an expert or a clone whose replies Plenum writes.");
        }
        if (channel != null
                && directory
                        .current()
                        .requireChannel(channel)
                        .agent(agent.name())
                        .isEmpty()) {
            throw Refusal.invalid(agent.name() + " is not in this channel. Pick an agent that is.");
        }
        if (caller.owns(agent)) {
            return audited(
                    caller, AuditLog.Action.ANSWER_VERIFIED, answers.add(agent.name(), channel, draft, caller.name()));
        }
        caller.requireConfirmed(agent);
        if (channel == null || draft.everywhere()) {
            throw Refusal.forbidden("Only the owner of " + agent.name()
                    + " can have an answer used everywhere. Propose it for one channel.");
        }
        return audited(
                caller, AuditLog.Action.ANSWER_PROPOSED, answers.propose(agent.name(), channel, draft, proposer));
    }

    /** Accepts a proposal, or edits or renews a verified answer. The owner vouches for the very text that they send. */
    public VerifiedAnswer vouch(Caller caller, String name, UUID id, VerifiedAnswer.Draft draft) {
        Agent agent = lookup.agentToChange(name);
        caller.requireOwner(agent, "vouch for its answers");
        return audited(
                caller,
                AuditLog.Action.ANSWER_VERIFIED,
                answers.vouch(answers.get(agent.name(), id), draft, caller.name()));
    }

    public void remove(Caller caller, String name, UUID id) {
        Agent agent = lookup.agentToChange(name);
        caller.requireOwnerOrOperator(agent, "remove the verified answers of");
        answers.remove(audited(caller, AuditLog.Action.ANSWER_REMOVED, answers.get(agent.name(), id)));
    }

    private VerifiedAnswer audited(Caller caller, AuditLog.Action action, VerifiedAnswer answer) {
        audit.add(
                caller,
                action,
                answer.agent().value(),
                answer.id() + (answer.everywhere() ? ", for every channel" : ", for " + answer.channel()));
        return answer;
    }

    private static boolean usesDocuments(Agent agent) {
        return agent.role().wakesByName() && agent.endpoint() == null;
    }
}
