package dev.plenum.app;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.Trace;
import dev.plenum.history.search.ReadScope;
import dev.plenum.identity.Caller;
import dev.plenum.prompt.Handover;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How much of a conversation a caller may read. */
public final class ReadPolicy {

    private ReadPolicy() {}

    public static boolean coversAllOf(Caller caller, Channel channel) {
        return caller.isOperator() || (caller.isColleague() && !channel.isSlack());
    }

    /** Whether the caller could read anything in it. */
    public static boolean sees(Caller caller, Channel channel) {
        return coversAllOf(caller, channel) || channel.agents().stream().anyMatch(caller::actsFor);
    }

    /** @param authorIds those that count as the caller */
    public static boolean isWhole(Caller caller, Set<String> authorIds, Channel channel, List<Message> messages) {
        return coversAllOf(caller, channel)
                || messages.stream()
                        .anyMatch(message -> authorIds.contains(message.author().id()));
    }

    /** Narrows a list to what the caller may read a part of; null when that is everything. */
    public static @Nullable ReadScope reader(Caller caller, Set<String> authorIds, Team team) {
        if (caller.isOperator()) {
            return null;
        }
        return new ReadScope(wholeChannels(caller, team), authorIds, agentsOf(caller, team));
    }

    /** The channels that the caller reads all of, including removed ones. */
    public static Set<ChannelId> wholeChannels(Caller caller, Team team) {
        return team.presentAndRemoved()
                .filter(channel -> coversAllOf(caller, channel))
                .map(Channel::id)
                .collect(Collectors.toSet());
    }

    /** The channels that the agent is in and the caller sees. */
    public static List<Channel> channelsOf(Caller caller, Team team, EnsName agent) {
        return team.channels().values().stream()
                .filter(channel -> channel.agent(agent).isPresent() && sees(caller, channel))
                .toList();
    }

    /** For someone who reads only a part: that another is at work or awaited gives away a message that they cannot see. */
    public static ConversationSummary partOf(ConversationSummary summary, Set<EnsName> theirs) {
        return new ConversationSummary(
                summary.id(),
                summary.channel(),
                summary.direct(),
                summary.outcome(),
                summary.conclusion(),
                summary.createdAt(),
                summary.closedAt(),
                summary.queued(),
                summary.working().stream().filter(theirs::contains).toList(),
                Map.of(),
                summary.waiting().stream()
                        .filter(awaited -> !awaited.agents().isEmpty() && theirs.containsAll(awaited.agents()))
                        .toList(),
                summary.concludesAt(),
                summary.expiresAt());
    }

    /**
     * All that Plenum shows of a direct conversation: operators see that it happened. Its person reads it in Slack alone,
     * because an operator can make a token for any user.
     */
    public static ConversationSummary ofDirect(Caller caller, ConversationSummary summary) {
        if (!caller.isOperator()) {
            throw Refusal.forbidden(Wording.of("direct.private"));
        }
        return partOf(summary, Set.of());
    }

    public static Set<EnsName> agentsOf(Caller caller, Team team) {
        return team.agents().values().stream()
                .filter(caller::actsFor)
                .map(Agent::name)
                .collect(Collectors.toSet());
    }

    /**
     * Accepts the messages that one of these agents may see.
     *
     * @param takingPart the caller's agents that took a turn in the conversation. Being in its channel opens nothing.
     */
    public static Predicate<Message> throughAgents(
            Set<EnsName> takingPart, Team team, ChannelId channel, List<Trace> turns) {
        List<Predicate<Message>> agents = takingPart.stream()
                .flatMap(name -> team.agent(name).stream())
                .filter(agent -> agent.role() != Role.HUMAN)
                .flatMap(agent -> presentUntil(agent, team, channel, turns).map(until -> seenBy(agent, until)).stream())
                .toList();
        return message -> agents.stream().anyMatch(sees -> sees.test(message));
    }

    /** Each file that one of the agents was handed stands with the message that named it. */
    public static List<Message> withHandedFiles(List<Message> messages, Set<EnsName> takingPart, Team team) {
        Predicate<Author> isFacilitator = author -> Optional.ofNullable(author.agent())
                .flatMap(team::agent)
                .filter(agent -> agent.role() == Role.FACILITATOR)
                .isPresent();
        List<Message> handed = messages;
        for (EnsName agent : takingPart) {
            handed = Handover.to(agent, isFacilitator, handed);
        }
        return handed;
    }

    private static Predicate<Message> seenBy(Agent agent, Instant until) {
        return message -> !message.createdAt().isAfter(until) && message.isVisibleTo(agent.name(), agent.role());
    }

    // An agent that left the channel saw nothing after its last turn.
    private static Optional<Instant> presentUntil(Agent agent, Team team, ChannelId channel, List<Trace> turns) {
        if (team.presentOrRemoved(channel).agent(agent.name()).isPresent()) {
            return Optional.of(Instant.MAX);
        }
        return turns.stream()
                .filter(turn -> turn.agent().equals(agent.name()))
                .map(Trace::startedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder());
    }
}
