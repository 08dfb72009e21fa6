package dev.plenum.api.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Json;
import dev.plenum.core.Wording;
import dev.plenum.identity.Caller;
import dev.plenum.platform.secrets.Vault;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Mono;

/**
 * Answers one message, and keeps nothing. The SDK's server speaks the revision 2026-07-28, and a request of an earlier
 * one is given what that revision asks of it.
 */
@Singleton
class McpProtocol {
    private static final McpJsonMapper JSON = new JacksonMcpJsonMapper(Json.MAPPER);
    private static final McpSchema.Implementation PLENUM =
            McpSchema.Implementation.builder("plenum", "1").build();

    private static final String INITIALIZE = "initialize";

    /** The revisions that begin with {@code initialize}, newest first. */
    private static final List<String> EARLIER = List.of("2025-11-25", "2025-06-18", "2025-03-26");

    private final McpServer server;

    McpProtocol(McpTools tools, Vault vault) {
        server = McpServer.builder()
                .serverInfo(PLENUM)
                .instructions(Wording.of("mcp.instructions"))
                .jsonMapper(JSON)
                // No tool keeps such state, but without a key the SDK warns that nodes cannot share it.
                .requestStateCodec(HmacRequestStateCodec.builder()
                        .key(vault.sign("mcp request state", new byte[0]))
                        .jsonMapper(JSON)
                        .build())
                .feature(ToolsFeature.ofAsync(tools))
                .build();
    }

    Uni<Response> answer(Caller caller, MultiMap headers, byte[] body) {
        JSONRPCMessage message;
        try {
            message = JsonRpc.deserializeMessage(
                    JSON, UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString());
        } catch (IOException e) {
            return refuse(null, ErrorCodes.PARSE_ERROR, Wording.of("mcp.not-json"));
        } catch (JsonRpc.InvalidMessageException e) {
            return refuse(e.id(), ErrorCodes.INVALID_REQUEST, Wording.of("mcp.not-request"));
        }
        if (message instanceof JSONRPCNotification) {
            return Uni.createFrom().item(Response.accepted().build());
        }
        if (!(message instanceof JSONRPCRequest request)) {
            return refuse(null, ErrorCodes.INVALID_REQUEST, Wording.of("mcp.not-request"));
        }
        JsonNode params = Json.MAPPER.valueToTree(Objects.requireNonNullElse(request.params(), Map.of()));
        String revision = params.path("_meta").path(MetaKeys.PROTOCOL_VERSION).textValue();
        String announced = headers.get(Headers.MCP_PROTOCOL_VERSION);
        boolean mayBeEarlier = announced == null
                || EARLIER.contains(announced)
                || request.method().equals(INITIALIZE);
        if (revision == null && mayBeEarlier) {
            // An earlier client takes any other status for a failure of the transport.
            return send(earlier(caller, request, params).map(response -> respond(200, response)));
        }
        Optional<String> wrong = wrongHeader(
                headers, request.method(), revision, params.path("name").textValue());
        return wrong.isPresent()
                ? refuse(request.id(), ErrorCodes.HEADER_MISMATCH, Wording.of("mcp.header", wrong.get()))
                : send(handle(caller, request).map(response -> respond(statusOf(response), response)));
    }

    private Mono<JSONRPCResponse> earlier(Caller caller, JSONRPCRequest request, JsonNode params) {
        if (request.method().equals(INITIALIZE)) {
            String wanted = params.path("protocolVersion").asText();
            Map<String, Object> result = Map.ofEntries(
                    Map.entry("protocolVersion", EARLIER.contains(wanted) ? wanted : EARLIER.get(0)),
                    Map.entry("capabilities", Map.of("tools", Map.of())),
                    Map.entry("serverInfo", PLENUM),
                    Map.entry("instructions", Wording.of("mcp.instructions")));
            return Mono.just(JSONRPCResponse.result(request.id(), result));
        }
        if (request.method().equals("ping")) {
            return Mono.just(JSONRPCResponse.result(request.id(), Map.of()));
        }
        if (params instanceof ObjectNode given) {
            given.putObject("_meta")
                    .put(MetaKeys.PROTOCOL_VERSION, McpSchema.LATEST_PROTOCOL_VERSION)
                    .putObject(MetaKeys.CLIENT_CAPABILITIES);
        }
        return handle(
                caller, new JSONRPCRequest(request.method(), request.id(), JSON.convertValue(params, Object.class)));
    }

    // No tool streams, so a response is a result or an error.
    private Mono<JSONRPCResponse> handle(Caller caller, JSONRPCRequest request) {
        return server.handle(McpTransportContext.create(Map.of(McpTools.CALLER, caller)), request)
                .map(response -> response instanceof McpTransportResponse.Error error
                        ? error.response()
                        : ((McpTransportResponse.Result) response).response());
    }

    /** Proxies route by these headers, so each must say what the body says. */
    private static Optional<String> wrongHeader(
            MultiMap headers, String method, @Nullable String revision, @Nullable String tool) {
        if (!headers.getAll(Headers.MCP_METHOD).equals(List.of(method))) {
            return Optional.of(Headers.MCP_METHOD);
        }
        if (revision != null && !headers.getAll(Headers.MCP_PROTOCOL_VERSION).equals(List.of(revision))) {
            return Optional.of(Headers.MCP_PROTOCOL_VERSION);
        }
        List<String> names = headers.getAll(Headers.MCP_NAME);
        boolean named = tool == null
                || !method.equals(McpSchema.METHOD_TOOLS_CALL)
                || (names.size() == 1 && tool.equals(McpHeaderDecoder.decodeValue(names.get(0))));
        return named ? Optional.empty() : Optional.of(Headers.MCP_NAME);
    }

    private static int statusOf(JSONRPCResponse response) {
        if (response.error() == null) {
            return 200;
        }
        return switch (response.error().code()) {
            case ErrorCodes.METHOD_NOT_FOUND -> 404;
            case ErrorCodes.INTERNAL_ERROR -> 500;
            default -> 400;
        };
    }

    // A client that hangs up cancels the wait through this.
    private static Uni<Response> send(Mono<Response> response) {
        return Uni.createFrom().publisher(JdkFlowAdapter.publisherToFlowPublisher(response));
    }

    private static Uni<Response> refuse(@Nullable Object id, int code, String why) {
        return Uni.createFrom()
                .item(respond(400, JSONRPCResponse.error(id, new JSONRPCResponse.JSONRPCError(code, why))));
    }

    private static Response respond(int status, JSONRPCResponse response) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON)
                .entity(Json.write(response).getBytes(UTF_8))
                .build();
    }
}
