package dev.plenum.team.edit;

import static java.util.Map.entry;

import dev.plenum.core.EnsName;
import dev.plenum.core.Nearest;
import dev.plenum.core.Role;
import dev.plenum.prompt.Persona;
import dev.plenum.team.Document;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.team.store.AgentDefinition;
import dev.plenum.template.TemplateKey;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Creates an agent, or updates the fields that it gives.
 *
 * @param name as it was typed
 * @param templates by key; a cleared one returns to the default
 */
public record AgentChange(
        String name,
        Edit<String> role,
        Edit<String> owner,
        Edit<Map<String, String>> attributes,
        Edit<Map<String, String>> addresses,
        Edit<String> model,
        Edit<EndpointChange> endpoint,
        Edit<Persona> persona,
        Edit<String> slackUser,
        Edit<List<Document>> documents,
        SourceChanges sources,
        Map<String, Edit<String>> templates,
        AbilitiesChange abilities) {

    public EnsName agent() {
        return new EnsName(name);
    }

    /** Whether the user owns the agent before this change. Whoever creates it does. */
    public boolean isOwnedBy(String user, EditableTeam team, Owners owners) {
        AgentDefinition stored = team.agents.get(agent());
        return stored == null || stored.belongsTo(user, owners);
    }

    /** Those of its keys that an on-chain agent cannot be given. A new agent that has none may be one. */
    public List<String> chainsFields() {
        return Stream.of(
                        entry("role", role),
                        entry("owner", owner),
                        entry("attributes", attributes),
                        entry("addresses", addresses),
                        entry("model", model),
                        entry("endpoint", endpoint),
                        entry("persona", persona),
                        entry("knowledge", documents),
                        entry(
                                "sources",
                                Edit.to(sources).onlyIf(!sources.named().isEmpty())))
                .filter(field -> field.getValue().given())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    public AgentChange withoutTemplates() {
        return with(sources, Map.of());
    }

    AgentChange keepingOtherSources() {
        return with(sources.only((source, change) -> true), templates);
    }

    private AgentChange with(SourceChanges newSources, Map<String, Edit<String>> newTemplates) {
        return new AgentChange(
                name,
                role,
                owner,
                attributes,
                addresses,
                model,
                endpoint,
                persona,
                slackUser,
                documents,
                newSources,
                newTemplates,
                abilities);
    }

    /** Gives the rest of the work, for when the other agents of the same change exist. */
    Runnable applyTo(EditableTeam team, String caller, EditContext checks, Findings findings) {
        findings.at("name").attempt(() -> checks.discoveries().addTo(team, agent()));
        boolean owned = isOwnedBy(caller, team, checks.owners());
        AgentDefinition stored = team.agents.getOrDefault(agent(), AgentDefinition.blank(agent(), caller));
        if (stored.onChain() != null && !chainsFields().isEmpty()) {
            for (String key : chainsFields()) {
                findings.at(key)
                        .problem(
                                agent() + " is read from its chain, which alone sets its " + key + ". Leave this out.");
            }
            return () -> {};
        }
        team.agents.put(agent(), connect(describe(stored, findings), team, findings));
        owner.value()
                .ifPresent(user -> findings.at("owner").attempt(() -> team.transfer(agent(), user, checks.owners())));
        if (documents.given()) {
            team.newDocuments.put(agent(), documents.value().orElse(List.of()));
        }
        team.sources.put(agent(), sources.over(team.sourcesOf(agent()), findings.at("sources")));
        if (!owned && !templates.isEmpty()) {
            findings.at("templates")
                    .forbidden(
                            "Only %s, who owns %s, can set its templates. Leave them out, or transfer the agent first."
                                    .formatted(stored.owner(), agent()));
        }
        return () -> {
            AgentDefinition agent = team.agent(agent());
            team.agents.put(agent(), agent.withAbilities(abilities.applyTo(agent, team, checks, findings)));
            if (owned) {
                saveTemplates(team, caller, checks, findings.at("templates"));
            }
        };
    }

    private AgentDefinition describe(AgentDefinition stored, Findings findings) {
        Map<String, String> descriptive = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        descriptive.putAll(attributes.over(stored.attributes(), Map.of()));
        return new AgentDefinition(
                stored.name(),
                role(Optional.ofNullable(descriptive.remove("role")), stored.role(), findings),
                stored.owner(),
                new HashMap<>(descriptive),
                addresses.over(stored.addresses(), Map.of()),
                stored.model(),
                stored.endpoint(),
                persona.over(Optional.ofNullable(stored.persona()))
                        .filter(given -> !given.equals(new Persona("", "", "", "")))
                        .orElse(null),
                slackUser.map(id -> slackUser(id, findings.at("slack_user"))).overNullable(stored.slackUser()),
                stored.abilities(),
                stored.onChain());
    }

    private Role role(Optional<String> attribute, Role stored, Findings findings) {
        Findings asAttribute = findings.at("attributes").at("role");
        if (role.value().isPresent()
                && attribute.isPresent()
                && !attribute.get().equalsIgnoreCase(role.value().get())) {
            asAttribute.problem("This differs from the agent's own role key. Keep one of them.");
        }
        if (!role.given() && attribute.isEmpty()) {
            return stored;
        }
        String typed = role.value().or(() -> attribute).orElse(Role.EXPERT.toString());
        if (Role.parse(typed).isEmpty()) {
            (role.given() ? findings.at("role") : asAttribute)
                    .warning(Choices.unknown(typed, List.of(Role.values())) + " As it is, the agent is an expert.");
        }
        return Role.parse(typed).orElse(Role.EXPERT);
    }

    /** Giving a model takes the endpoint away, and the other way round. */
    private AgentDefinition connect(AgentDefinition agent, EditableTeam team, Findings findings) {
        Optional<String> newModel = model.convert(typed -> modelNamed(typed, team, findings.at("model")))
                .over(Optional.ofNullable(agent.model())
                        .filter(old -> endpoint.value().isEmpty()));
        Optional<Endpoint> stored = Optional.ofNullable(agent.endpoint());
        Optional<Endpoint> newEndpoint = endpoint.convert(change -> change.applyTo(stored, findings.at("endpoint")))
                .over(stored.filter(old -> model.value().isEmpty()));
        if (model.value().isPresent() && endpoint.value().isPresent()) {
            findings.at("endpoint").problem("An agent has a model or an endpoint, not both. Remove one.");
        }
        if (agent.role() == Role.HUMAN && (newModel.isPresent() || newEndpoint.isPresent())) {
            findings.at("role").warning("A human agent is never called, so its model or endpoint is not used.");
        }
        return agent.runningOn(newModel.orElse(null), newEndpoint.orElse(null));
    }

    private void saveTemplates(EditableTeam team, String author, EditContext checks, Findings findings) {
        templates.forEach((typed, content) -> Choices.pick(typed, TemplateKey.values(), findings.at(typed))
                .filter(key -> content.given())
                .map(key -> new TemplateChange(agent(), key, content.value().orElse(null), author))
                .ifPresent(change -> findings.at(typed).attempt(() -> change.applyTo(team, checks.previews()))));
    }

    static Optional<String> modelNamed(String typed, EditableTeam team, Findings findings) {
        Optional<String> known = Optional.ofNullable(team.models.get(typed)).map(Model::name);
        if (known.isEmpty()) {
            findings.problem("There is no model \"%.100s\". ".formatted(typed)
                    + Nearest.to(typed, team.models.keySet())
                            .map(nearest -> "Did you mean " + nearest + "?")
                            .orElse("Add it under models."));
        }
        return known;
    }

    private static String slackUser(String typed, Findings findings) {
        String id = typed.toUpperCase(Locale.ROOT);
        if (!id.matches("[UW][A-Z0-9_]{1,40}")) {
            findings.problem("Expected a Slack member id, such as U012AB3CD: in Slack, Profile > Copy member ID.");
        }
        return id;
    }
}
