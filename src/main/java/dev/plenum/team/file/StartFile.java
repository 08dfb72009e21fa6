package dev.plenum.team.file;

import dev.plenum.team.DocumentSource;
import dev.plenum.team.Model;
import dev.plenum.team.ToolSource;
import dev.plenum.team.edit.AbilitiesChange;
import dev.plenum.team.edit.AgentChange;
import dev.plenum.team.edit.AuthChange;
import dev.plenum.team.edit.Edit;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.ModelChange;
import dev.plenum.team.edit.SourceChanges;
import dev.plenum.team.edit.TeamChange;
import dev.plenum.team.edit.ToolSourceChange;
import dev.plenum.team.store.AgentDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Applies the team file that the service starts with. A file whose text has changed is applied whole. Of an unchanged
 * one, only what it takes from the environment or the disk is applied again, and only if that has changed, so a restart
 * undoes no edit made since.
 */
public record StartFile(TeamFile file, EditContext checks, Digests digests) {
    public static final String ADMIN = "admin";

    void applyTo(EditableTeam team) {
        boolean edited = team.mark("file", digests.of(file.text()));
        TeamChange refresh = new TeamChange(
                file.change().models().stream()
                        .flatMap(model -> refresh(model, team).stream())
                        .toList(),
                file.change().tools().stream()
                        .flatMap(source -> refresh(source, team).stream())
                        .toList(),
                file.change().agents().stream()
                        .flatMap(agent -> refresh(agent, team).stream())
                        .toList(),
                List.of());
        TeamChange part = edited ? file.change().withEachAgent(agent -> permitted(agent, team)) : refresh;
        file.apply(part, team, ADMIN, checks);
        part.models().forEach(model -> warnOfUnnamedAddress(model, team));
        part.models().forEach(model -> team.mark("address of model " + model.name(), address(model, team)));
        part.tools().forEach(source -> team.mark("address of tools " + source.name(), address(source, team)));
        for (AgentChange agent : part.agents()) {
            String of = " of agent " + agent.agent();
            if (agent.endpoint().given()) {
                team.mark("address" + of, address(agent, team));
            }
            for (String name : agent.sources().named().keySet()) {
                team.mark("address of source " + name + of, address(agent, name, team));
            }
        }
    }

    private void warnOfUnnamedAddress(ModelChange change, EditableTeam team) {
        Model model = team.models.get(change.name());
        if (change.apiKey().given() && !change.baseUrl().given() && model != null && model.baseUrl() != null) {
            file.findings()
                    .at("models")
                    .at(change.name())
                    .warning("The file gives no base_url, so its key goes to the stored one, at "
                            + model.baseUrl().getHost() + ". For the provider's own, write base_url: null.");
        }
    }

    // An agent that was handed to someone else must not keep the service from starting.
    private AgentChange permitted(AgentChange agent, EditableTeam team) {
        if (agent.templates().isEmpty() || agent.isOwnedBy(ADMIN, team, checks.owners())) {
            return agent;
        }
        return file.skipTemplates(agent);
    }

    // A key is for the address that it was applied with: a model that has been pointed elsewhere since is left alone.
    private Optional<ModelChange> refresh(ModelChange model, EditableTeam team) {
        String of = " of model " + model.name();
        boolean renamed = team.mark("name" + of, digests.of(model.model()));
        boolean reconnected =
                team.mark("connection" + of, digests.of(model.baseUrl(), model.apiKey(), model.headers()));
        if (!(renamed || reconnected) || !address(model, team).equals(team.marks.get("address" + of))) {
            return Optional.empty();
        }
        return Optional.of(new ModelChange(
                model.name(),
                Edit.keep(),
                model.model().onlyIf(renamed),
                model.baseUrl().onlyIf(reconnected),
                model.apiKey().onlyIf(reconnected),
                model.headers().onlyIf(reconnected),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep()));
    }

    private Optional<ToolSourceChange> refresh(ToolSourceChange source, EditableTeam team) {
        AuthChange auth = source.auth();
        String client = auth.clientId().given() || auth.clientSecret().given()
                ? digests.of(auth.clientId(), auth.clientSecret())
                : "";
        boolean reconnected = team.mark(
                "tools of " + source.name(), digests.of(source.url(), source.command(), source.secrets()) + client);
        String address = address(source, team);
        boolean unmoved =
                address.equals(team.marks.computeIfAbsent("address of tools " + source.name(), name -> address));
        // One that was removed since stays removed.
        return Optional.ofNullable(team.toolSources.get(source.name()))
                .filter(stored -> reconnected && unmoved)
                .map(source::reconnecting);
    }

    private Optional<AgentChange> refresh(AgentChange agent, EditableTeam team) {
        String of = " of agent " + agent.agent();
        String connection = agent.endpoint()
                .value()
                .map(endpoint -> digests.of(endpoint.url(), endpoint.apiKey(), endpoint.model()))
                .orElse("");
        boolean reconnected =
                team.mark("connection" + of, connection) && address(agent, team).equals(team.marks.get("address" + of));
        boolean reread = team.mark("documents" + of, digests.of(agent.documents()));
        SourceChanges sources = agent.sources()
                .only((name, source) ->
                        team.mark("source " + name + of, digests.of(source.address(), source.root(), source.token()))
                                && address(agent, name, team).equals(team.marks.get("address of source " + name + of)));
        // An agent that was removed since stays removed.
        if (!(reconnected || reread || !sources.named().isEmpty()) || !team.agents.containsKey(agent.agent())) {
            return Optional.empty();
        }
        return Optional.of(new AgentChange(
                agent.name(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                Edit.keep(),
                agent.endpoint().onlyIf(reconnected),
                Edit.keep(),
                Edit.keep(),
                agent.documents().onlyIf(reread),
                sources,
                Map.of(),
                AbilitiesChange.NONE));
    }

    private String address(ModelChange change, EditableTeam team) {
        Model model = team.models.get(change.name());
        return model == null ? "" : digests.of(model.provider(), model.baseUrl());
    }

    private String address(ToolSourceChange change, EditableTeam team) {
        ToolSource source = team.toolSources.get(change.name());
        return source == null ? "" : digests.of(source.url());
    }

    private String address(AgentChange change, EditableTeam team) {
        return Optional.ofNullable(team.agents.get(change.agent()))
                .map(AgentDefinition::endpoint)
                .map(endpoint -> digests.of(endpoint.url(), endpoint.protocol()))
                .orElse("");
    }

    private String address(AgentChange agent, String source, EditableTeam team) {
        DocumentSource stored = team.sourcesOf(agent.agent()).get(source);
        return stored == null ? "" : digests.of(stored.kind(), stored.address());
    }
}
