package dev.plenum.team.example;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.team.Model;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.file.Digests;
import dev.plenum.team.file.StartFile;
import dev.plenum.team.file.TeamFile;
import dev.plenum.team.store.AgentDefinition;
import dev.plenum.team.store.ChannelDefinition;
import io.quarkus.runtime.util.ClassPathUtils;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Gives an empty database the example team, and keeps that team on whichever model the environment offers. */
public record ExampleTeam(EditContext checks, Digests digests) {
    public static final ChannelId CHANNEL = new ChannelId("demo");

    private static final String MODEL_MARK = "example model";
    private static final String AGENT_MARK = "example agent ";

    /** False if this database holds another team, or an operator has taken the choice of model over. */
    public boolean followsEnvironment(EditableTeam team) {
        Model stored = team.models.get(FoundModel.NAME);
        boolean edited = stored != null && !digest(stored).equals(team.marks.get(MODEL_MARK));
        return isNew(team) || (!edited && !followers(team).isEmpty());
    }

    public void applyTo(EditableTeam team, Optional<FoundModel> found) {
        if (isNew(team)) {
            install(team);
        }
        if (followsEnvironment(team)) {
            List<AgentDefinition> agents = followers(team);
            found.ifPresentOrElse(model -> attach(model.model(), agents, team), () -> detach(agents, team));
        }
    }

    /** Whether its channel is still there, and not another of the same id. */
    public static boolean isIn(EditableTeam team) {
        ChannelDefinition channel = team.channels.get(CHANNEL);
        return channel != null
                && channel.generation() == 0
                && team.marks.keySet().stream().anyMatch(mark -> mark.startsWith(AGENT_MARK));
    }

    /** Its agents, except those that have been put to work in another channel or as another agent's sub-agent. */
    public static List<EnsName> spareAgents(EditableTeam team) {
        List<EnsName> own = team.agents.keySet().stream()
                .filter(name -> team.marks.containsKey(AGENT_MARK + name))
                .toList();
        return own.stream()
                .filter(name -> team.channels.values().stream()
                        .noneMatch(channel -> !channel.id().equals(CHANNEL)
                                && channel.agents().contains(name)))
                .filter(name -> team.agents.values().stream()
                        .noneMatch(agent -> !own.contains(agent.name())
                                && agent.abilities().delegates().contains(name)))
                .toList();
    }

    private static boolean isNew(EditableTeam team) {
        return team.isEmpty() && team.marks.isEmpty();
    }

    private static List<AgentDefinition> followers(EditableTeam team) {
        return team.agents.values().stream()
                .filter(agent -> team.marks.containsKey(AGENT_MARK + agent.name()))
                .filter(agent -> agent.endpoint() == null)
                .filter(agent -> agent.model() == null || FoundModel.NAME.equals(agent.model()))
                .toList();
    }

    private void install(EditableTeam team) {
        URL resource = Objects.requireNonNull(
                Thread.currentThread().getContextClassLoader().getResource("examples/team.yaml"));
        TeamFile file =
                ClassPathUtils.processAsPath(resource, path -> TeamFile.onDisk(path, Map.of(), checks.limits()));
        file.apply(file.change(), team, StartFile.ADMIN, checks);
        team.agents.keySet().forEach(name -> team.mark(AGENT_MARK + name, ""));
    }

    private void attach(Model model, List<AgentDefinition> agents, EditableTeam team) {
        team.models.put(model.name(), model);
        team.mark(MODEL_MARK, digest(model));
        // While some are on the model, one that is not was taken off it on purpose.
        if (agents.stream().allMatch(agent -> agent.model() == null)) {
            agents.forEach(agent -> team.agents.put(agent.name(), agent.runningOn(model.name(), null)));
        }
    }

    private static void detach(List<AgentDefinition> agents, EditableTeam team) {
        agents.forEach(agent -> team.agents.put(agent.name(), agent.runningOn(null, null)));
        if (team.agents.values().stream().noneMatch(agent -> agent.usesModel(FoundModel.NAME))) {
            team.models.remove(FoundModel.NAME);
        }
    }

    private String digest(Model model) {
        // Stored marks were made from the model's text without these fields, so they count only when one is set.
        String text = model.toString().replace(", api=null, maxOutputTokens=null, reasoning=null", "");
        return digests.of(text, model.apiKey(), model.headers());
    }
}
