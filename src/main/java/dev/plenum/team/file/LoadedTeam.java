package dev.plenum.team.file;

import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Previews;
import dev.plenum.team.Document;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.Model;
import dev.plenum.team.Team;
import dev.plenum.team.TemplateVersion;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.TeamBeans;
import dev.plenum.team.edit.TemplateChange;
import dev.plenum.team.example.FoundModel;
import dev.plenum.team.example.ModelFinder;
import dev.plenum.team.example.Vendor;
import dev.plenum.team.settings.Configured;
import dev.plenum.team.settings.Limits;
import dev.plenum.template.Renderer;
import io.smallrye.config.SmallRyeConfig;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A team file as it would stand in an empty database, held in memory. A bad file is refused as {@code check} words it. */
public final class LoadedTeam {
    private final EditableTeam editable;
    private final Limits limits;
    private final Assembler assembler;
    private final Team team;

    private LoadedTeam(EditableTeam editable, Limits limits, Assembler assembler) {
        this.editable = editable;
        this.limits = limits;
        this.assembler = assembler;
        this.team = editable.resolve(0);
    }

    public static LoadedTeam of(Path file, Map<String, String> environment) {
        return read(file, environment, Optional.empty());
    }

    /** A running service's team, to play recorded scenarios on. */
    public static LoadedTeam running(EditableTeam stored, Limits limits, Assembler assembler) {
        return new LoadedTeam(stored, limits, assembler);
    }

    /** Needs none of the file's variables. Its models, endpoints and tools cannot be called. */
    public static LoadedTeam withoutSecrets(Path file, Map<String, String> environment) {
        // It passes as a URL, a key, a header and a model's name, and no such host can exist.
        return read(file, environment, Optional.of("https://unset.invalid"));
    }

    private static LoadedTeam read(Path path, Map<String, String> environment, Optional<String> standIn) {
        SmallRyeConfig config = TeamFileCheck.config(environment);
        Limits limits = config.getConfigMapping(Limits.class);
        Renderer renderer = TeamBeans.renderer(limits);
        TeamFile file = TeamFile.onDisk(path, environment, standIn, limits);
        EditableTeam editable =
                new EditableTeam(Configured.read(environment, config).values());
        EditContext checks = new EditContext(limits, new Previews(renderer), user -> true);
        file.apply(file.change(), editable, StartFile.ADMIN, checks);
        for (TemplateChange change : editable.newTemplates) {
            String content = change.content();
            if (content != null) {
                editable.storedOverrides
                        .computeIfAbsent(change.agent(), agent -> new HashMap<>())
                        .put(change.key(), new TemplateVersion(1, content, change.author(), Instant.EPOCH));
            }
        }
        editable.newDocuments.forEach((agent, documents) -> {
            if (!documents.isEmpty()) {
                editable.withDocuments.add(agent);
            }
        });
        return new LoadedTeam(editable, limits, new Assembler(renderer));
    }

    /**
     * Puts the agents that would answer offline on the model that the example team would pick.
     *
     * @param warnings hears of keys that do not work
     */
    public LoadedTeam onFoundModel(ModelFinder finder, Consumer<String> warnings) {
        FoundModel found = finder.find(Optional.empty())
                .orElseThrow(() -> Refusal.invalid("No model was found. Set one of " + Vendor.variables() + "."));
        found.warnings().forEach(warnings);
        Model model = found.model();
        if (editable.models.containsKey(model.name())) {
            throw Refusal.invalid(
                    "The team has a model named " + model.name() + " already. Name it as the agents' model.");
        }
        EditableTeam next = editable.copy();
        next.newDocuments.putAll(editable.newDocuments);
        next.models.put(model.name(), model);
        next.agents.replaceAll(
                (name, agent) -> agent.model() == null && agent.endpoint() == null && agent.role() != Role.HUMAN
                        ? agent.runningOn(model.name(), null)
                        : agent);
        return new LoadedTeam(next, limits, assembler);
    }

    /** As it would stand if these agents had documents, which changes how they answer. */
    public LoadedTeam withDocumentsFor(Set<EnsName> agents) {
        if (editable.withDocuments.containsAll(agents)) {
            return this;
        }
        EditableTeam next = editable.copy();
        next.newDocuments.putAll(editable.newDocuments);
        next.withDocuments.addAll(agents);
        return new LoadedTeam(next, limits, assembler);
    }

    public Team team() {
        return team;
    }

    public List<Document> documentsOf(EnsName agent) {
        return editable.newDocuments.getOrDefault(agent, List.of());
    }

    public Map<String, DocumentSource> sourcesOf(EnsName agent) {
        return editable.sourcesOf(agent);
    }

    public Limits limits() {
        return limits;
    }

    public Assembler assembler() {
        return assembler;
    }
}
