package dev.plenum.team.edit;

import dev.plenum.core.EnsName;
import dev.plenum.core.Nearest;
import dev.plenum.core.Posture;
import dev.plenum.core.Role;
import dev.plenum.team.Abilities;
import dev.plenum.team.Abilities.Grant;
import dev.plenum.team.Answering;
import dev.plenum.team.Model;
import dev.plenum.team.RequesterLists;
import dev.plenum.team.ToolSource;
import dev.plenum.team.file.EntryFields;
import dev.plenum.team.file.FileEnvironment;
import dev.plenum.team.file.yaml.YamlValue;
import dev.plenum.team.store.AgentDefinition;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Updates those of an agent's abilities that it gives. */
public record AbilitiesChange(
        Edit<List<Grant>> tools,
        Edit<List<Grant>> optionalTools,
        Edit<List<String>> approvers,
        Edit<List<String>> delegates,
        Edit<String> memory,
        Edit<String> answering,
        Edit<Map<String, String>> stageModels,
        Edit<String> posture,
        Edit<List<String>> requesters) {

    public static final String KEYS =
            "tools optional_tools approvers delegates_to memory answering stage_models posture requesters";
    public static final String MENTIONED = "mentioned";
    public static final AbilitiesChange NONE = new AbilitiesChange(
            Edit.keep(),
            Edit.keep(),
            Edit.keep(),
            Edit.keep(),
            Edit.keep(),
            Edit.keep(),
            Edit.keep(),
            Edit.keep(),
            Edit.keep());

    public static AbilitiesChange read(EntryFields agent) {
        return new AbilitiesChange(
                agent.each("tools", AbilitiesChange::grant),
                agent.each("optional_tools", AbilitiesChange::grant),
                agent.list("approvers"),
                agent.list("delegates_to"),
                agent.text("memory"),
                agent.text("answering"),
                agent.map("stage_models", YamlValue::text),
                agent.text("posture"),
                agent.list("requesters"));
    }

    private static Optional<Grant> grant(YamlValue item) {
        if (!item.hasKeys()) {
            return item.text().map(name -> new Grant(name, false));
        }
        EntryFields fields = new EntryFields(item, FileEnvironment.NONE, "name approval requesters");
        if (fields.value("name").isEmpty()) {
            item.reject("This tool needs the key \"name\".");
        }
        boolean waived =
                fields.text("approval").value().filter("none"::equalsIgnoreCase).isPresent();
        return fields.text("name")
                .value()
                .map(name -> new Grant(
                        name,
                        fields.approval(),
                        waived ? Grant.Destructive.RUNS : Grant.Destructive.WAITS,
                        fields.list("requesters").over(List.of(), List.of())));
    }

    /** A team file is applied again and again, and that does not make its entries new. */
    private static List<Grant> over(Edit<List<Grant>> edit, List<Grant> before, Abilities stored) {
        return edit.over(before, List.of()).stream()
                .map(grant -> grant.approvalWord() == null
                                && stored.grants().stream()
                                        .anyMatch(old -> old.name().equals(grant.name())
                                                && !old.approval()
                                                && old.destructive() == Grant.Destructive.UNCHECKED)
                        ? new Grant(grant.name(), false, Grant.Destructive.UNCHECKED, grant.requesters())
                        : grant)
                .toList();
    }

    /** Once every agent of the change is in the team, so that one can delegate to another that comes later. */
    Abilities applyTo(AgentDefinition agent, EditableTeam team, EditContext checks, Findings findings) {
        Abilities stored = agent.abilities();
        tools.value().ifPresent(grants -> check(grants, team, findings.at("tools")));
        optionalTools.value().ifPresent(grants -> check(grants, team, findings.at("optional_tools")));
        approvers.value().orElse(List.of()).stream()
                .filter(user ->
                        !stored.approvers().contains(user) && !checks.owners().exists(user))
                .forEach(user -> findings.at("approvers")
                        .problem("There is no user \"%.80s\". Add the user first.".formatted(user)));
        Edit<Boolean> mentioned = delegates.map(AbilitiesChange::isMentioned);
        Edit<List<EnsName>> named = delegates.map(
                names -> isMentioned(names) ? List.of() : agents(names, agent, team, findings.at("delegates_to")));
        Edit<String> postureName =
                posture.map(text -> text.replaceAll("['\u2019]", "").replaceAll("[ -]", "_"));
        Abilities changed = new Abilities(
                over(tools, stored.tools(), stored),
                over(optionalTools, stored.optionalTools(), stored),
                approvers.over(stored.approvers(), List.of()),
                named.over(stored.delegates(), List.of()),
                mentioned.over(stored.delegatesToMentioned(), false),
                Choices.pick(memory, Abilities.Memory.values(), findings.at("memory"))
                        .over(stored.memory(), Abilities.Memory.CHANNEL),
                new Answering(
                        Choices.pick(answering, Answering.Mode.values(), findings.at("answering"))
                                .over(stored.answering().mode(), Answering.Mode.AUTO),
                        stageModels
                                .map(given -> models(given, team, findings.at("stage_models")))
                                .over(stored.answering().models(), Map.of())),
                Choices.pick(postureName, Posture.values(), findings.at("posture"))
                        .overNullable(stored.posture()),
                requesters.over(stored.requesters(), List.of()));
        List<String> listed = RequesterLists.entriesOf(stored).toList();
        RequesterChecks.check(changed.requesters(), listed, checks.owners(), findings.at("requesters"));
        for (Grant grant : changed.tools()) {
            RequesterChecks.check(grant.requesters(), listed, checks.owners(), findings.at("tools"));
        }
        for (Grant grant : changed.optionalTools()) {
            RequesterChecks.check(grant.requesters(), listed, checks.owners(), findings.at("optional_tools"));
        }
        if (agent.model() == null
                && !changed.equals(stored)
                && (!changed.tools().isEmpty() || changed.hasSubAgents())) {
            findings.warning("Only an agent that runs on a model uses tools and sub-agents.");
        }
        if (answering.value().isPresent()
                && changed.answering().mode() == Answering.Mode.AUTO
                && changed.answering().hasStageModels()) {
            findings.at("answering")
                    .warning(
                            "An agent with stage models always goes through the stages. Remove them to have it try one call first.");
        }
        return changed;
    }

    private static Map<Answering.Stage, String> models(
            Map<String, String> given, EditableTeam team, Findings findings) {
        Map<Answering.Stage, String> models = new EnumMap<>(Answering.Stage.class);
        given.forEach((stage, model) -> Choices.pick(stage, Answering.Stage.values(), findings.at(stage))
                .ifPresent(known -> AgentChange.modelNamed(model, team, findings.at(stage))
                        .ifPresent(name -> models.put(known, name))));
        if (Optional.ofNullable(models.get(Answering.Stage.EMBEDDINGS))
                .map(team.models::get)
                .filter(model -> model.provider() == Model.Provider.ANTHROPIC)
                .isPresent()) {
            findings.at("embeddings")
                    .problem("Anthropic has no embeddings. Name another provider's model, or leave this out.");
        }
        return models;
    }

    private static void check(List<Grant> grants, EditableTeam team, Findings findings) {
        for (Grant grant : grants) {
            if (!team.toolSources.containsKey(grant.source()) && !grant.name().equals(ToolSource.CHANNEL_HISTORY)) {
                findings.at(grant.name())
                        .problem("There is no MCP server or function tool \"%.80s\". ".formatted(grant.source())
                                + Nearest.to(grant.source(), team.toolSources.keySet())
                                        .map(nearest -> "Did you mean " + nearest + "?")
                                        .orElse("Add it under mcp_servers or function_tools."));
            }
        }
    }

    private static boolean isMentioned(List<String> names) {
        return names.size() == 1 && names.get(0).equalsIgnoreCase(MENTIONED);
    }

    private static List<EnsName> agents(
            List<String> names, AgentDefinition agent, EditableTeam team, Findings findings) {
        Set<EnsName> found = new LinkedHashSet<>();
        for (String typed : names) {
            Optional<AgentDefinition> other = EnsName.parse(typed).map(team.agents::get);
            if (other.isEmpty()) {
                findings.at(typed).problem(team.noSuchAgent(typed));
            } else if (other.get().role() == Role.HUMAN || other.get().name().equals(agent.name())) {
                findings.at(typed).problem("An agent cannot delegate to itself or to a human agent.");
            } else {
                found.add(other.get().name());
            }
        }
        return List.copyOf(found);
    }
}
