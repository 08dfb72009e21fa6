package dev.plenum.access;

import dev.plenum.conversation.Refusal;
import dev.plenum.conversation.Role;
import dev.plenum.runtime.Probes;
import dev.plenum.team.Agent;
import jakarta.enterprise.context.ApplicationScoped;

/** Trying remote agents, whose addresses and keys are for operators alone. */
@ApplicationScoped
public class EndpointAccess {
    private final Lookup lookup;
    private final Probes probes;

    EndpointAccess(Lookup lookup, Probes probes) {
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
}
