package dev.plenum.team;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Refusal;
import jakarta.enterprise.context.ApplicationScoped;

/** Changes to one agent. The caller checks rights. */
@ApplicationScoped
public class Agents {
    private final Editor editor;
    private final Checks checks;

    Agents(Editor editor, Checks checks) {
        this.editor = editor;
        this.checks = checks;
    }

    public void transfer(EnsName agent, String owner) {
        editor.edit(team -> transfer(team, agent, owner, checks.owners()));
    }

    static void transfer(Draft team, EnsName name, String owner, Owners owners) {
        AgentDefinition agent = team.agent(name);
        if (agent.onChain() != null) {
            throw Refusal.invalid(
                    name
                            + " belongs to whoever holds its token. Transfer that on chain, and Plenum follows within 2 minutes.");
        }
        if (!owner.equals(agent.owner()) && !owners.exists(owner)) {
            throw Refusal.invalid(
                    "There is no user \"%.80s\". Add the user first, with POST /api/v1/users.".formatted(owner));
        }
        team.agents.put(name, agent.ownedBy(owner));
    }
}
