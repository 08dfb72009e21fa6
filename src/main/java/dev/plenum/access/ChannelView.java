package dev.plenum.access;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.EnsName;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel, with its agents by name only. */
public record ChannelView(
        ChannelId id,
        String description,
        boolean slack,
        List<EnsName> agents,
        @Nullable EnsName facilitator) {

    static ChannelView of(Channel channel) {
        return new ChannelView(
                channel.id(),
                channel.description(),
                channel.id().isSlack(),
                channel.agents().stream().map(Agent::name).toList(),
                channel.roster().facilitator().orElse(null));
    }
}
