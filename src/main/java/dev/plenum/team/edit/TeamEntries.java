package dev.plenum.team.edit;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.Model;
import dev.plenum.team.ToolSource;
import dev.plenum.team.ToolSourceRemoved;
import dev.plenum.team.file.TeamFile;
import dev.plenum.team.settings.SettingValues;
import dev.plenum.team.store.AgentDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Changes one model, agent or channel. Its fields are those of the team file and pass through the same reader, so the
 * two ways cannot drift apart. Each change returns its warnings. The caller checks rights.
 */
@ApplicationScoped
public class TeamEntries {
    private final TeamEditor editor;
    private final EditContext checks;
    private final Event<ToolSourceRemoved> sourceRemoved;

    TeamEntries(TeamEditor editor, EditContext checks, Event<ToolSourceRemoved> sourceRemoved) {
        this.editor = editor;
        this.checks = checks;
        this.sourceRemoved = sourceRemoved;
    }

    public List<String> saveModel(String name, Map<String, @Nullable Object> fields, String caller) {
        return save(Map.of("models", Map.of(name, fields)), caller);
    }

    /** The model that saving these fields would give. As then, stored secrets follow it to no other address. */
    public Model previewModel(Optional<Model> stored, Map<String, @Nullable Object> fields, String caller) {
        String name = stored.map(Model::name).orElse("new");
        EditableTeam team = new EditableTeam(SettingValues.NONE);
        stored.ifPresent(model -> team.models.put(name, model));
        TeamFile file = TeamFile.ofFields(Map.of("models", Map.of(name, fields)), checks.limits());
        file.apply(file.change(), team, caller, checks);
        return Objects.requireNonNull(team.models.get(name));
    }

    public List<String> addToolSource(
            String name, boolean function, Map<String, @Nullable Object> fields, String caller) {
        return save(Map.of(function ? "function_tools" : "mcp_servers", Map.of(name, fields)), caller);
    }

    /** An entry of a file replaces these keys, so those that the fields leave out are given as stored. */
    public List<String> changeToolSource(ToolSource stored, Map<String, @Nullable Object> fields, String caller) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>();
        entry.put("url", Objects.requireNonNull(stored.url()).toString());
        if (stored.approval()) {
            entry.put("approval", "required");
        }
        if (stored.function() != null) {
            entry.put("description", stored.function().description());
            entry.put("parameters", stored.function().parameters());
        }
        entry.putAll(fields);
        return addToolSource(stored.name(), stored.function() != null, entry, caller);
    }

    public List<String> saveAgent(String name, Map<String, @Nullable Object> fields, String caller) {
        return save(Map.of("agents", List.of(with(fields, "name", name))), caller);
    }

    public List<String> saveChannel(ChannelId id, Map<String, @Nullable Object> fields, String caller) {
        return save(Map.of("channels", List.of(with(fields, "id", id.value()))), caller);
    }

    /** The agent's other sources stay. */
    public List<String> saveSource(EnsName agent, String name, Map<String, @Nullable Object> fields, String caller) {
        TeamFile file = TeamFile.ofFields(
                Map.of("agents", List.of(Map.of("name", agent.value(), "sources", Map.of(name, fields)))),
                checks.limits());
        editor.edit(team ->
                file.apply(file.change().withEachAgent(AgentChange::keepingOtherSources), team, caller, checks));
        return file.warnings();
    }

    /** Its documents go with it. */
    public void removeSource(EnsName agent, String name) {
        editor.edit(team -> {
            Map<String, DocumentSource> rest = new TreeMap<>(team.sourcesOf(agent));
            rest.remove(name);
            team.sources.put(agent, rest);
        });
    }

    public void transfer(EnsName agent, String owner) {
        editor.edit(team -> team.transfer(agent, owner, checks.owners()));
    }

    /** @param slackUser null unpairs */
    public void pair(EnsName agent, @Nullable String slackUser) {
        editor.edit(team -> team.agents.put(agent, team.agent(agent).pairedWith(slackUser)));
    }

    public void removeModel(String name) {
        editor.edit(team -> {
            requireUnused(team, name, agent -> agent.usesModel(name), "Move them off it first.");
            team.models.remove(name);
        });
    }

    /** Its templates and documents go with it. What it said stays. */
    public void removeAgent(EnsName name) {
        editor.edit(team -> {
            team.agents.remove(name);
            team.agents.replaceAll(
                    (other, agent) -> agent.withAbilities(agent.abilities().without(name)));
            team.channels.replaceAll((id, channel) -> channel.without(name));
            team.removedChannels.replaceAll((id, channel) -> channel.without(name));
        });
    }

    public void removeToolSource(String name) {
        editor.edit(team -> {
            requireUnused(team, name, agent -> agent.abilities().uses(name), "Take it out of their tools first.");
            team.toolSources.remove(name);
            sourceRemoved.fire(new ToolSourceRemoved(name));
        });
    }

    public void removeChannel(ChannelId id) {
        editor.edit(team -> team.removedChannels.put(id, Objects.requireNonNull(team.channels.remove(id))));
    }

    private static void requireUnused(EditableTeam team, String name, Predicate<AgentDefinition> uses, String fix) {
        List<EnsName> users = team.agents.values().stream()
                .filter(uses)
                .map(AgentDefinition::name)
                .toList();
        if (!users.isEmpty()) {
            throw Refusal.conflict(name + " is still used by " + Choices.list(users) + ". " + fix);
        }
    }

    private List<String> save(Map<String, Object> document, String caller) {
        TeamFile file = TeamFile.ofFields(document, checks.limits());
        editor.edit(team -> file.apply(file.change(), team, caller, checks));
        return file.warnings();
    }

    private static Map<String, @Nullable Object> with(Map<String, @Nullable Object> fields, String key, String value) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>(fields);
        entry.put(key, value);
        return entry;
    }
}
