package dev.plenum.runtime.tools;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.outbound.CallFailed;
import dev.plenum.outbound.Outbound;
import dev.plenum.runtime.Json;
import dev.plenum.team.Abilities;
import dev.plenum.team.ToolSource;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpTransportSessionNotFoundException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One MCP server, connected when it is first needed and again after it fails. */
final class McpServer implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(McpServer.class);
    private static final McpJsonMapper JSON = new JacksonMcpJsonMapper(new ObjectMapper());
    private static final Duration TO_CONNECT = Duration.ofSeconds(5);
    private static final Duration TO_START = Duration.ofSeconds(20);
    /** How long its list of tools is trusted, and how long it is left alone after it gave none. */
    private static final Duration LIST_LASTS = Duration.ofSeconds(30);
    /** A call's own deadline comes sooner, and interrupts it. */
    private static final Duration LONGEST_CALL = Duration.ofDays(1);

    private static final Duration BETWEEN_PINGS = Duration.ofSeconds(2);
    private static final int MOST_RESPONSE_BYTES = 16 << 20;
    private static final int MOST_PAGES = 20;

    final ToolSource source;
    private final Outbound outbound;
    private final Clock clock;
    private final AtomicInteger calls = new AtomicInteger();
    private @Nullable Connection connection;
    private List<McpSchema.Tool> listed = List.of();
    private Instant listedAt = Instant.MIN;

    private record Connection(McpSyncClient client, CancellingTransport transport) {}

    McpServer(ToolSource source, Outbound outbound, Clock clock) {
        this.source = source;
        this.outbound = outbound;
        this.clock = clock;
    }

    /** None while the server is dead. */
    synchronized List<Tool> tools() {
        // A server that does one thing at a time gives no list during a long call, and must not be ended for that.
        if (calls.get() == 0 && !listedAt.plus(LIST_LASTS).isAfter(clock.instant())) {
            // A connection that has rested may have gone with a restart of the server.
            listed = (connection == null ? list() : list().or(this::list)).orElse(List.of());
            listedAt = clock.instant();
        }
        return listed.stream()
                .map(tool -> new Tool(
                        source.name() + Abilities.Grant.SEPARATOR + tool.name(),
                        Objects.requireNonNullElse(tool.description(), ""),
                        tool.inputSchema(),
                        Tool.Care.ONCE,
                        (key, arguments, deadline) -> call(tool.name(), arguments)))
                .toList();
    }

    private Optional<List<McpSchema.Tool>> list() {
        try {
            McpSyncClient open = connected().client();
            return Optional.of(CompletableFuture.supplyAsync(() -> pagesOf(open), ToolThreads.POOL)
                    .orTimeout(TO_CONNECT.toMillis(), TimeUnit.MILLISECONDS)
                    .join());
        } catch (RuntimeException e) {
            LOG.warnf(
                    "The MCP server %s gave no list of tools (%s). Turns go on without them.",
                    source.name(), kindOf(e));
            close();
            return Optional.empty();
        }
    }

    private List<McpSchema.Tool> pagesOf(McpSyncClient open) {
        List<McpSchema.Tool> all = new ArrayList<>();
        String cursor = null;
        for (int page = 0; page < MOST_PAGES; page++) {
            McpSchema.ListToolsResult result = open.listTools(cursor);
            all.addAll(result.tools());
            cursor = result.nextCursor();
            if (cursor == null || cursor.isEmpty()) {
                return all;
            }
        }
        LOG.warnf(
                "The MCP server %s lists more than %d pages of tools. Only the first %d tools are offered.",
                source.name(), MOST_PAGES, all.size());
        return all;
    }

    private Tool.Result call(String tool, Map<String, Object> arguments) {
        Connection open;
        try {
            open = connected();
        } catch (RuntimeException e) {
            return Tool.Result.failure(ToolWording.of("call.unreachable", source.name()));
        }
        calls.incrementAndGet();
        Future<?> watcher = ToolThreads.POOL.submit(() -> watch(open));
        McpSchema.CallToolRequest request =
                McpSchema.CallToolRequest.builder(tool).arguments(arguments).build();
        try {
            McpSchema.CallToolResult result = open.client().callTool(request);
            String text = result.content().stream().map(McpServer::textOf).collect(Collectors.joining("\n"));
            if (text.isEmpty() && result.structuredContent() != null) {
                text = Json.write(result.structuredContent());
            }
            return new Tool.Result(text, Boolean.TRUE.equals(result.isError()), null);
        } catch (McpError refused) {
            return Tool.Result.failure(ToolWording.of("call.failed", String.valueOf(refused.getMessage())));
        } catch (RuntimeException e) {
            if (ExceptionUtils.indexOfType(e, InterruptedException.class) < 0) {
                drop(open);
            } else {
                open.transport().cancel(request);
            }
            throw new CallFailed(Cause.CONNECTION, "The MCP server " + source.name() + " failed (" + kindOf(e) + ").");
        } finally {
            open.transport().forget(request);
            watcher.cancel(true);
            calls.decrementAndGet();
        }
    }

    /** Runs beside a call until it is interrupted: the client does not fail a call whose server goes away. */
    private void watch(Connection open) {
        try {
            do {
                Thread.sleep(BETWEEN_PINGS.toMillis());
            } while (isThere(open.client()));
            drop(open);
        } catch (InterruptedException callEnded) {
            Thread.currentThread().interrupt();
        }
    }

    /** One that is busy, or refuses a ping, may still answer the call. */
    private static boolean isThere(McpSyncClient open) {
        try {
            open.ping();
            return true;
        } catch (RuntimeException e) {
            return ExceptionUtils.indexOfType(e, ConnectException.class) < 0
                    && ExceptionUtils.indexOfType(e, McpTransportSessionNotFoundException.class) < 0;
        }
    }

    private static String textOf(McpSchema.Content content) {
        if (content instanceof McpSchema.TextContent text) {
            return text.text();
        }
        if (content instanceof McpSchema.EmbeddedResource embedded
                && embedded.resource() instanceof McpSchema.TextResourceContents text) {
            return text.text();
        }
        return content instanceof McpSchema.ResourceLink link
                ? link.uri()
                : ToolWording.of("call.not-text", content.type());
    }

    private synchronized Connection connected() {
        if (connection == null) {
            URI url = source.url();
            McpClientTransport transport = url == null ? program() : http(url);
            CancellingTransport cancelling = new CancellingTransport(transport);
            McpSyncClient opening = McpClient.sync(cancelling)
                    .clientInfo(McpSchema.Implementation.builder("plenum", "1").build())
                    .initializationTimeout(url == null ? TO_START : TO_CONNECT)
                    .requestTimeout(LONGEST_CALL)
                    .build();
            try {
                opening.initialize();
            } catch (RuntimeException e) {
                opening.close();
                throw e;
            }
            Connection open = new Connection(opening, cancelling);
            connection = open;
            if (transport instanceof StdioClientTransport program) {
                // The client itself does not notice, and would leave each call to wait for its deadline.
                ToolThreads.POOL.execute(() -> {
                    program.awaitForExit();
                    drop(open);
                });
            }
        }
        return connection;
    }

    private McpClientTransport http(URI url) {
        return HttpClientStreamableHttpTransport.builder(url.getScheme() + "://" + url.getRawAuthority())
                .endpoint((url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
                .clientBuilder(outbound.httpClient().version(HttpClient.Version.HTTP_1_1))
                .connectTimeout(TO_CONNECT)
                .maxResponseSize(MOST_RESPONSE_BYTES)
                .jsonMapper(JSON)
                .addHttpRequestCustomizer((request, method, target, body, context) -> {
                    source.secrets().forEach((name, value) -> request.setHeader(name, value.reveal()));
                    outbound.proxyAuthorization(url)
                            .ifPresent(login -> request.setHeader("Proxy-Authorization", login));
                })
                .build();
    }

    /** The service's own environment holds its secrets, so the program gets only PATH and what is listed for it. */
    private McpClientTransport program() {
        ServerParameters parameters = ServerParameters.builder(source.command().get(0))
                .args(source.command().subList(1, source.command().size()))
                .build();
        parameters.getEnv().keySet().retainAll(Set.of("PATH"));
        source.secrets().forEach((name, value) -> parameters.getEnv().put(name, value.reveal()));
        StdioClientTransport transport = new StdioClientTransport(parameters, JSON, MOST_RESPONSE_BYTES) {
            @Override
            protected ProcessBuilder getProcessBuilder() {
                ProcessBuilder bare = new ProcessBuilder();
                bare.environment().clear();
                return bare;
            }
        };
        transport.setStdErrorHandler(line -> LOG.debugf("The MCP server %s wrote to its error output.", source.name()));
        return transport;
    }

    // The name alone: a message may hold the address or a header.
    private static String kindOf(RuntimeException e) {
        return ExceptionUtils.getRootCause(e).getClass().getSimpleName();
    }

    /** Fails the calls that are under way on it. A newer connection stays. */
    private synchronized void drop(Connection failed) {
        if (failed.equals(connection)) {
            close();
        }
    }

    @Override
    public synchronized void close() {
        if (connection != null) {
            connection.client().close();
            connection = null;
        }
    }
}
