package dev.plenum.team.edit;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Mode;
import dev.plenum.team.Abilities;
import dev.plenum.team.Model;
import dev.plenum.team.store.AgentDefinition;
import dev.plenum.team.store.ChannelDefinition;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Changes that stand or fall together, such as those of one team file. */
public record TeamChange(
        List<ModelChange> models,
        List<ToolSourceChange> tools,
        List<AgentChange> agents,
        List<ChannelChange> channels) {

    public TeamChange withEachAgent(UnaryOperator<AgentChange> replacement) {
        return new TeamChange(models, tools, agents.stream().map(replacement).toList(), channels);
    }

    public void applyTo(EditableTeam team, String caller, EditContext checks, Findings findings) {
        Map<ChannelId, List<EnsName>> ledBy =
                team.channels.values().stream().collect(Collectors.toMap(ChannelDefinition::id, team::facilitatorsOf));
        models.forEach(model -> model.applyTo(team, findings.at("models").at(model.name())));
        tools.forEach(source -> source.applyTo(team, checks.owners(), findings));
        // Agents can refer to each other, so all exist before any is finished.
        List<Runnable> rest = agents.stream()
                .map(agent -> agent.applyTo(
                        team, caller, checks, findings.at("agents").at(agent.name())))
                .toList();
        rest.forEach(Runnable::run);
        channels.forEach(
                channel -> channel.applyTo(team, checks, findings.at("channels").at(channel.id())));
        team.agents.values().forEach(agent -> warnOfIdleTools(team, agent, findings));
        // Last, so that two agents can swap roles in one go.
        team.channels.values().forEach(channel -> requireOneFacilitator(team, channel, findings));
        requireOneForDirectMessages(team, findings);
        for (ChannelDefinition channel : team.channels.values()) {
            warnOfSilence(team, channel, ledBy.getOrDefault(channel.id(), List.of()), findings);
        }
        team.channels.values().stream()
                .filter(this::bearsOn)
                .forEach(channel -> Unpriced.warning(team, channel)
                        .ifPresent(findings.at("channels").at(channel.id())::warning));
    }

    private void warnOfIdleTools(EditableTeam team, AgentDefinition agent, Findings findings) {
        Model model = agent.model() == null ? null : team.models.get(agent.model());
        Abilities abilities = agent.abilities();
        boolean hasTools =
                !abilities.grants().isEmpty() || !abilities.delegates().isEmpty();
        boolean affected = !models.isEmpty()
                || agents.stream().anyMatch(named -> named.agent().equals(agent.name()));
        if (model != null && model.toolCalls() == Model.ToolCalls.NONE && hasTools && affected) {
            findings.at("agents")
                    .at(agent.name().value())
                    .warning("%s cannot use its tools, since the model %s has tool_calls: none."
                            .formatted(agent.name(), model.name()));
        }
    }

    /** A channel that the change names has given this warning itself. */
    private void warnOfSilence(EditableTeam team, ChannelDefinition channel, List<EnsName> ledBy, Findings findings) {
        if (channel.mode() == Mode.CONVERSATION && team.facilitatorsOf(channel).isEmpty() && !names(channel)) {
            agents.stream()
                    .filter(agent ->
                            EnsName.parse(agent.name()).filter(ledBy::contains).isPresent())
                    .forEach(agent -> findings.at("agents")
                            .at(agent.name())
                            .at("role")
                            .warning(
                                    "%s goes silent: no conversation opens there until one of its agents has the role facilitator."
                                            .formatted(channel.id())));
        }
    }

    private boolean names(ChannelDefinition channel) {
        return channels.stream().anyMatch(named -> named.id().equals(channel.id()));
    }

    private boolean bearsOn(ChannelDefinition channel) {
        return !models.isEmpty()
                || names(channel)
                || agents.stream().anyMatch(agent -> channel.agents().contains(agent.agent()));
    }

    private void requireOneForDirectMessages(EditableTeam team, Findings findings) {
        List<ChannelId> answering = team.channels.values().stream()
                .filter(channel -> channel.directMessages().on())
                .map(ChannelDefinition::id)
                .toList();
        channels.stream()
                .filter(named -> answering.size() > 1 && answering.contains(named.id()))
                .forEach(named -> findings.at("channels")
                        .at(named.id())
                        .at("direct_messages")
                        .problem(
                                "Only one channel can answer direct messages, and %s would. Turn it off in the others first."
                                        .formatted(Choices.list(answering))));
    }

    private void requireOneFacilitator(EditableTeam team, ChannelDefinition channel, Findings findings) {
        List<EnsName> facilitators = team.facilitatorsOf(channel);
        if (facilitators.size() <= 1) {
            return;
        }
        String text =
                "A channel has at most one facilitator, and %s would have %s. Change a role, or the channel's agents."
                        .formatted(channel.id(), Choices.list(facilitators));
        if (names(channel)) {
            findings.at("channels").at(channel.id()).at("agents").problem(text);
        } else {
            agents.stream()
                    .filter(agent -> facilitators.contains(agent.agent()))
                    .forEach(agent ->
                            findings.at("agents").at(agent.name()).at("role").problem(text));
        }
    }
}
