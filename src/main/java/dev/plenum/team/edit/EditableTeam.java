package dev.plenum.team.edit;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Nearest;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.ChannelRenamed;
import dev.plenum.team.Document;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.Model;
import dev.plenum.team.Team;
import dev.plenum.team.TemplateVersion;
import dev.plenum.team.ToolSource;
import dev.plenum.team.settings.SettingValues;
import dev.plenum.team.store.AgentDefinition;
import dev.plenum.team.store.ChannelDefinition;
import dev.plenum.template.TemplateKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The team in memory, for changes to work on. They need no database, so the same ones check a file on its own, and
 * nothing is stored until all have passed.
 */
public final class EditableTeam {
    public final SettingValues settings;
    public final Map<String, Model> models = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    public final Map<String, ToolSource> toolSources = new TreeMap<>();
    public final Map<EnsName, AgentDefinition> agents = new TreeMap<>();
    public final Map<ChannelId, ChannelDefinition> channels = new TreeMap<>(Comparator.comparing(ChannelId::value));
    public final Map<ChannelId, ChannelDefinition> removedChannels = new HashMap<>();
    public final Map<EnsName, Map<TemplateKey, TemplateVersion>> storedOverrides = new HashMap<>();

    /** Digests of what was last applied from a file or the environment, by name. */
    public final Map<String, String> marks = new HashMap<>();

    final List<ChannelRenamed> renamedChannels = new ArrayList<>();
    public final List<TemplateChange> newTemplates = new ArrayList<>();
    public final Map<EnsName, List<Document>> newDocuments = new HashMap<>();

    public final Map<EnsName, Instant> newConfirmations = new HashMap<>();
    public final Set<EnsName> withDocuments = new HashSet<>();

    /** An agent's own map is replaced and never changed, since copies share it. */
    public final Map<EnsName, Map<String, DocumentSource>> sources = new HashMap<>();

    public EditableTeam(SettingValues settings) {
        this.settings = settings;
    }

    public EditableTeam copy() {
        EditableTeam copy = new EditableTeam(settings);
        copy.models.putAll(models);
        copy.toolSources.putAll(toolSources);
        copy.agents.putAll(agents);
        copy.channels.putAll(channels);
        copy.removedChannels.putAll(removedChannels);
        copy.storedOverrides.putAll(storedOverrides);
        copy.marks.putAll(marks);
        copy.sources.putAll(sources);
        copy.withDocuments.addAll(withDocuments);
        return copy;
    }

    /** Records a digest, and returns whether it differs from the last one of that name. */
    public boolean mark(String name, String digest) {
        return !digest.equals(marks.put(name, digest));
    }

    public boolean isEmpty() {
        return models.isEmpty() && agents.isEmpty() && channels.isEmpty();
    }

    public AgentDefinition agent(EnsName name) {
        AgentDefinition agent = agents.get(name);
        if (agent == null) {
            throw Refusal.notFound(noSuchAgent(name.value()));
        }
        return agent;
    }

    public Map<String, DocumentSource> sourcesOf(EnsName agent) {
        return sources.getOrDefault(agent, Map.of());
    }

    /** A source counts before it has given any, so that the agent does not make up answers meanwhile. */
    private boolean hasDocuments(EnsName agent) {
        return withDocuments.contains(agent) || !sourcesOf(agent).isEmpty();
    }

    String noSuchAgent(String name) {
        return "There is no agent \"%.255s\".".formatted(name)
                + Nearest.agent(name, agents.keySet())
                        .map(nearest -> " Did you mean " + nearest + "?")
                        .orElse("");
    }

    public List<EnsName> facilitatorsOf(ChannelDefinition channel) {
        return channel.agents().stream()
                .filter(name -> agent(name).role() == Role.FACILITATOR)
                .toList();
    }

    /** A removed channel of that id moves to another, so that the new one inherits neither its past nor its readers. */
    ChannelDefinition newChannel(ChannelId id) {
        ChannelDefinition former = removedChannels.remove(id);
        if (former == null) {
            return ChannelDefinition.blank(id, 0);
        }
        int generation = former.generation() + 1;
        // No channel can be made with a slash in its id.
        ChannelId aside = new ChannelId(id + "/removed-" + generation);
        removedChannels.put(aside, former.renamed(aside));
        renamedChannels.add(new ChannelRenamed(id, aside));
        return ChannelDefinition.blank(id, generation);
    }

