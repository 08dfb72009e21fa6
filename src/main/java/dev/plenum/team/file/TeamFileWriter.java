package dev.plenum.team.file;

import dev.plenum.core.EnsName;
import dev.plenum.core.Openers;
import dev.plenum.prompt.Persona;
import dev.plenum.team.Abilities;
import dev.plenum.team.Answering;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.team.Price;
import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import dev.plenum.team.edit.AbilitiesChange;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.ScheduleEntries;
import dev.plenum.team.file.yaml.YamlWriter;
import dev.plenum.team.store.AgentDefinition;
import dev.plenum.team.store.ChannelDefinition;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the team as a team file, for one reader. */
final class TeamFileWriter {
    private static final String HEADER = """
            # A Plenum team. Each secret is a variable to set in the environment.
            # Documents and other owners' templates are left out; applying this file keeps them.
            """;

    private final EditableTeam team;
    private final Predicate<AgentDefinition> withTemplates;
    private final Set<String> variables = new HashSet<>();

    TeamFileWriter(EditableTeam team, Predicate<AgentDefinition> withTemplates) {
        this.team = team;
        this.withTemplates = withTemplates;
    }

    String write() {
        Entry models = new Entry();
        team.models.forEach((name, model) -> models.put(name, model(model)));
        Entry file = new Entry()
                .put("models", models)
                .put("mcp_servers", toolSources(false))
                .put("function_tools", toolSources(true))
                .put("agents", list(team.agents.values(), agent -> agent(agent).keys))
                .put("channels", list(team.channels.values(), channel -> channel(channel).keys));
        return HEADER + YamlWriter.write(file.keys);
    }

    private Entry model(Model model) {
        Entry headers = secrets(model.headers(), model.name());
        return new Entry()
                .put("provider", model.provider())
                .put("model", model.model())
                .put("api", model.api())
                .put("base_url", url(model.baseUrl(), model.name()))
                .put("api_key", secret(model.apiKey(), model.name() + " api key"))
                .put("headers", headers)
                .put("temperature", model.temperature())
                .put("context_tokens", model.contextTokens())
                .put("max_output_tokens", model.maxOutputTokens())
                .put("reasoning", model.reasoning())
                .putUnless("tool_calls", model.toolCalls(), Model.ToolCalls.NATIVE)
                .put("price", price(model.price()));
    }

    private static @Nullable Entry price(@Nullable Price price) {
        return price == null
                ? null
                : new Entry()
                        .put("input", number(price.input()))
                        .put("output", number(price.output()))
                        .put("cache_read", number(price.cacheRead()))
                        .put("cache_write", number(price.cacheWrite()));
    }

    /** YAML would put a tag on a decimal that has no point. */
    private static @Nullable Number number(@Nullable BigDecimal amount) {
        return amount != null && amount.scale() == 0 ? amount.toBigInteger() : amount;
    }

    private Entry toolSources(boolean functions) {
        Entry all = new Entry();
        team.toolSources.values().stream()
                .filter(source -> (source.function() != null) == functions)
                .forEach(source -> all.put(source.name(), toolSource(source)));
        return all;
    }

    private Entry toolSource(ToolSource source) {
        Entry secrets = secrets(source.secrets(), source.name());
        Entry entry = new Entry().put("url", url(source.url(), source.name()));
        ToolSource.Signature function = source.function();
        if (function != null) {
            entry.put("description", function.description()).put("parameters", function.parameters());
        }
        List<String> command = source.command();
        if (!command.isEmpty()) {
            entry.put("command", command.get(0)).put("args", command.subList(1, command.size()));
        }
        ToolSource.Auth auth = source.auth();
        return entry.put(source.url() == null ? "env" : "headers", secrets)
                .put("approval", source.approval() ? "required" : null)
                .putIfAny("requesters", source.requesters())
                .putUnless("auth", auth.mode(), ToolSource.Auth.Mode.NONE)
                .put("client_id", auth.clientId())
                .put("client_secret", secret(auth.clientSecret(), source.name() + " client secret"))
                .putIfAny("scopes", auth.scopes());
    }

    private static List<?> grants(List<Abilities.Grant> grants) {
        return grants.stream()
                .map(grant -> grant.approvalWord() == null && grant.requesters().isEmpty()
                        ? grant.name()
                        : new Entry()
                                .put("name", grant.name())
                                .put("approval", grant.approvalWord())
                                .putIfAny("requesters", grant.requesters())
                                .keys)
                .toList();
    }

    private static @Nullable Object delegates(Abilities abilities) {
        if (abilities.delegatesToMentioned()) {
            return AbilitiesChange.MENTIONED;
        }
        return abilities.delegates().isEmpty() ? null : list(abilities.delegates(), EnsName::value);
    }

