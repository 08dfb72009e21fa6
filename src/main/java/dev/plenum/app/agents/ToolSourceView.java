package dev.plenum.app.agents;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.ShownUrl;
import dev.plenum.core.EnsName;
import dev.plenum.team.Team;
import dev.plenum.team.ToolSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An MCP server or a function tool, without what can hold a key: parts of its URL, its command, and its secrets' values.
 *
 * @param kind mcp-http, mcp-stdio or function
 * @param address its URL, with … for each part that could be a key
 * @param secrets the names of its headers or variables
 * @param auth none, oauth or per_user
 * @param agents those that have any of its tools
 */
public record ToolSourceView(
        String name,
        String kind,
        @Nullable String host,
        @Nullable String address,
        @Nullable String description,
        @Nullable Map<String, Object> parameters,
        List<String> secrets,
        boolean approval,
        String auth,
        @Nullable String clientId,
        boolean hasClientSecret,
        List<String> scopes,
        List<String> requesters,
        List<EnsName> agents) {

    static final String HTTP = "mcp-http";
    static final String FUNCTION = "function";

    static ToolSourceView of(ToolSource source, Team team) {
        String transport = source.url() == null ? "mcp-stdio" : HTTP;
        return new ToolSourceView(
                source.name(),
                source.function() == null ? transport : FUNCTION,
                source.url() == null ? null : source.url().getHost(),
                source.url() == null ? null : ShownUrl.of(source.url()),
                source.function() == null ? null : source.function().description(),
                source.function() == null ? null : source.function().parameters(),
                List.copyOf(source.secrets().keySet()),
                source.approval(),
                source.auth().mode().toString(),
                source.auth().clientId(),
                source.auth().clientSecret() != null,
                source.auth().scopes(),
                source.requesters(),
                AgentLookup.namesIn(team, agent -> agent.abilities().uses(source.name())));
    }
}
