package dev.plenum.team.store;

import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Role;
import dev.plenum.prompt.Persona;
import dev.plenum.team.Abilities;
import dev.plenum.team.Endpoint;
import dev.plenum.team.OnChain;
import dev.plenum.team.edit.Owners;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An agent as it is stored: its model is a name, and its templates and documents are kept apart. */
public record AgentDefinition(
        EnsName name,
        Role role,
        String owner,
        Map<String, String> attributes,
        Map<String, String> addresses,
        @Nullable String model,
        @Nullable Endpoint endpoint,
        @Nullable Persona persona,
        @Nullable String slackUser,
        Abilities abilities,
        @Nullable OnChain onChain) {

    // Sorted, so that a prompt which lists them has the same bytes on every node.
    public AgentDefinition {
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
        addresses = Collections.unmodifiableMap(new TreeMap<>(addresses));
    }

    public static AgentDefinition blank(EnsName name, String owner) {
        return new AgentDefinition(
                name, Role.EXPERT, owner, Map.of(), Map.of(), null, null, null, null, Abilities.NONE, null);
    }

    public boolean belongsTo(String user, Owners owners) {
        return EvmAddress.parse(owner)
                .map(wallet -> owners.holdsWalletOf(user, name, wallet))
                .orElse(owner.equals(user));
    }

    /** As its own, or for a stage. */
    public boolean usesModel(String modelName) {
        return modelName.equals(model) || abilities.answering().models().containsValue(modelName);
    }

    public AgentDefinition ownedBy(String user) {
        return new AgentDefinition(
                name, role, user, attributes, addresses, model, endpoint, persona, slackUser, abilities, onChain);
    }

    public AgentDefinition describedBy(Map<String, String> changed) {
        return new AgentDefinition(
                name, role, owner, changed, addresses, model, endpoint, persona, slackUser, abilities, onChain);
    }

    public AgentDefinition runningOn(@Nullable String newModel, @Nullable Endpoint newEndpoint) {
        return new AgentDefinition(
                name,
                role,
                owner,
                attributes,
                addresses,
                newModel,
                newEndpoint,
                persona,
                slackUser,
                abilities,
                onChain);
    }

    public AgentDefinition pairedWith(@Nullable String user) {
        return new AgentDefinition(
                name, role, owner, attributes, addresses, model, endpoint, persona, user, abilities, onChain);
    }

    public AgentDefinition withAbilities(Abilities changed) {
        return new AgentDefinition(
                name, role, owner, attributes, addresses, model, endpoint, persona, slackUser, changed, onChain);
    }
}
