package dev.plenum.team;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Mode;
import dev.plenum.core.Openers;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.Roster;
import dev.plenum.rules.conversation.Timing;
import dev.plenum.rules.deliberation.Room;
import dev.plenum.team.settings.Setting;
import dev.plenum.team.settings.SettingValues;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A channel as it stands now.
 *
 * @param kind null until Slack has said
 * @param removed whether it is kept only for its past conversations
 * @param sessionScope what sets its clones' session apart, if another channel has that of the same agents
 * @param name its name in Slack where that is known, else its id
 * @param description its own, else its purpose in Slack, else empty
 * @param room who deliberates here: its own agents, or those that it borrows
 * @param slackConnect whether people from other organisations are heard
 * @param settings the operator settings with this channel's overrides applied
 * @param person the author id of whoever it is {@link #directWith direct with}; null for the team's own channels
 */
public record Channel(
        ChannelId id,
        ChannelPlatform platform,
        @Nullable ChannelKind kind,
        boolean removed,
        @Nullable String sessionScope,
        String name,
        String description,
        @Nullable String ownDescription,
        List<Agent> agents,
        Openers openers,
        boolean slackConnect,
        DirectMessages directMessages,
        SettingValues overrides,
        SettingValues settings,
        Timing timing,
        Mode mode,
        List<Agent> room,
        List<Schedule> schedules,
        @Nullable String person) {

    /** The conclusion, two audits, a revision and one more try. */
    private static final int CALLS_TO_CONCLUDE = 5;

    public boolean isSlack() {
        return platform == ChannelPlatform.SLACK;
    }

    public boolean isDirect() {
        return person != null;
    }

    /** This channel as one person meets it in their chat with the app. It has no human agent to call in. */
    public Channel directWith(String author) {
        return new Channel(
                id,
                ChannelPlatform.SLACK,
                ChannelKind.DIRECT,
                removed,
                "/" + id + "/" + author,
                Wording.of("direct.channel-name"),
                description,
                ownDescription,
                agents.stream().filter(agent -> agent.role() != Role.HUMAN).toList(),
                Openers.ANYONE,
                slackConnect,
                directMessages,
                overrides,
                settings,
                timing,
                mode,
                room,
                List.of(),
                author);
    }

    public Optional<Agent> inRoom(EnsName name) {
        return room.stream().filter(agent -> agent.name().equals(name)).findFirst();
    }

    public Room seating() {
        return new Room(
                room.stream()
                        .map(agent -> new Room.Seat(
                                agent.name(),
                                Objects.requireNonNull(agent.abilities().posture())))
                        .toList(),
                settings.count(Setting.DELIBERATION_ROUNDS));
    }

    public Timing deliberationTiming() {
        Duration limit = settings.duration(Setting.DELIBERATION_TIME_LIMIT);
        return new Timing(
                timing.tickInterval(),
                limit,
                limit.plus(timing.turnTimeout().multipliedBy(CALLS_TO_CONCLUDE)),
                false,
                timing.maxTurns(),
                timing.turnTimeout(),
                timing.humanWait());
    }

    public Optional<Schedule> schedule(String named) {
        return schedules.stream()
                .filter(schedule -> schedule.name().equals(named))
                .findFirst();
    }

    public int openLimit() {
        return settings.count(Setting.MAX_OPEN_CONVERSATIONS);
    }

    public Optional<Agent> agent(EnsName name) {
        return agents.stream().filter(agent -> agent.name().equals(name)).findFirst();
    }

    public Roster roster() {
        Map<EnsName, Role> roles = new LinkedHashMap<>();
        Map<EnsName, String> tokens = new HashMap<>();
        Map<EnsName, String> scopes = new HashMap<>();
        for (Agent agent : agents) {
            roles.put(agent.name(), agent.role());
            // A hosted agent's memory is already kept by channel. No memory is shared out of a direct conversation.
            boolean apart =
                    isDirect() || (agent.model() == null && agent.abilities().memory() != Abilities.Memory.SHARED);
            if (sessionScope != null && apart) {
                scopes.put(agent.name(), sessionScope);
            }
            if (agent.onChain() != null) {
                tokens.put(agent.name(), agent.onChain().token().key());
            }
        }
        return new Roster(roles, openers, tokens, scopes);
    }
}
