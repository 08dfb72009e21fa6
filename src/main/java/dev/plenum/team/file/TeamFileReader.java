package dev.plenum.team.file;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.prompt.Persona;
import dev.plenum.team.Price;
import dev.plenum.team.edit.AbilitiesChange;
import dev.plenum.team.edit.AgentChange;
import dev.plenum.team.edit.ChannelChange;
import dev.plenum.team.edit.Edit;
import dev.plenum.team.edit.EndpointChange;
import dev.plenum.team.edit.ModelChange;
import dev.plenum.team.edit.ScheduleEntries;
import dev.plenum.team.edit.SourceChanges;
import dev.plenum.team.edit.TeamChange;
import dev.plenum.team.edit.ToolSourceChange;
import dev.plenum.team.file.yaml.YamlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Turns a team file's YAML into changes. It checks the file's shape; the changes check what it means. */
final class TeamFileReader {
    private static final String TOP = "models mcp_servers function_tools agents channels";
    private static final String MODEL =
            "provider model base_url api_key headers temperature context_tokens tool_calls price api max_output_tokens reasoning";
    private static final String AGENT =
            "name role owner attributes addresses model endpoint persona slack_user knowledge sources templates "
                    + AbilitiesChange.KEYS;
    private static final String ENDPOINT = "url protocol api_key model sign_x402";
    private static final String PERSONA = "role background goal response_format";
    private static final String CHANNEL =
            "id platform description people apps slack_connect direct_messages direct_guests mode settings agents schedules";

    private final FileEnvironment fileEnvironment;
    private final Map<Object, YamlValue> named = new HashMap<>();

    TeamFileReader(FileEnvironment fileEnvironment) {
        this.fileEnvironment = fileEnvironment;
    }

    TeamChange read(YamlValue root) {
        EntryFields top = new EntryFields(root, fileEnvironment, TOP);
        List<ToolSourceChange> tools = new ArrayList<>(eachNamed(
                top.value("mcp_servers"), (name, entry) -> ToolSourceChange.server(name, entry, fileEnvironment)));
        tools.addAll(eachNamed(top.value("function_tools"), (name, entry) -> {
            if (tools.stream().anyMatch(server -> server.name().equals(name))) {
                entry.reject("An MCP server has this name too. Rename one of them.");
            }
            return ToolSourceChange.function(name, entry, fileEnvironment);
        }));
        return new TeamChange(
                eachNamed(top.value("models"), this::model),
                tools,
                top.each("agents", this::agent).value().orElse(List.of()),
                top.each("channels", this::channel).value().orElse(List.of()));
    }

    private ModelChange model(String name, YamlValue entry) {
        EntryFields model = new EntryFields(entry, fileEnvironment, MODEL);
        return new ModelChange(
                name,
                model.text("provider"),
                model.expanded("model"),
                model.expanded("base_url"),
                model.secret("api_key"),
                model.secrets("headers"),
                model.number("temperature"),
                model.number("context_tokens"),
                model.text("tool_calls"),
                model.read("price", this::price),
                model.text("api"),
                model.number("max_output_tokens"),
                model.text("reasoning"));
    }

    private Optional<Price.Change> price(YamlValue entry) {
        EntryFields price = new EntryFields(entry, fileEnvironment, "input output cache_read cache_write");
        return Optional.of(new Price.Change(
                price.number("input"),
                price.number("output"),
                price.number("cache_read"),
                price.number("cache_write")));
    }

    private Optional<AgentChange> agent(YamlValue entry) {
        EntryFields agent = new EntryFields(entry, fileEnvironment, AGENT);
        Edit<EndpointChange> endpoint = agent.read("endpoint", this::endpoint);
        Edit<Persona> persona = agent.read("persona", this::persona);
        return identity(entry, agent, "name", TeamFileReader::ensName)
                .map(name -> new AgentChange(
                        name,
                        agent.text("role"),
                        agent.text("owner"),
                        agent.map("attributes", YamlValue::text),
                        agent.map("addresses", YamlValue::text),
                        agent.text("model"),
                        endpoint,
                        persona,
                        agent.text("slack_user"),
                        agent.read("knowledge", fileEnvironment::documents),
                        SourceChanges.read(agent, fileEnvironment),
                        templates(agent),
                        AbilitiesChange.read(agent)));
    }