    /** The first channel in which a group of agents has a clone takes that group's session. */
    void assignCloneSessions() {
        Set<String> held = new HashSet<>();
        Stream.concat(channels.values().stream(), removedChannels.values().stream())
                .forEach(channel -> held.addAll(channel.heldGroups()));
        channels.replaceAll(
                (id, channel) -> hasClone(channel) && held.add(channel.group()) ? channel.holdingItsGroup() : channel);
    }

    private boolean hasClone(ChannelDefinition channel) {
        return channel.agents().stream().anyMatch(name -> agent(name).role() == Role.CLONE);
    }

    List<TemplateKey> templateKeysOf(AgentDefinition agent) {
        boolean hasDocuments = hasDocuments(agent.name())
                || !newDocuments.getOrDefault(agent.name(), List.of()).isEmpty();
        return Agent.templateKeys(
                agent.role(), agent.model() != null, hasDocuments, agent.persona(), agent.abilities());
    }

    /** Those that the agent can use. The rest are kept for when it can again. */
    public Map<TemplateKey, TemplateVersion> overridesOf(AgentDefinition agent) {
        Map<TemplateKey, TemplateVersion> overrides = new EnumMap<>(TemplateKey.class);
        overrides.putAll(storedOverrides.getOrDefault(agent.name(), Map.of()));
        overrides.keySet().retainAll(templateKeysOf(agent));
        return Collections.unmodifiableMap(overrides);
    }

    public Team resolve(long revision) {
        Map<EnsName, Agent> team = new LinkedHashMap<>();
        agents.forEach((name, agent) -> team.put(name, resolve(agent)));
        Map<ChannelId, Channel> present = new LinkedHashMap<>();
        channels.forEach((id, channel) -> present.put(id, resolve(channel, false, team)));
        Map<ChannelId, Channel> removed = new HashMap<>();
        removedChannels.forEach((id, channel) -> removed.put(id, resolve(channel, true, team)));
        return new Team(
                revision,
                Collections.unmodifiableMap(new LinkedHashMap<>(models)),
                Collections.unmodifiableMap(new TreeMap<>(toolSources)),
                Collections.unmodifiableMap(team),
                Collections.unmodifiableMap(present),
                Collections.unmodifiableMap(removed));
    }

    private Agent resolve(AgentDefinition agent) {
        return new Agent(
                agent.name(),
                agent.role(),
                agent.owner(),
                agent.attributes(),
                agent.addresses(),
                agent.model() == null ? null : models.get(agent.model()),
                agent.endpoint(),
                agent.persona(),
                agent.slackUser(),
                overridesOf(agent),
                agent.abilities(),
                hasDocuments(agent.name()),
                agent.onChain());
    }

    private Channel resolve(ChannelDefinition channel, boolean removed, Map<EnsName, Agent> team) {
        List<Agent> members = channel.agents().stream().map(team::get).toList();
        SettingValues inForce = channel.settings().over(settings);
        return new Channel(
                channel.id(),
                channel.platform(),
                channel.kind(),
                removed,
                channel.heldGroups().contains(channel.group()) ? null : "/" + channel.id() + "/" + channel.generation(),
                channel.slackName().isEmpty() ? channel.id().value() : channel.slackName(),
                Objects.requireNonNullElse(channel.description(), channel.slackPurpose()),
                channel.description(),
                members,
                channel.openers(),
                channel.slackConnect(),
                channel.directMessages(),
                channel.settings(),
                inForce,
                inForce.timing(),
                channel.mode(),
                Rooms.of(members, team, models.values()),
                channel.schedules(),
                null);
    }

    void transfer(EnsName name, String typed, Owners owners) {
        AgentDefinition agent = agent(name);
        if (agent.onChain() != null) {
            throw Refusal.invalid(
                    name
                            + " belongs to whoever holds its token. Transfer that on chain, and Plenum follows within 2 minutes.");
        }
        Optional<EvmAddress> wallet = EvmAddress.parse(typed);
        String owner = wallet.map(EvmAddress::value).orElse(typed);
        if (owner.equals(agent.owner())) {
            return;
        }
        if (wallet.isPresent()) {
            owners.requireWallets();
        } else if (!owners.exists(owner)) {
            throw Refusal.invalid(
                    "There is no user \"%.80s\". Add the user first, with POST /api/v1/users.".formatted(owner));
        }
        agents.put(name, agent.ownedBy(owner));
    }
}
