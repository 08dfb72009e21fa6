package dev.plenum.team;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Mode;
import dev.plenum.conversation.Openers;
import dev.plenum.settings.SettingValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A channel as it is stored.
 *
 * @param settings only those that it overrides
 */
record ChannelDefinition(
        ChannelId id,
        @Nullable String description,
        String slackPurpose,
        List<EnsName> agents,
        Openers openers,
        boolean slackConnect,
        Mode mode,
        SettingValues settings) {

    static ChannelDefinition blank(ChannelId id) {
        return new ChannelDefinition(
                id, null, "", List.of(), Openers.ANYONE, false, Mode.CONVERSATION, SettingValues.NONE);
    }

    ChannelDefinition withSlackPurpose(String purpose) {
        return new ChannelDefinition(id, description, purpose, agents, openers, slackConnect, mode, settings);
    }

    ChannelDefinition without(EnsName agent) {
        List<EnsName> rest =
                agents.stream().filter(member -> !member.equals(agent)).toList();
        return new ChannelDefinition(id, description, slackPurpose, rest, openers, slackConnect, mode, settings);
    }
}