    private Optional<EndpointChange> endpoint(YamlValue entry) {
        EntryFields endpoint = new EntryFields(entry, fileEnvironment, ENDPOINT);
        return Optional.of(new EndpointChange(
                endpoint.expanded("url"),
                endpoint.text("protocol"),
                endpoint.secret("api_key"),
                endpoint.expanded("model"),
                endpoint.text("sign_x402")));
    }

    private Optional<Persona> persona(YamlValue entry) {
        EntryFields persona = new EntryFields(entry, fileEnvironment, PERSONA);
        Function<String, String> part = key -> persona.text(key).value().orElse("");
        return Optional.of(new Persona(
                part.apply("role"), part.apply("background"), part.apply("goal"), part.apply("response_format")));
    }

    // Only a written null returns to the default: a template left empty by mistake is refused.
    private static Map<String, Edit<String>> templates(EntryFields agent) {
        Map<String, Edit<String>> templates = new TreeMap<>();
        agent.value("templates").map(YamlValue::entries).orElse(Map.of()).forEach((key, value) -> {
            boolean reset = value.isNull() && !value.isMissing();
            templates.put(key, reset ? Edit.to(null) : Edit.to(value).convert(YamlValue::verbatim));
        });
        return templates;
    }

    private Optional<ChannelChange> channel(YamlValue entry) {
        EntryFields channel = new EntryFields(entry, fileEnvironment, CHANNEL);
        return identity(entry, channel, "id", TeamFileReader::channelId)
                .map(id -> new ChannelChange(
                        new ChannelId(id),
                        channel.text("platform"),
                        channel.text("description"),
                        channel.text("people"),
                        channel.list("apps"),
                        channel.text("slack_connect"),
                        channel.text("direct_messages"),
                        channel.text("direct_guests"),
                        channel.text("mode"),
                        channel.map("settings", YamlValue::text),
                        channel.list("agents"),
                        channel.read("schedules", ScheduleEntries::read)));
    }

    /** The entry's name as it was typed, if it is valid and the first of its kind. */
    private Optional<String> identity(
            YamlValue entry, EntryFields fields, String key, Function<YamlValue, Optional<?>> parser) {
        Optional<YamlValue> value = fields.value(key);
        if (value.isEmpty()) {
            entry.reject("This entry needs the key \"" + key + "\".");
            return Optional.empty();
        }
        Optional<?> identity = parser.apply(value.get());
        Optional<YamlValue> first = identity.map(id -> named.putIfAbsent(id, value.get()));
        if (first.isPresent()) {
            value.get()
                    .reject("%s is already given on line %s. Keep one entry."
                            .formatted(identity.orElseThrow(), first.get().line()));
            return Optional.empty();
        }
        return identity.flatMap(id -> value.get().text());
    }

    private static Optional<?> ensName(YamlValue value) {
        try {
            return value.text().map(EnsName::new);
        } catch (IllegalArgumentException e) {
            value.reject("\"%.80s\" will not do. %s".formatted(value.text().orElse(""), e.getMessage()));
            return Optional.empty();
        }
    }

    private static Optional<?> channelId(YamlValue value) {
        if (value.text().orElse("").contains("${")) {
            value.reject("${NAME} works only in keys, URLs, headers and model names. Write the id itself.");
        }
        return value.text().map(ChannelId::new);
    }

    private static <T> List<T> eachNamed(Optional<YamlValue> map, BiFunction<String, YamlValue, T> reader) {
        return map.map(YamlValue::entries).orElse(Map.of()).entrySet().stream()
                .map(entry -> reader.apply(entry.getKey(), entry.getValue()))
                .toList();
    }
}
