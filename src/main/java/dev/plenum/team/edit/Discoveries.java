package dev.plenum.team.edit;

import dev.plenum.core.EnsName;
import dev.plenum.team.store.AgentDefinition;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the chain said of the agents that a change is about to add. It is read first, so that no lock waits for it.
 *
 * @param results each gives the agent, or throws why there is none
 */
public record Discoveries(Map<EnsName, Supplier<Discoveries.Found>> results) {
    public static final Discoveries NONE = new Discoveries(Map.of());

    public record Found(AgentDefinition agent, Instant readAt) {}

    public Set<EnsName> names() {
        return results.keySet();
    }

    /** Does nothing if the name was not looked up, or the team has it by now. */
    public void addTo(EditableTeam team, EnsName name) {
        Supplier<Found> result = results.get(name);
        if (result != null && !team.agents.containsKey(name)) {
            Found found = result.get();
            team.agents.put(name, found.agent());
            team.newConfirmations.put(name, found.readAt());
        }
    }
}
