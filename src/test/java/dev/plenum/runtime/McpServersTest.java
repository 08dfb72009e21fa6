package dev.plenum.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.Outbound;
import dev.plenum.runtime.tools.Accounts;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolInvocation;
import dev.plenum.runtime.tools.Toolbox;
import dev.plenum.team.Model;
import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import dev.plenum.testing.Alongside;
import dev.plenum.testing.Images;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers of both revisions, and what becomes of one that is slow, noisy or down. */
@Timeout(60)
@Alongside
class McpServersTest {
    private static final String REVISION = "2026-07-28";
    private static final String TIDES =
            "'content': [{'type': 'text', 'text': 'Found 2 tides.'}], 'structuredContent': {'at': ['04:10', '16:35']}";
    private static final String WARNING = "Warning: the tools of sea were out of reach for this reply.\n\n";
    /** An older server in the shell. It answers each request with the one result that suits them all. */
    private static final String OLDER_PROGRAM = """
            echo Welcome
            while read -r line; do
              id=$(echo "$line" | sed -n 's/.*"id":\\("[^"]*"\\).*/\\1/p')
              [ -z "$id" ] || echo '{"jsonrpc": "2.0", "id": '"$id"', "result": {"protocolVersion": "2024-11-05",
                "capabilities": {"tools": {}}, "serverInfo": {"name": "sea", "version": "1"},
                "tools": [{"name": "tides", "inputSchema": {}}], %s}}' | tr -d '\\n'
              echo
            done""".formatted(TIDES.replace('\'', '"'));

    private final ScriptedServer server = ScriptedServer.start();
    private final ScriptedAgent model = server.agent("model");
    private final ScriptedAgent sea = server.agent("sea");
    private final ToolSource overHttp = at(sea.baseUrl(Model.Provider.OPENAI));
    private final Runtimes runtimes = Calls.runtimes(Map.of(), Calls.NO_DOCUMENTS);
    private final CountDownLatch started = new CountDownLatch(1);
    /** No call is answered until this many have come. */
    private volatile CountDownLatch together = new CountDownLatch(1);

    @AfterEach
    void stop() {
        runtimes.endPrograms();
        server.close();
    }

