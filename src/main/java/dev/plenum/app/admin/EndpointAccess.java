package dev.plenum.app.admin;

import dev.plenum.app.AgentLookup;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.identity.Caller;
import dev.plenum.runtime.Probes;
import dev.plenum.runtime.Runtimes;
import dev.plenum.team.Agent;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** Trying remote agents and MCP servers, whose addresses and keys are for operators alone. */
@ApplicationScoped
public class EndpointAccess {
    private final AgentLookup lookup;
    private final Probes probes;
    private final TeamDirectory directory;
    private final Runtimes runtimes;

    EndpointAccess(AgentLookup lookup, Probes probes, TeamDirectory directory, Runtimes runtimes) {
        this.directory = directory;
        this.runtimes = runtimes;
        this.lookup = lookup;
        this.probes = probes;
    }

    public Probes.Result test(Caller caller, String name) {
        caller.requireOperator("test an agent's endpoint");
        Agent agent = lookup.agent(name);
        if (agent.endpoint() == null || agent.role() == Role.HUMAN) {
            throw Refusal.invalid(agent.name() + " is not a remote agent. If it has a model, test that.");
        }
        return probes.of(agent);
    }

    public List<SlackLink.Finding> testMcpServers(Caller caller) {
        caller.requireOperator("test an MCP server");
        return runtimes.toolbox().check(directory.current().toolSources().values()).stream()
                .map(check -> new SlackLink.Finding("MCP server " + check.server(), check.works(), check.detail()))
                .toList();
    }
}
