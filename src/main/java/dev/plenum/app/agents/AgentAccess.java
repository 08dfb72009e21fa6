package dev.plenum.app.agents;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.ReadPolicy;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Refusal;
import dev.plenum.core.TextChecks;
import dev.plenum.history.trace.Traces;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.AuditLog.Action;
import dev.plenum.identity.Caller;
import dev.plenum.identity.Users;
import dev.plenum.identity.signin.Tokens;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Secret;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.TeamEntries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a caller may see of agents, and do with an agent as a whole. */
@ApplicationScoped
@Transactional
public class AgentAccess {

    private final TeamDirectory directory;
    private final AgentLookup lookup;
    private final TeamEntries entries;
    private final Traces traces;
    private final Users users;
    private final Tokens tokens;
    private final AuditLog audit;

    AgentAccess(
            TeamDirectory directory,
            AgentLookup lookup,
            TeamEntries entries,
            Traces traces,
            Users users,
            Tokens tokens,
            AuditLog audit) {
        this.directory = directory;
        this.lookup = lookup;
        this.entries = entries;
        this.traces = traces;
        this.users = users;
        this.tokens = tokens;
        this.audit = audit;
    }

    public Page<AgentView> list(Caller caller, Paging paging) {
        Team team = directory.current();
        return paging.through(
                        team.agents().values().stream(), agent -> agent.name().value(), Function.identity())
                .map(agent -> view(caller, agent, team));
    }

    /** All of them by name, at no cost for each: a view needs queries and a look at every channel. */
    public List<AgentChoice> choices() {
        return directory.current().agents().values().stream()
                .map(agent -> new AgentChoice(agent.name(), agent.role()))
                .sorted(Comparator.comparing(choice -> choice.name().value()))
                .toList();
    }

    public AgentView get(Caller caller, String name) {
        return view(caller, lookup.agent(name), directory.current());
    }

    /** Refuses a caller who would act for the agent if the chain confirmed it. */
    public void requireConfirmed(Caller caller, String name) {
        caller.requireConfirmed(lookup.agent(name));
    }

    public AgentView transfer(Caller caller, String name, String typed) {
        Agent agent = lookup.agentToChange(name);
        caller.requireOwnerOrOperator(agent, "transfer");
        Optional<EvmAddress> wallet = EvmAddress.parse(TextChecks.storable("owner", typed));
        String owner = wallet.map(EvmAddress::value).orElse(typed);
        if (wallet.isEmpty() && !users.exists(owner)) {
            throw Refusal.invalid("No user is named " + owner + ". An operator must create the user first.");
        }
        if (!owner.equals(agent.owner())) {
            entries.transfer(agent.name(), owner);
            audit.addTransfer(caller, agent, owner);
        }
        return get(caller, name);
    }

    /** Replaces any earlier token. Not for operators, who could read the agent's templates with it. */
    public Secret issueToken(Caller caller, String name) {
        Agent agent = owned(caller, name);
        audit.add(caller, Action.TOKEN_ISSUED, agent.name().value(), "");
        return tokens.issueToAgent(agent, caller);
    }

    public void revokeToken(Caller caller, String name) {
        Agent agent = owned(caller, name);
        if (tokens.revoke(agent.name())) {
            audit.add(caller, Action.TOKEN_REVOKED, agent.name().value(), "");
        }
    }

    private Agent owned(Caller caller, String name) {
        Agent agent = lookup.agentToChange(name);
        caller.requireOwner(agent, "issue or revoke its token");
        return agent;
    }

    private AgentView view(Caller caller, Agent agent, Team team) {
        boolean theirs = caller.actsFor(agent);
        boolean inDetail = theirs || caller.isOperator();
        return new AgentView(
                agent.name(),
                agent.role(),
                agent.abilities().posture(),
                agent.owner(),
                agent.attributes(),
                agent.addresses(),
                AgentView.runtimeOf(agent),
                agent.model() == null ? null : agent.model().name(),
                agent.endpoint() != null && caller.isOperator() ? AgentView.Remote.of(agent.endpoint()) : null,
                inDetail ? agent.persona() : null,
                inDetail ? agent.slackUser() : null,
                inDetail ? AbilitiesView.of(agent.abilities()) : null,
                ReadPolicy.channelsOf(caller, team, agent.name()).stream()
                        .map(Channel::id)
                        .toList(),
                theirs && tokens.isIssued(agent.name()),
                agent.templateKeys(),
                theirs ? traces.templateProblems(agent) : null,
                ChainView.of(agent, caller));
    }
}
