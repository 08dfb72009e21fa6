package dev.plenum.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.api.Api;
import dev.plenum.api.Ids;
import dev.plenum.api.Problem;
import dev.plenum.api.Problems;
import dev.plenum.app.conversations.Search;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Json;
import dev.plenum.identity.Caller;
import dev.plenum.identity.RefusalLog;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Offers the tools that {@code wording/mcp-tools.json} describes. The SDK checks the arguments against their schemas. */
@Singleton
class McpTools implements McpAsyncToolRepository {
    static final String CALLER = Caller.class.getName();

    private final List<McpSchema.Tool> described;
    private final TeamTools team;
    private final RefusalLog refusals;

    McpTools(TeamTools team, RefusalLog refusals) throws IOException {
        this.team = team;
        this.refusals = refusals;
        String file = IOUtils.resourceToString("wording/mcp-tools.json", UTF_8, McpTools.class.getClassLoader());
        described = List.of(Json.read(file, McpSchema.Tool[].class));
    }

    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
        return Mono.just(ToolsPage.of(described));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
        return Mono.justOrEmpty(described.stream()
                        .filter(tool -> tool.name().equals(name))
                        .findFirst())
                .map(tool -> McpAsyncTool.of(tool, this::call));
    }

    private Mono<McpAsyncResponse<CallToolOutcome>> call(McpRequestContext context, McpSchema.CallToolRequest request) {
        Caller caller = (Caller) context.transportContext().get(CALLER);
        JsonNode arguments = Json.tree(Objects.requireNonNullElse(request.arguments(), Map.of()));
        Uni<CallToolOutcome> outcome = Uni.createFrom()
                .<Object>deferred(() -> run(caller, request.name(), arguments))
                .map(McpTools::succeeded)
                .onFailure()
                .recoverWithItem(failure -> failed(caller, request.name(), failure));
        return Mono.fromCompletionStage(outcome::subscribeAsCompletionStage).map(McpAsyncResponse::result);
    }

    private Uni<?> run(Caller caller, String tool, JsonNode arguments) {
        String channel = arguments.path("channel").asText();
        String cursor = arguments.path("cursor").textValue();
        return switch (tool) {
            case "list_teams" -> Uni.createFrom().item(team.list(caller));
            case "ask_team" ->
                team.ask(
                        caller,
                        new ChannelId(channel),
                        arguments.path("question").asText());
            case "reply" ->
                team.reply(
                        caller, conversation(arguments), arguments.path("text").asText());
            case "get_conversation" ->
                team.get(caller, conversation(arguments), arguments.path("wait").asBoolean(true), cursor);
            case "search_conversations" -> {
                String query = arguments.path("query").asText();
                Search search =
                        Search.of(query, channel, arguments.path("status").asText(), null, null);
                yield Uni.createFrom().item(team.search(caller, search, cursor));
            }
            default -> throw new IllegalStateException("The tool " + tool + " is described, and does nothing");
        };
    }

    private static UUID conversation(JsonNode arguments) {
        return Ids.conversation(arguments.path("conversation").asText());
    }

    // Some clients show a model only the text, and others only the structure.
    private static CallToolOutcome succeeded(Object result) {
        String json = Json.writeWithoutNulls(result);
        return saying(json)
                .structuredContent(Json.read(json, Object.class))
                .isError(false)
                .build();
    }

    /** As a result, since a client keeps the protocol's errors from its model. */
    private CallToolOutcome failed(Caller caller, String tool, Throwable failure) {
        Problem problem = Problems.of(failure);
        if (problem.status() == 403) {
            refusals.request(caller, "POST " + Api.MCP + " " + tool, problem.detail());
        }
        return saying(problem.detail()).isError(true).build();
    }

    private static CallToolResult.Builder saying(String text) {
        return CallToolResult.builder()
                .addContent(McpSchema.TextContent.builder(text).build());
    }
}
