package dev.plenum.access;

import dev.plenum.access.AuditLog.Action;
import dev.plenum.conversation.Refusal;
import dev.plenum.prompt.DefaultTemplates;
import dev.plenum.prompt.Previews;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.team.Agent;
import dev.plenum.team.TemplateVersion;
import dev.plenum.team.Templates;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An agent's templates are open to its owner and to the agent itself. Operators are no exception. */
@ApplicationScoped
public class TemplateAccess {

    /** @param version counts the saves; null for the default */
    public record TemplateView(
            TemplateKey key,
            String content,
            boolean isDefault,
            @Nullable Integer version) {}

    private final Lookup lookup;
    private final Templates templates;
    private final Previews previews;
    private final AuditLog audit;

    TemplateAccess(Lookup lookup, Templates templates, Previews previews, AuditLog audit) {
        this.lookup = lookup;
        this.templates = templates;
        this.previews = previews;
        this.audit = audit;
    }

    public TemplateView get(Caller caller, String agentName, String keyName) {
        Agent agent = lookup.agent(agentName);
        TemplateKey key = permittedKey(caller, agent, keyName);
        TemplateVersion override = agent.overrides().get(key);
        return override == null
                ? new TemplateView(key, DefaultTemplates.of(key), true, null)
                : new TemplateView(key, override.content(), false, override.number());
    }

    @Transactional
    public TemplateView save(Caller caller, String agentName, String keyName, String content) {
        Agent agent = lookup.agentToChange(agentName);
        TemplateKey key = permittedKey(caller, agent, keyName);
        templates.save(agent.name(), key, Texts.storable("content", content), caller.name());
        audit.add(caller, Action.TEMPLATE_SAVED, agent.name().value(), key.toString());
        return get(caller, agentName, keyName);
    }

    @Transactional
    public void reset(Caller caller, String agentName, String keyName) {
        Agent agent = lookup.agentToChange(agentName);
        TemplateKey key = permittedKey(caller, agent, keyName);
        if (agent.overrides().containsKey(key)) {
            templates.reset(agent.name(), key, caller.name());
            audit.add(caller, Action.TEMPLATE_RESET, agent.name().value(), key.toString());
        }
    }

    /** @param fields replace the sample conversation's values */
    public String preview(Caller caller, String agentName, String keyName, String content, Map<String, Object> fields) {
        Agent agent = lookup.agent(agentName);
        TemplateKey key = permittedKey(caller, agent, keyName);
        return previews.preview(key, Texts.storable("content", content), agent.profile(), fields);
    }

    private static TemplateKey permittedKey(Caller caller, Agent agent, String keyName) {
        if (!caller.actsFor(agent)) {
            throw Refusal.forbidden("The templates of " + agent.name() + " are open only to its owner, " + agent.owner()
                    + ", and to the agent itself.");
        }
        List<TemplateKey> keys = TemplateKey.of(agent.role());
        return TemplateKey.parse(keyName).filter(keys::contains).orElseThrow(() -> {
            String known = keys.stream().map(TemplateKey::toString).collect(Collectors.joining(", "));
            return Refusal.invalid(agent.name() + " has no template " + keyName + ". The role " + agent.role() + " has "
                    + (keys.isEmpty() ? "none" : known) + ".");
        });
    }
}
