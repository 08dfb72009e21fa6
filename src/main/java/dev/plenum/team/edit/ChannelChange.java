package dev.plenum.team.edit;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Mode;
import dev.plenum.core.Openers;
import dev.plenum.core.Posture;
import dev.plenum.core.Role;
import dev.plenum.rules.deliberation.Room;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.DirectMessages;
import dev.plenum.team.Schedule;
import dev.plenum.team.settings.Setting;
import dev.plenum.team.settings.SettingValues;
import dev.plenum.team.store.ChannelDefinition;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Creates a channel, or updates the fields that it gives.
 *
 * @param apps app ids, or the one word {@code all} or {@code none}
 */
public record ChannelChange(
        ChannelId id,
        Edit<String> platform,
        Edit<String> description,
        Edit<String> people,
        Edit<List<String>> apps,
        Edit<String> slackConnect,
        Edit<String> directMessages,
        Edit<String> directGuests,
        Edit<String> mode,
        Edit<Map<String, String>> settings,
        Edit<List<String>> agents,
        Edit<List<Schedule>> schedules) {

    void applyTo(EditableTeam team, EditContext checks, Findings findings) {
        if (!id.value().matches("(?!\\.+$)[^\\p{Cc}/\\\\]{1,100}")) {
            findings.at("id").problem("A channel's id has 1 to 100 characters, no slash, and more than dots.");
        } else if (id.value().matches("[cgd]0[a-z0-9]+")) {
            findings.at("id").warning("Slack's ids are in capitals. As it is, this channel is not in Slack.");
        }
        boolean isNew = !team.channels.containsKey(id);
        ChannelDefinition stored = Objects.requireNonNullElseGet(team.channels.get(id), () -> team.newChannel(id));
        ChannelPlatform where = platformOf(stored, isNew, findings.at("platform"));
        ChannelKind slackKind = stored.platform() == ChannelPlatform.SLACK ? stored.kind() : null;
        ChannelDefinition changed = new ChannelDefinition(
                id,
                where,
                where == ChannelPlatform.SLACK ? slackKind : ChannelKind.PUBLIC,
                description.overNullable(stored.description()),
                stored.slackName(),
                stored.slackPurpose(),
                agents.convert(names -> members(names, team, checks, findings.at("agents")))
                        .over(stored.agents(), List.of()),
                openers(stored.openers(), findings),
                Choices.flag(slackConnect, "ignore", "allow", findings.at("slack_connect"))
                        .over(stored.slackConnect(), false),
                new DirectMessages(
                        flag(directMessages, stored.directMessages().on(), findings.at("direct_messages")),
                        flag(directGuests, stored.directMessages().guests(), findings.at("direct_guests"))),
                Choices.pick(mode, Mode.values(), findings.at("mode")).over(stored.mode(), Mode.CONVERSATION),
                settings.map(typed -> overrides(typed, findings.at("settings")))
                        .over(stored.settings(), SettingValues.NONE),
                schedules.over(stored.schedules(), List.of()),
                stored.generation(),
                stored.heldGroups());
        schedules.value().ifPresent(given -> ScheduleEntries.check(given, findings.at("schedules")));
        team.channels.put(id, changed);
        if (!changed.settings().given().isEmpty()) {
            SettingValues inForce = changed.settings().over(team.settings);
            inForce.conflict().ifPresent(findings.at("settings")::problem);
            inForce.warning().ifPresent(findings.at("settings")::warning);
        }
        List<Posture> postures = changed.agents().stream()
                .map(name -> team.agent(name).abilities().posture())
                .filter(Objects::nonNull)
                .toList();
        if (!postures.isEmpty() && !Room.isComplete(postures)) {
            findings.at("agents")
                    .warning(
                            "A room is one synthesizer and two or more others. Until it has that, %s is lent the usual four."
                                    .formatted(id));
        }
        if (changed.mode() == Mode.CONVERSATION
                && !changed.agents().isEmpty()
                && team.facilitatorsOf(changed).isEmpty()) {
            findings.at("agents")
                    .warning("No conversation opens in %s until one of its agents has the role %s."
                            .formatted(id, Role.FACILITATOR));
        }
    }

    private static boolean flag(Edit<String> given, boolean stored, Findings findings) {
        return Choices.flag(given, findings).over(stored, false);
    }

    private ChannelPlatform platformOf(ChannelDefinition stored, boolean isNew, Findings findings) {
        Optional<ChannelPlatform> given =
                Choices.pick(platform, ChannelPlatform.values(), findings).value();
        ChannelPlatform chosen = given.orElse(stored.platform());
        if (chosen == ChannelPlatform.SLACK && !id.value().matches("[CGD][A-Z0-9]{2,}")) {
            findings.problem(
                    "A Slack channel goes by its id, such as C012AB3CD, which is at the bottom of its About tab.");
        } else if (chosen == ChannelPlatform.PLENUM
                && stored.platform() == ChannelPlatform.SLACK
                && stored.kind() != null) {
            findings.problem(id + " is a channel in Slack. Outside Slack, every member could read its conversations.");
        } else if (chosen == ChannelPlatform.SLACK && id.value().startsWith("D")) {
            findings.warning(
                    id
                            + " is a person's chat with the app, which no channel hears. To answer there, give a channel direct_messages: true.");
        } else if (isNew && given.isEmpty() && id.value().matches("[CGD][A-Z]{8,10}")) {
            findings.warning(
                    id
                            + " has no digit, so it is taken for a channel outside Slack. If it is a Slack id, write platform: slack.");
        }
        return chosen;
    }

    private static Optional<List<EnsName>> members(
            List<String> names, EditableTeam team, EditContext checks, Findings findings) {
        int most = checks.limits().channelAgents();
        if (names.size() > most) {
            findings.problem(names.size() + " agents are over the limit of " + most
                    + " agents in a channel (plenum.limits.channel-agents).");
            return Optional.empty();
        }
        Set<EnsName> members = new LinkedHashSet<>();
        for (String typed : names) {
            Optional<EnsName> name = EnsName.parse(typed).filter(team.agents::containsKey);
            if (name.isEmpty()) {
                findings.at(typed).problem(team.noSuchAgent(typed));
            } else if (!members.add(name.get())) {
                findings.at(typed).warning(name.get() + " is listed twice, and counts once.");
            }
        }
        return Optional.of(List.copyOf(members));
    }

    private Openers openers(Openers stored, Findings findings) {
        boolean mentionOnly =
                Choices.flag(people, "all", "mention", findings.at("people")).over(stored.mentionOnly(), false);
        if (!apps.given()) {
            return new Openers(mentionOnly, stored.allApps(), stored.appIds());
        }
        List<String> ids = apps.value().orElse(List.of("all"));
        if (ids.size() == 1 && ids.get(0).matches("(?i)all|none")) {
            return new Openers(mentionOnly, ids.get(0).equalsIgnoreCase("all"), Set.of());
        }
        ids.stream()
                .filter(app -> !app.matches("[A-Z][A-Z0-9_]{1,40}"))
                .forEach(app -> findings.at("apps")
                        .at(app)
                        .problem("Expected all, none, or a list of Slack app ids such as [A012AB3CD]."));
        return new Openers(mentionOnly, false, Set.copyOf(ids));
    }

    private static SettingValues overrides(Map<String, String> typed, Findings findings) {
        Map<Setting, String> values = new EnumMap<>(Setting.class);
        typed.forEach((key, text) -> findings.at(key).attempt(() -> {
            Setting setting = Setting.named(key);
            values.put(setting, setting.canonical(text));
        }));
        return new SettingValues(values);
    }
}
