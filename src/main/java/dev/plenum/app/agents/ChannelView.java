package dev.plenum.app.agents;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Mode;
import dev.plenum.core.Openers;
import dev.plenum.identity.Caller;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.Schedule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A channel, with its agents by name only.
 *
 * @param ownDescription null when its purpose in Slack describes it
 * @param kind null until Slack has said
 * @param people {@code all} or {@code mention}
 * @param apps app ids, or the one word {@code all} or {@code none}
 * @param settings those that it overrides; for operators
 * @param schedules for operators
 */
public record ChannelView(
        ChannelId id,
        String description,
        @Nullable String ownDescription,
        boolean slack,
        ChannelPlatform platform,
        @Nullable ChannelKind kind,
        List<EnsName> agents,
        @Nullable EnsName facilitator,
        String people,
        List<String> apps,
        String slackConnect,
        boolean directMessages,
        boolean directGuests,
        Mode mode,
        @Nullable Map<String, Object> settings,
        @Nullable List<Schedule> schedules) {

    static ChannelView of(Channel channel, Caller caller) {
        Map<String, Object> settings = new LinkedHashMap<>();
        channel.overrides()
                .given()
                .forEach((setting, value) ->
                        settings.put(setting.key(), setting.kind().typed(value)));
        return new ChannelView(
                channel.id(),
                channel.description(),
                channel.ownDescription(),
                channel.isSlack(),
                channel.platform(),
                channel.kind(),
                channel.agents().stream().map(Agent::name).toList(),
                channel.roster().facilitator().orElse(null),
                channel.openers().mentionOnly() ? "mention" : "all",
                apps(channel.openers()),
                channel.slackConnect() ? "allow" : "ignore",
                channel.directMessages().on(),
                channel.directMessages().guests(),
                channel.mode(),
                caller.isOperator() ? settings : null,
                caller.isOperator() ? channel.schedules() : null);
    }

    /** Whether to offer it as a place to ask. Opening a conversation has the check. */
    public boolean takesQuestionsFrom(Caller caller) {
        return !agents.isEmpty() && (caller.isOperator() || (caller.isColleague() && !slack));
    }

    private static List<String> apps(Openers openers) {
        if (openers.allApps()) {
            return List.of("all");
        }
        return openers.appIds().isEmpty()
                ? List.of("none")
                : openers.appIds().stream().sorted().toList();
    }
}