    private Entry agent(AgentDefinition agent) {
        Abilities abilities = agent.abilities();
        Entry stageModels = new Entry();
        abilities.answering().models().forEach((stage, model) -> stageModels.put(stage.toString(), model));
        Entry templates = new Entry();
        if (withTemplates.test(agent)) {
            team.overridesOf(agent).forEach((key, version) -> templates.put(key.toString(), version.content()));
        }
        Entry entry = new Entry().put("name", agent.name().value());
        if (agent.onChain() == null) {
            entry.put("role", agent.role())
                    .put("owner", agent.owner())
                    .put("attributes", agent.attributes())
                    .put("addresses", agent.addresses())
                    .put("model", agent.model())
                    .put("endpoint", endpoint(agent.endpoint(), agent.name().shortName()))
                    .put("persona", persona(agent.persona()));
        }
        return entry.put("slack_user", agent.slackUser())
                .putIfAny("tools", grants(abilities.tools()))
                .putIfAny("optional_tools", grants(abilities.optionalTools()))
                .putIfAny("approvers", abilities.approvers())
                .putIfAny("requesters", abilities.requesters())
                .put("delegates_to", delegates(abilities))
                .put("posture", abilities.posture())
                .putUnless("answering", abilities.answering().mode(), Answering.Mode.AUTO)
                .put("stage_models", stageModels)
                .putUnless("memory", abilities.memory(), Abilities.Memory.CHANNEL)
                .put("sources", sources(agent.name()))
                .put("templates", templates);
    }

    private Entry sources(EnsName agent) {
        Entry all = new Entry();
        team.sourcesOf(agent).forEach((name, source) -> all.put(name, source(source, agent.shortName() + " " + name)));
        return all;
    }

    private Entry source(DocumentSource source, String holder) {
        boolean isFolder = source.kind() == DocumentSource.Kind.FOLDER;
        String every = source.every().toString().substring(2).toLowerCase(Locale.ROOT);
        return new Entry()
                .put(source.kind().toString(), isFolder ? source.address() : url(URI.create(source.address()), holder))
                .put("branch", source.branch())
                .put("path", source.path())
                .put("link", source.link())
                .put("username", source.username())
                .put("token", secret(source.token(), holder + " token"))
                .put("every", source.every().equals(DocumentSource.USUAL_INTERVAL) ? null : every);
    }

    private @Nullable Entry endpoint(@Nullable Endpoint endpoint, String agent) {
        if (endpoint == null) {
            return null;
        }
        return new Entry()
                .put("url", url(endpoint.url(), agent))
                .put("protocol", endpoint.protocol())
                .put("api_key", secret(endpoint.apiKey(), agent + " api key"))
                .put("model", endpoint.model())
                .put("sign_x402", endpoint.signX402() ? true : null);
    }

    private static @Nullable Entry persona(@Nullable Persona persona) {
        if (persona == null) {
            return null;
        }
        return new Entry()
                .put("role", persona.role())
                .put("background", persona.background())
                .put("goal", persona.goal())
                .put("response_format", persona.responseFormat());
    }

    private static Entry channel(ChannelDefinition channel) {
        Entry settings = new Entry();
        channel.settings()
                .given()
                .forEach((setting, value) ->
                        settings.put(setting.key(), setting.kind().typed(value)));
        return new Entry()
                .put("id", channel.id().value())
                .put("platform", channel.platform())
                .put("description", channel.description())
                .put("people", channel.openers().mentionOnly() ? "mention" : "all")
                .put("apps", apps(channel.openers()))
                .put("slack_connect", channel.slackConnect() ? "allow" : "ignore")
                .put("direct_messages", channel.directMessages().on())
                .put("direct_guests", channel.directMessages().guests())
                .put("mode", channel.mode())
                .put("settings", settings)
                .put("agents", list(channel.agents(), EnsName::value))
                .putIfAny("schedules", list(channel.schedules(), ScheduleEntries::keysOf));
    }

    private static Object apps(Openers openers) {
        if (openers.allApps()) {
            return "all";
        }
        return openers.appIds().isEmpty()
                ? "none"
                : openers.appIds().stream().sorted().toList();
    }

    // Some gateways take their key in the query.
    private @Nullable String url(@Nullable URI url, String holder) {
        if (url == null) {
            return null;
        }
        return url.getRawQuery() == null ? url.toString() : variable(holder + " url");
    }

    private @Nullable String secret(@Nullable Secret secret, String words) {
        return secret == null ? null : variable(words);
    }

    private Entry secrets(Map<String, Secret> secrets, String holder) {
        Entry entry = new Entry();
        secrets.keySet().forEach(name -> entry.put(name, variable(holder + " " + name)));
        return entry;
    }

    private static <T, R> List<R> list(Collection<T> items, Function<T, R> written) {
        return items.stream().map(written).toList();
    }

    private String variable(String words) {
        String stem =
                words.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_").replaceFirst("^(?=\\d)", "_");
        String name = stem;
        for (int n = 2; !variables.add(name); n++) {
            name = stem + "_" + n;
        }
        return "${" + name + "}";
    }

    /** Keys in the order they are put, without those that have nothing to say. */
    private static final class Entry {
        final Map<String, Object> keys = new LinkedHashMap<>();

        Entry put(String key, @Nullable Object value) {
            Object plain = value instanceof Entry entry ? entry.keys : value;
            if (plain != null && !plain.equals("") && !plain.equals(Map.of())) {
                keys.put(key, plain instanceof Enum ? plain.toString() : plain);
            }
            return this;
        }

        /** Elsewhere an empty list is written, since it clears the stored one. */
        Entry putIfAny(String key, Collection<?> values) {
            return values.isEmpty() ? this : put(key, values);
        }

        <E extends Enum<E>> Entry putUnless(String key, E value, E usual) {
            return value == usual ? this : put(key, value);
        }
    }
}
