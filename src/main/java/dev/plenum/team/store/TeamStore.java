package dev.plenum.team.store;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.team.AgentsCreated;
import dev.plenum.team.Document;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.TemplateChange;
import dev.plenum.team.settings.Settings;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Reads the team from the database, and writes what differs. It leaves no row that can change in the session, where a
 * later read in the same transaction would find it stale.
 */
@ApplicationScoped
public class TeamStore {
    private final ModelRow.Repository models = new ModelRow.Repository();
    private final ToolSourceRow.Repository toolSources = new ToolSourceRow.Repository();
    private final AgentRow.Repository agents = new AgentRow.Repository();
    private final ChannelRow.Repository channels = new ChannelRow.Repository();
    private final MarkRow.Repository marks = new MarkRow.Repository();
    private final TemplateRow.Repository templates;
    private final DocumentStore documents;
    private final SourceStore sources;
    private final Confirmations confirmations;
    private final Settings settings;
    private final Vault vault;
    private final Clock clock;
    private final Event<AgentsCreated> created;

    TeamStore(
            TemplateRow.Repository templates,
            DocumentStore documents,
            SourceStore sources,
            Confirmations confirmations,
            Settings settings,
            Vault vault,
            Clock clock,
            Event<AgentsCreated> created) {
        this.templates = templates;
        this.documents = documents;
        this.sources = sources;
        this.confirmations = confirmations;
        this.settings = settings;
        this.vault = vault;
        this.clock = clock;
        this.created = created;
    }

    public EditableTeam load() {
        EditableTeam team = new EditableTeam(settings.inForce());
        read(models).forEach(row -> team.models.put(row.name, row.open(vault)));
        read(toolSources).forEach(row -> team.toolSources.put(row.name, row.open(vault)));
        read(agents).forEach(row -> team.agents.put(new EnsName(row.name), row.open(vault)));
        read(channels)
                .forEach(row -> (row.removed ? team.removedChannels : team.channels)
                        .put(new ChannelId(row.id), row.definition()));
        read(marks).forEach(row -> team.marks.put(row.name, row.digest));
        team.withDocuments.addAll(documents.agentsWithAny());
        team.sources.putAll(sources.all());
        team.storedOverrides.putAll(templates.current());
        return team;
    }

    /** Marks alone change without raising the revision. */
    EditableTeam withCurrentMarks(EditableTeam known) {
        EditableTeam team = known.copy();
        team.marks.clear();
        read(marks).forEach(row -> team.marks.put(row.name, row.digest));
        return team;
    }

    /** Returns whether the team changed. */
    public boolean save(EditableTeam before, EditableTeam after) {
        write(marks, before.marks, after.marks, MarkRow::new);
        write(models, before.models, after.models, (name, model) -> new ModelRow(model, vault));
        write(toolSources, before.toolSources, after.toolSources, (name, source) -> new ToolSourceRow(source, vault));
        write(agents, before.agents, after.agents, (name, agent) -> new AgentRow(agent, vault));
        write(channels, before.channels, after.channels, (id, channel) -> new ChannelRow(channel, false));
        write(channels, before.removedChannels, after.removedChannels, (id, channel) -> new ChannelRow(channel, true));
        keysOnlyIn(before.toolSources, after.toolSources).forEach(name -> toolSources.delete("name", name));
        keysOnlyIn(before.agents, after.agents).forEach(name -> agents.delete("name", name.value()));
        keysOnlyIn(before.models, after.models).forEach(name -> models.delete("name", name));
        after.newConfirmations.forEach(confirmations::advance);
        List<EnsName> added = keysOnlyIn(after.agents, before.agents);
        if (!added.isEmpty()) {
            created.fire(new AgentsCreated(added));
        }

        boolean changed = !before.models.equals(after.models)
                || !before.toolSources.equals(after.toolSources)
                || !before.agents.equals(after.agents)
                || !before.channels.equals(after.channels)
                || !before.removedChannels.equals(after.removedChannels);
        for (EnsName agent : after.agents.keySet()) {
            changed |= sources.save(agent, before.sourcesOf(agent), after.sourcesOf(agent));
        }
        for (TemplateChange template : after.newTemplates) {
            changed |= templates.append(template, clock.instant());
        }
        for (Map.Entry<EnsName, List<Document>> known : after.newDocuments.entrySet()) {
            changed |= documents.replace(known.getKey(), known.getValue());
        }
        return changed;
    }

    private static <K> List<K> keysOnlyIn(Map<K, ?> map, Map<K, ?> other) {
        return map.keySet().stream().filter(key -> !other.containsKey(key)).toList();
    }

    private static <R> List<R> read(PanacheRepositoryBase<R, String> table) {
        List<R> rows = table.listAll();
        rows.forEach(table.getEntityManager()::detach);
        return rows;
    }

    private static <K, V, R> void write(
            PanacheRepositoryBase<R, String> table, Map<K, V> before, Map<K, V> after, BiFunction<K, V, R> toRow) {
        List<R> rows = after.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(before.get(entry.getKey())))
                .map(entry -> table.getEntityManager().merge(toRow.apply(entry.getKey(), entry.getValue())))
                .toList();
        table.flush();
        rows.forEach(table.getEntityManager()::detach);
    }
}
