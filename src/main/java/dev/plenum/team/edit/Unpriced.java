package dev.plenum.team.edit;

import dev.plenum.core.EnsName;
import dev.plenum.team.Model;
import dev.plenum.team.store.AgentDefinition;
import dev.plenum.team.store.ChannelDefinition;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The models that a channel's budget in money cannot count, since they have no price. */
public final class Unpriced {
    private Unpriced() {}

    public static Optional<String> warning(EditableTeam team, ChannelDefinition channel) {
        if (!channel.settings().over(team.settings).budget().limitsMoney()) {
            return Optional.empty();
        }
        List<String> models = reachedFrom(team, channel).stream()
                .flatMap(agent -> Stream.concat(
                        Stream.ofNullable(agent.model()), agent.abilities().answering().models().values().stream()))
                .flatMap(name -> Stream.ofNullable(team.models.get(name)))
                .filter(model -> model.price() == null)
                .map(Model::name)
                .distinct()
                .sorted()
                .toList();
        return models.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The money budget of %s does not count %s: no price is set. Set one, or add a budget in tokens."
                                .formatted(channel.id(), Choices.list(models)));
    }

    /** Its agents, and their sub-agents at any depth. */
    private static Collection<AgentDefinition> reachedFrom(EditableTeam team, ChannelDefinition channel) {
        Map<EnsName, AgentDefinition> reached = new HashMap<>();
        Deque<EnsName> next = new ArrayDeque<>(channel.agents());
        while (!next.isEmpty()) {
            AgentDefinition agent = team.agents.get(next.remove());
            if (agent != null && reached.putIfAbsent(agent.name(), agent) == null) {
                next.addAll(agent.abilities().delegates());
            }
        }
        return reached.values();
    }
}
