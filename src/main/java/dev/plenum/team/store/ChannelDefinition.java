package dev.plenum.team.store;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Mode;
import dev.plenum.core.Openers;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.DirectMessages;
import dev.plenum.team.Schedule;
import dev.plenum.team.settings.SettingValues;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A channel as it is stored.
 *
 * @param kind null until Slack has said
 * @param settings only those that it overrides
 * @param generation how many channels had its id before it
 * @param heldGroups each {@link #group} whose clone session it has taken. It never gives one up, because a remote
 *     clone remembers under that session what was said here.
 */
public record ChannelDefinition(
        ChannelId id,
        ChannelPlatform platform,
        @Nullable ChannelKind kind,
        @Nullable String description,
        String slackName,
        String slackPurpose,
        List<EnsName> agents,
        Openers openers,
        boolean slackConnect,
        DirectMessages directMessages,
        Mode mode,
        SettingValues settings,
        List<Schedule> schedules,
        int generation,
        List<String> heldGroups) {

    public static ChannelDefinition blank(ChannelId id, int generation) {
        return new ChannelDefinition(
                id,
                ChannelPlatform.suggestedBy(id),
                null,
                null,
                "",
                "",
                List.of(),
                Openers.ANYONE,
                false,
                DirectMessages.OFF,
                Mode.CONVERSATION,
                SettingValues.NONE,
                List.of(),
                generation,
                List.of());
    }

    /** The same text for any channel with the same agents. */
    public String group() {
        return agents.stream().map(EnsName::value).sorted().collect(Collectors.joining("|"));
    }

    public ChannelDefinition inSlack(String name, String purpose, @Nullable ChannelKind told) {
        return new ChannelDefinition(
                id,
                platform,
                told,
                description,
                name,
                purpose,
                agents,
                openers,
                slackConnect,
                directMessages,
                mode,
                settings,
                schedules,
                generation,
                heldGroups);
    }

    public ChannelDefinition without(EnsName agent) {
        return with(id, agents.stream().filter(member -> !member.equals(agent)).toList(), heldGroups);
    }

    public ChannelDefinition renamed(ChannelId other) {
        return with(other, agents, heldGroups);
    }

    public ChannelDefinition holdingItsGroup() {
        return with(
                id,
                agents,
                Stream.concat(heldGroups.stream(), Stream.of(group())).toList());
    }

    private ChannelDefinition with(ChannelId newId, List<EnsName> members, List<String> groups) {
        return new ChannelDefinition(
                newId,
                platform,
                kind,
                description,
                slackName,
                slackPurpose,
                members,
                openers,
                slackConnect,
                directMessages,
                mode,
                settings,
                schedules,
                generation,
                groups);
    }
}
