package dev.plenum.team;

import dev.plenum.chain.EvmAddress;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Role;
import dev.plenum.prompt.Persona;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An agent as it is stored: its model is a name, and its templates and documents are kept apart. */
record AgentDefinition(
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
    AgentDefinition {
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
        addresses = Collections.unmodifiableMap(new TreeMap<>(addresses));
    }

    static AgentDefinition blank(EnsName name, String owner) {
        return new AgentDefinition(
                name, Role.EXPERT, owner, Map.of(), Map.of(), null, null, null, null, Abilities.NONE, null);
    }

    boolean belongsTo(String user, Owners owners) {
        return EvmAddress.parse(owner)
                .map(wallet -> owners.holdsWalletOf(user, name, wallet))
                .orElse(owner.equals(user));
    }

    AgentDefinition ownedBy(String user) {
        return new AgentDefinition(
                name, role, user, attributes, addresses, model, endpoint, persona, slackUser, abilities, onChain);
    }

    AgentDefinition runningOn(@Nullable String newModel, @Nullable Endpoint newEndpoint) {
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

    AgentDefinition pairedWith(@Nullable String user) {
        return new AgentDefinition(
                name, role, owner, attributes, addresses, model, endpoint, persona, user, abilities, onChain);
    }

    AgentDefinition able(Abilities changed) {
        return new AgentDefinition(
                name, role, owner, attributes, addresses, model, endpoint, persona, slackUser, changed, onChain);
    }
}
