package dev.plenum.team.store;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.Mode;
import dev.plenum.core.Openers;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.DirectMessages;
import dev.plenum.team.Schedule;
import dev.plenum.team.settings.Setting;
import dev.plenum.team.settings.SettingValues;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "channels")
class ChannelRow {
    @Id
    String id;

    @Enumerated(EnumType.STRING)
    ChannelPlatform platform;

    @Enumerated(EnumType.STRING)
    @Nullable
    ChannelKind kind;

    boolean removed;
    int generation;
    List<String> heldGroups;

    @Nullable
    String description;

    String slackName;
    String slackPurpose;
    List<String> agents;
    boolean mentionOnly;
    boolean allApps;
    List<String> appIds;
    boolean slackConnect;
    boolean directMessages;
    boolean directGuests;

    @Enumerated(EnumType.STRING)
    Mode mode;

    @JdbcTypeCode(SqlTypes.JSON)
    Map<String, String> settings;

    String schedules;

    ChannelRow() {}

    ChannelRow(ChannelDefinition from, boolean removed) {
        this.removed = removed;
        id = from.id().value();
        platform = from.platform();
        kind = from.kind();
        generation = from.generation();
        heldGroups = from.heldGroups();
        description = from.description();
        slackName = from.slackName();
        slackPurpose = from.slackPurpose();
        agents = from.agents().stream().map(EnsName::value).toList();
        mentionOnly = from.openers().mentionOnly();
        allApps = from.openers().allApps();
        appIds = List.copyOf(from.openers().appIds());
        slackConnect = from.slackConnect();
        directMessages = from.directMessages().on();
        directGuests = from.directMessages().guests();
        mode = from.mode();
        schedules = Json.write(from.schedules());
        settings = from.settings().given().entrySet().stream()
                .collect(Collectors.toMap(entry -> entry.getKey().key(), Map.Entry::getValue));
    }

    ChannelDefinition definition() {
        return new ChannelDefinition(
                new ChannelId(id),
                platform,
                kind,
                description,
                slackName,
                slackPurpose,
                agents.stream().map(EnsName::new).toList(),
                new Openers(mentionOnly, allApps, Set.copyOf(appIds)),
                slackConnect,
                new DirectMessages(directMessages, directGuests),
                mode,
                new SettingValues(settings.entrySet().stream()
                        .collect(Collectors.toMap(entry -> Setting.named(entry.getKey()), Map.Entry::getValue))),
                List.of(Json.read(schedules, Schedule[].class)),
                generation,
                List.copyOf(heldGroups));
    }

    static class Repository implements PanacheRepositoryBase<ChannelRow, String> {}
}