    @Test
    void a_server_that_refuses_the_handshake_gives_all_its_pages_and_its_data_beside_its_text() {
        serveStrictly(TIDES);
        started.countDown();
        model.willCall("", "sea--tides", "{'port': 'Eelbrook'}").willSay("At 04:10.");

        assertThat(answer(overHttp)).isEqualTo("At 04:10.");

        assertThat(model.lastRequest().toolResults()).containsExactly("Found 2 tides.\n{\"at\":[\"04:10\",\"16:35\"]}");
        assertThat(sea.lastRequest().header("X-Key")).isEqualTo("sea-key");
        assertThat(check(overHttp).detail()).isEqualTo("It speaks 2026-07-28 and has 2 tools: sea--winds, sea--tides");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'content': [{'type': 'text', 'text': '[ 1 ]'}], 'structuredContent': [1]             | [ 1 ]
            'content': [{'type': 'text', 'text': 'Low'}], 'structuredContent': {'result': 'Low'} | Low
            'content': [], 'structuredContent': {'n': 2}                                         | {"n":2}
            'content': [{'type': 'image', 'data': 'AA==', 'mimeType': 'image/png'}]              | [an image that could not be used. It is damaged, or is not a PNG, JPEG, GIF or WebP image. Save it as PNG or JPEG.]
            'content': [{'type': 'audio', 'data': 'AA==', 'mimeType': 'audio/wav'}]              | [audio content, which is not shown]
            'content': [{'type': 'resource', 'resource': {'uri': 'sea:1', 'text': 'Calm'}}]      | Calm
            """)
    void the_model_reads_each_thing_once(String result, String read) {
        serveStrictly(result);
        started.countDown();
        model.willCall("", "sea--tides", "{'port': 'Eelbrook'}").willSay("Done.");

        answer(overHttp);

        assertThat(model.lastRequest().toolResults()).containsExactly(read);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type': 'image', 'mimeType': 'image/png', 'data': '%s'}",
                "{'type': 'resource', 'resource': {'uri': 'sea:1', 'mimeType': 'image/png', 'blob': '%s'}}"
            })
    void an_image_in_a_result_reaches_the_model(String content) {
        serveStrictly(
                "'content': [" + content.formatted(Base64.getEncoder().encodeToString(Images.of("png", 30, 20))) + "]");
        started.countDown();
        model.willCall("", "sea--tides", "{'port': 'Eelbrook'}").willSay("Done.");

        answer(overHttp);

        assertThat(Images.widthsIn(model.lastRequest())).containsExactly(30);
    }

    @Test
    void a_server_that_starts_too_late_for_one_turn_has_its_tools_in_the_next() {
        serveStrictly(TIDES);
        model.willAlwaysSay("Done.");
        Call hurried = new Equipped(overHttp)
                .call(Way.OPENAI.to(model), "sea")
                .within(Duration.ofSeconds(6))
                .build();

        assertThat(((Answer.Replied) runtimes.answer(hurried)).text()).isEqualTo(WARNING + "Done.");
        started.countDown();

        assertThat(answer(overHttp)).isEqualTo("Done.");
        assertThat(model.lastRequest().toolNames()).contains("sea--tides");
        assertThat(sea.requests())
                .filteredOn(request -> "server/discover".equals(request.header("Mcp-Method")))
                .hasSize(1);
    }

    @Test
    void the_model_and_the_thread_are_told_of_a_server_that_is_down_and_a_pass_stays_a_pass() {
        sea.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 503, ""));
        model.willSay("<think>Hm.</think>At noon, I think.", ":pass:");

        assertThat(answer(overHttp)).isEqualTo(WARNING + "At noon, I think.");
        assertThat(model.lastRequest().system()).contains("cannot be reached now: sea.");
        assertThat(answer(overHttp)).isEqualTo(":pass:");
    }

    @Test
    void a_program_keeps_its_tools_though_it_writes_a_gigabyte_of_errors_in_one_line_and_a_banner() {
        model.willCall("", "sea--tides", "{}").willSay("At 04:10.");

        assertThat(answer(program("sh", "-c", "head -c 1000000000 /dev/zero >&2\n" + OLDER_PROGRAM)))
                .isEqualTo("At 04:10.");

        assertThat(model.lastRequest().toolResults()).singleElement().asString().contains("Found 2 tides.", "16:35");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void hundreds_of_calls_run_at_once(boolean http) throws Exception {
        int calls = 200;
        together = new CountDownLatch(calls);
        serveStrictly(TIDES);
        started.countDown();
        Outbound outbound = Outbound.from(Map.of());
        Call call = new Equipped(http ? overHttp : program("sh", "-c", OLDER_PROGRAM))
                .call(Way.OPENAI.to(model), "sea--tides")
                .build();
        ExecutorService threads = Executors.newFixedThreadPool(calls);
        try (Toolbox toolbox = new Toolbox(
                outbound, new JsonPoster(outbound, Clock.systemUTC(), 1), Clock.systemUTC(), Accounts.NONE)) {
            Tool.Action tides = toolbox.of(call).get(0).action();
            Callable<Tool.Result> one = () -> tides.run(
                    new ToolInvocation("1", null, null), Map.of("port", "Eelbrook"), Deadline.after(call.timeout()));

            for (Future<Tool.Result> result : threads.invokeAll(Collections.nCopies(calls, one))) {
                assertThat(result.get().text()).startsWith("Found 2 tides.");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @ParameterizedTest
    @CsvSource({"401, Check the token", "404, Check the path", "307, Use the final url", "200, is an MCP server"})
    void a_check_names_the_fix_for_a_status(int status, String fix) {
        sea.willAlways((request, exchange) -> ScriptedAgent.send(exchange, status, "No, sea-key."));

        assertThat(check(overHttp).works()).isFalse();
        assertThat(check(overHttp).detail()).contains(fix).doesNotContain("sea-key");
    }

    @Test
    void a_check_names_a_server_that_is_gone_and_a_program_that_is_missing_or_ends() {
        ScriptedServer gone = ScriptedServer.start();
        URI url = gone.agent("sea").baseUrl(Model.Provider.OPENAI);
        gone.close();

        assertThat(check(at(url)).detail()).startsWith("It could not be reached.");
        assertThat(check(program("plenum-has-no-such-program")).detail()).contains("Install plenum-has-no-such");
        assertThat(check(program("sh", "-c", "echo Bad key $KEY >&2; exit 3")).detail())
                .startsWith("Its program ended with code 3.")
                .endsWith("Bad key ***");
    }

    private Toolbox.Check check(ToolSource source) {
        return runtimes.toolbox().check(List.of(source)).get(0);
    }

    private String answer(ToolSource source) {
        Answer answer = runtimes.answer(
                new Equipped(source).call(Way.OPENAI.to(model), "sea").build());
        assertThat(answer).isInstanceOf(Answer.Replied.class);
        return ((Answer.Replied) answer).text();
    }

    private static ToolSource at(URI url) {
        return new ToolSource("sea", url, List.of(), Map.of("X-Key", new Secret("sea-key")), null, false);
    }

    private static ToolSource program(String... command) {
        return new ToolSource("sea", null, List.of(command), Map.of("KEY", new Secret("sea-key")), null, false);
    }

    /** Speaks only the newer revision, and refuses what its Streamable HTTP page says that a server must. */
    private void serveStrictly(String toolResult) {
        sea.willAlways((request, exchange) -> {
            started.await();
            JsonNode asked = request.json();
            if (asked.path("method").asText().equals("tools/call")) {
                together.countDown();
                together.await();
            }
            String fields = switch (asked.path("method").asText()) {
                case "server/discover" -> "'supportedVersions': ['" + REVISION + "'], 'capabilities': {'tools': {}}";
                case "tools/list" ->
                    asked.path("params").has("cursor")
                            ? "'tools': [{'name': 'tides', 'inputSchema': {'type': 'object', 'properties':"
                                    + " {'port': {'type': 'string', 'x-mcp-header': 'Port'}}}}]"
                            : "'tools': [{'name': 'winds', 'inputSchema': {'type': 'object'}}], 'nextCursor': 'more'";
                default -> toolResult;
            };
            boolean proper = isProper(request);
            String outcome = proper
                    ? "'result': {'resultType': 'complete', 'ttlMs': 0, 'cacheScope': 'private', " + fields + "}"
                    : "'error': {'code': -32020, 'message': 'Header mismatch'}";
            String reply = "{'jsonrpc': '2.0', 'id': %s, %s}".formatted(asked.get("id"), outcome);
            ScriptedAgent.send(exchange, proper ? 200 : 400, reply.replace('\'', '"'));
        });
    }

    private static boolean isProper(Received request) {
        String method = request.json().path("method").asText();
        JsonNode params = request.json().path("params");
        return REVISION.equals(request.header("MCP-Protocol-Version"))
                && REVISION.equals(params.at("/_meta/io.modelcontextprotocol~1protocolVersion")
                        .asText())
                && params.at("/_meta/io.modelcontextprotocol~1clientCapabilities")
                        .isObject()
                && method.equals(request.header("Mcp-Method"))
                && (!method.equals("tools/call")
                        || (params.path("name").asText().equals(request.header("Mcp-Name"))
                                && params.at("/arguments/port").asText().equals(request.header("Mcp-Param-Port"))));
    }
}
