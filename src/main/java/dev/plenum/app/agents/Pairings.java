package dev.plenum.app.agents;

import dev.plenum.app.AgentLookup;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import dev.plenum.identity.OutsideIdentity;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import dev.plenum.team.edit.TeamEntries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which person in Slack a human agent stands for. */
@ApplicationScoped
@Transactional
public class Pairings {
    private final AgentLookup lookup;
    private final TeamEntries entries;
    private final OutsideIdentities identities;
    private final AuditLog audit;

    Pairings(AgentLookup lookup, TeamEntries entries, OutsideIdentities identities, AuditLog audit) {
        this.lookup = lookup;
        this.entries = entries;
        this.identities = identities;
        this.audit = audit;
    }

    /** For the owner alone, since the person then writes under the agent's name. */
    public EnsName pair(Caller caller, String name, String account) {
        Agent agent = human(name);
        caller.requireOwner(agent, "pair it");
        if (identities.isDisabled(OutsideIdentity.inSlack(account))) {
            throw Refusal.invalid("That person's user is disabled. Ask an operator to enable it.");
        }
        if (!account.equals(agent.slackUser())) {
            entries.pair(agent.name(), account);
            audit.add(caller, AuditLog.Action.AGENT_CHANGED, agent.name().value(), "paired with " + account);
        }
        return agent.name();
    }

    /** Gives the agent, unless it was not paired. */
    public List<EnsName> unpair(Caller caller, String name) {
        return unpair(caller, Stream.of(human(name)));
    }

    /** Gives the agents that stood for the account. */
    public List<EnsName> unpairPerson(Caller caller, String account) {
        return unpair(
                caller,
                lookup.teamToChange().agents().values().stream().filter(agent -> account.equals(agent.slackUser())));
    }

    private List<EnsName> unpair(Caller caller, Stream<Agent> agents) {
        Set<String> own = identities.authorIdsOf(caller);
        List<Agent> paired = agents.filter(agent -> agent.slackUser() != null).toList();
        for (Agent agent : paired) {
            if (!caller.isOperator()
                    && !caller.owns(agent)
                    && !own.contains(Caller.SlackPerson.PREFIX + agent.slackUser())) {
                caller.requireConfirmed(agent);
                throw Refusal.forbidden("Only its person, its owner or an operator can unpair " + agent.name() + ".");
            }
            entries.pair(agent.name(), null);
            audit.add(caller, AuditLog.Action.AGENT_CHANGED, agent.name().value(), "unpaired");
        }
        return paired.stream().map(Agent::name).toList();
    }

    private Agent human(String name) {
        Team team = lookup.teamToChange();
        Agent agent = AgentLookup.in(team, name, AgentLookup.namesIn(team, each -> each.role() == Role.HUMAN));
        if (agent.role() != Role.HUMAN) {
            throw Refusal.invalid(
                    "Only a human agent can be paired, and " + agent.name() + " has the role " + agent.role() + ".");
        }
        return agent;
    }
}
