package dev.plenum.team;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Role;
import dev.plenum.prompt.DefaultTemplates;
import dev.plenum.prompt.Persona;
import dev.plenum.prompt.Profile;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.prompt.TemplateKey.Feature;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent as it stands now. With a model it is hosted, with an endpoint remote, and with neither it answers offline.
 *
 * @param attributes descriptive, such as {@code expertise}; without {@code role}, which templates add
 * @param overrides the current version of each template that its owner replaced
 */
public record Agent(
        EnsName name,
        Role role,
        String owner,
        Map<String, String> attributes,
        Map<String, String> addresses,
        @Nullable Model model,
        @Nullable Endpoint endpoint,
        @Nullable Persona persona,
        @Nullable String slackUser,
        Map<TemplateKey, TemplateVersion> overrides,
        Abilities abilities,
        boolean hasDocuments) {

    static List<TemplateKey> templateKeys(
            Role role, boolean hosted, boolean hasDocuments, @Nullable Persona persona, Abilities abilities) {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        if (hosted) {
            features.add(Feature.HOSTED);
        }
        if (hasDocuments && role.wakesByName()) {
            features.add(Feature.DOCUMENTS);
        }
        if (persona != null) {
            features.add(Feature.PERSONA);
        }
        if (abilities.hasSubAgents()) {
            features.add(Feature.DELEGATION);
        }
        return TemplateKey.of(role, features);
    }

    /** Those of its role, and of the features that it has on. */
    public List<TemplateKey> templateKeys() {
        return templateKeys(role, model != null, hasDocuments, persona, abilities);
    }

    /** Whether a model answers for it from its documents. */
    public boolean isGrounded() {
        return hasDocuments && model != null && role.wakesByName();
    }

    /** Its own, else the default. */
    public String template(TemplateKey key) {
        TemplateVersion override = overrides.get(key);
        return override == null ? DefaultTemplates.of(key) : override.content();
    }

    public Profile profile() {
        return new Profile(name, role, owner, addresses, attributes);
    }
}
