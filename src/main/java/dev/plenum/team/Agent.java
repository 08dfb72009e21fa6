package dev.plenum.team;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Role;
import dev.plenum.prompt.Profile;
import dev.plenum.prompt.TemplateKey;
import java.util.Map;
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
        Map<TemplateKey, TemplateVersion> overrides) {

    public Profile profile() {
        return new Profile(name, role, owner, addresses, attributes);
    }
}
