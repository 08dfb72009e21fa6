package dev.plenum.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.plenum.platform.http.Deadline;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolCalls;
import dev.plenum.team.Abilities.Grant;
import dev.plenum.team.Model;
import dev.plenum.team.ToolSource;
import dev.plenum.testing.FakeAuthorizationServer;
import dev.plenum.testing.FakeProtectedMcp;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which tools a model is offered, and what becomes of the calls of one step. */
class ToolCallsTest {
    private static final String PLAIN = "{'type': 'object'}";

    private final ScriptedServer server = ScriptedServer.start();
    private final ScriptedAgent model = server.agent("model");
    private final ScriptedAgent mcp = server.agent("mcp");
    private final CompletableFuture<JsonNode> slowCall = new CompletableFuture<>();
    private final CompletableFuture<JsonNode> cancellation = new CompletableFuture<>();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void a_grant_of_one_tool_does_not_cover_another_whose_name_starts_with_it() {
        model.willCall("", "a--b--c", "{}").willSay("Done.");

        answer(serving(PLAIN, "b", "b--c"), "a--b");

        assertThat(model.lastRequest().toolNames()).containsExactly("a--b", "attempt_completion");
        assertThat(model.lastRequest().toolResults()).singleElement().asString().contains("no tool a--b--c");
    }

    @Test
    void names_that_differ_only_past_what_a_provider_takes_stay_apart() {
        String read = "x".repeat(70) + "read";
        Equipped team = serving(PLAIN, "x".repeat(70) + "wipe", read);
        model.willCall("", Tool.usable("a--" + read), "{}").willSay("Done.");

        answer(team, "a--" + read);

        assertThat(model.lastRequest().toolResults()).containsExactly("ran " + read);
        assertThat(model.lastRequest().toolNames()).hasSize(2).allMatch(name -> name.length() <= 64);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'type': 'object', 'properties': null, 'required': null, 'description': null}",
                "{'type': 'object', 'properties': {'any': true, 'never': false}}",
                "{'properties': {'in': {'type': 'object', 'properties': {'all': {'type': 'array', 'items': true}, 'any': true}}}}"
            })
    void a_tool_with_a_loose_schema_is_offered(String schema) {
        answer(serving(schema, "b"), "a");

        assertThat(model.lastRequest().toolNames()).contains("a--b");
    }

    @Test
    void calls_beside_a_completion_are_made_and_the_model_answers_once_it_has_their_results() {
        model.willCall("", "a--pay", "{}", "attempt_completion", "{'result': 'Paid, I trust.'}")
                .willCall("", "attempt_completion", "{'result': 'Paid.'}");

        assertThat(answer(serving(PLAIN, "pay"), "a")).isEqualTo("Paid.");

        assertThat(model.lastRequest().toolResults())
                .satisfiesExactly(
                        paid -> assertThat(paid).isEqualTo("ran pay"),
                        early -> assertThat(early).contains("not taken"));
    }

    @Test
    void a_completion_that_was_cut_is_not_taken_for_the_answer() {
        model.willBeCut(request -> """
                {"choices": [{"message": {"role": "assistant", "tool_calls": [{"id": "c7", "type": "function",
                 "function": {"name": "attempt_completion", "arguments": "{\\"result\\": \\"Paid, but\\"}"}}]}}]}""").willSay("Paid.");

        assertThat(answer(serving(PLAIN, "pay"), "a")).isEqualTo("Paid.");
    }

    @Test
    void a_list_of_tools_is_read_to_its_end() {
        AtomicInteger pages = new AtomicInteger();
        Equipped team = servingPages(() -> "{'tools': [{'name': 'b%d', 'inputSchema': {}}], 'nextCursor': '%s'}"
                .formatted(pages.incrementAndGet(), pages.get() < 30 ? "after" + pages : ""));

        answer(team, "a");

        assertThat(model.lastRequest().toolNames()).hasSize(31).contains("a--b30");
    }

    @Test
    void a_list_of_tools_that_has_no_end_is_no_list() {
        Equipped team = servingPages(() -> "{'tools': [{'name': 'b', 'inputSchema': {}}], 'nextCursor': 'more'}");

        model.willSay("Done.");

        assertThat(answer(team, "a")).startsWith("Warning: the tools of a were out of reach");
    }

    @Test
    void a_guard_on_a_tool_that_is_not_listed_guards_all_and_is_reported() {
        model.willCall("", "a--read", "{}");
        Call call = serving(PLAIN, "read", "wipe")
                .call(Way.OPENAI.to(model), List.of(new Grant("a", false), new Grant("a--wype", true)))
                .build();

        String log = logOf(() -> assertThat(Calls.RUNTIMES.answer(call)).isEqualTo(Answer.Waiting.FOR_APPROVAL));

        assertThat(log).contains(Calls.CLAIMS + " requires approval for a--wype, which a does not list");
    }

    @Test
    void a_guard_on_a_listed_tool_and_a_list_that_ends_are_not_reported() {
        Calls call = serving(PLAIN, "wipe").call(Way.OPENAI.to(model), List.of(new Grant("a--wipe", true)));

        assertThat(logOf(call::reply)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a--wipe, WAITS, true", "a--wipe, RUNS, false", "a--wipe, UNCHECKED, false", "a--read, WAITS, false"})
    void a_tool_that_is_marked_destructive_waits_unless_its_entry_says_otherwise(
            String tool, Grant.Destructive entry, boolean waits) {
        model.willCall("", tool, "{}").willSay("Done.");
        Call call = servingPages(() -> """
                {'tools': [{'name': 'read', 'inputSchema': {}},
                           {'name': 'wipe', 'inputSchema': {}, 'annotations': {'destructiveHint': true}}]}""")
                .call(Way.OPENAI.to(model), List.of(new Grant("a", false), new Grant(tool, false, entry, List.of())))
                .build();

        assertThat(Calls.RUNTIMES.answer(call)).isInstanceOf(waits ? Answer.Waiting.class : Answer.Replied.class);
    }

    @Test
    void requesters_of_a_tool_that_is_not_listed_hold_for_all() {
        model.willCall("", "a--wipe", "{}").willSay("Done.");

        serving(PLAIN, "wipe")
                .call(
                        Way.OPENAI.to(model),
                        List.of(
                                new Grant("a", false),
                                new Grant("a--wype", false, Grant.Destructive.WAITS, List.of("dana"))))
                .reply();

        assertThat(model.lastRequest().toolResults()).singleElement().asString().contains("not made", "dana");
    }

    @ParameterizedTest
    @CsvSource({"dana, false", "lee, false", "bo, true"})
    void nobody_is_asked_to_connect_an_account_whose_tools_they_may_not_use(String user, boolean refused) {
        model.willCall("", "connect--notes", "{}").willSay("Done.");
        try (FakeAuthorizationServer issuer = new FakeAuthorizationServer(Clock.systemUTC());
                FakeProtectedMcp notes = new FakeProtectedMcp(issuer)) {
            ToolSource.Auth own = new ToolSource.Auth(ToolSource.Auth.Mode.PER_USER, null, null, List.of());
            new Equipped(new ToolSource("notes", notes.url(), List.of(), Map.of(), null, false, own, List.of()))
                    .call(
                            Way.OPENAI.to(model),
                            List.of(
                                    new Grant("notes--whoami", false, Grant.Destructive.WAITS, List.of("dana")),
                                    new Grant("notes--erase", false, Grant.Destructive.WAITS, List.of("lee"))))
                    .askedBy(user)
                    .reply();
        }

        assertThat(model.lastRequest().toolResults().get(0).contains(user + " may not use"))
                .isEqualTo(refused);
    }

    @Test
    void the_results_of_one_step_share_its_part_of_the_context() {
        Tool big = Tool.builtIn(
                "keyword_search", (invocation, arguments, deadline) -> Tool.Result.of("😀".repeat(40_000)));
        Call call = Calls.call(Way.OPENAI.to(model)).build();

        List<Step> steps =
                run(call, Duration.ofSeconds(30), big, big, big, big, big, big).steps();

        assertThat(steps.stream().mapToInt(step -> step.output().length()).sum())
                .isBetween(
                        call.agent().model().contextTokens(),
                        call.agent().model().contextTokens() + 600);
        assertThat(steps).allMatch(step -> step.output().contains("😀" + System.lineSeparator() + "[The rest"));
    }

    @Test
    void a_server_is_told_to_stop_a_call_that_is_given_up() throws Exception {
        Equipped team = serving(PLAIN, "quick", "slow");
        model.willCall("", "a--quick", "{}").willCall("", "a--slow", "{}");
        FutureTask<String> turn = new FutureTask<>(() -> answer(team, "a"));
        new Thread(turn).start();
        JsonNode call = slowCall.get(30, TimeUnit.SECONDS);
        assertThat(cancellation).isNotDone();

        turn.cancel(true);

        assertThat(cancellation.get(30, TimeUnit.SECONDS).at("/params/requestId"))
                .isEqualTo(call.get("id"));
    }

    @Test
    void a_call_for_which_no_time_is_left_is_not_started() {
        Tool tool = Tool.builtIn("keyword_search", (invocation, arguments, deadline) -> Tool.Result.of("ran"));

        Step step = run(Calls.call(Way.OPENAI.to(model)).build(), Duration.ZERO, tool)
                .steps()
                .get(0);

        assertThat(step.status()).isEqualTo(Step.Status.FAILED);
        assertThat(step.output()).contains("was not made");
    }

    @Test
    void a_turn_waits_for_a_person_before_it_waits_for_an_agent() {
        Tool busy = Tool.builtIn(
                "keyword_search", (invocation, arguments, deadline) -> Tool.Result.waitingFor(new Answer.Waiting(7)));
        Tool guarded = Tool.builtIn(
                "vector_search",
                (invocation, arguments, deadline) -> Tool.Result.waitingFor(Answer.Waiting.FOR_APPROVAL));

        assertThat(run(Calls.call(Way.OPENAI.to(model)).build(), Duration.ofSeconds(30), busy, guarded)
                        .waiting())
                .isEqualTo(Answer.Waiting.FOR_APPROVAL);
    }

    @Test
    void a_tool_gets_the_very_numbers_that_an_approver_would_read() throws IOException {
        model.willCall("", "pay", "{'ether': 1.000000000000000001, 'euros': 12000000.50}", "pay", "{'n': 1, 'n': 9}")
                .willSay("Done.");
        // The scripted server would round them as it reads.
        List<String> bodies = new CopyOnWriteArrayList<>();
        HttpServer pay = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        pay.createContext("/", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            ScriptedAgent.send(exchange, 200, "paid");
            exchange.close();
        });
        pay.start();
        try {
            URI url = URI.create("http://127.0.0.1:" + pay.getAddress().getPort() + "/pay");
            ToolSource.Signature signature = new ToolSource.Signature("Pays", Map.of("type", "object"));
            answer(new Equipped(new ToolSource("pay", url, List.of(), Map.of(), signature, false)), "pay");
        } finally {
            pay.stop(0);
        }

        assertThat(bodies).containsExactly("{\"ether\":1.000000000000000001,\"euros\":12000000.50}");
    }

    private static ToolCalls.Results run(Call call, Duration time, Tool... tools) {
        List<ToolCalls.Request> requests = Stream.of(tools)
                .map(tool -> new ToolCalls.Request("id", tool.name(), "{}"))
                .toList();
        return new ToolCalls(call, List.of(tools), 32_000).run("1", requests, "", Deadline.after(time));
    }

    private static String logOf(Runnable work) {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Handler handler = new StreamHandler(log, new SimpleFormatter());
        Logger logger = Logger.getLogger(Tool.class.getPackageName());
        logger.addHandler(handler);
        try {
            work.run();
        } finally {
            logger.removeHandler(handler);
            handler.close();
        }
        return log.toString(UTF_8);
    }

    private String answer(Equipped team, String granted) {
        return team.call(Way.OPENAI.to(model), granted).reply().text();
    }

    /** An MCP server called a, whose tools say that they ran. */
    private Equipped serving(String schema, String... names) {
        String tools = Stream.of(names)
                .map(name -> "{'name': '%s', 'inputSchema': %s}".formatted(name, schema))
                .collect(Collectors.joining(","));
        return servingPages(() -> "{'tools': [" + tools + "]}");
    }

    private Equipped servingPages(Supplier<String> page) {
        mcp.willAlways((request, exchange) -> {
            JsonNode asked = request.json();
            if (asked.path("method").asText().equals("notifications/cancelled")) {
                cancellation.complete(asked);
            } else if (asked.at("/params/name").asText().equals("slow")) {
                slowCall.complete(asked);
                new CountDownLatch(1).await();
            }
            String result = switch (asked.path("method").asText()) {
                case "initialize" ->
                    "{'protocolVersion': %s, 'capabilities': {'tools': {}}, 'serverInfo': {'name': 'a', 'version': '1'}}"
                            .formatted(asked.at("/params/protocolVersion"));
                case "tools/list" -> page.get();
                case "tools/call" ->
                    "{'content': [{'type': 'text', 'text': 'ran %s'}]}"
                            .formatted(asked.at("/params/name").asText());
                default -> "{}";
            };
            if (asked.has("id")) {
                String reply = "{'jsonrpc': '2.0', 'id': %s, 'result': %s}".formatted(asked.get("id"), result);
                ScriptedAgent.send(exchange, 200, reply.replace('\'', '"'));
            } else {
                ScriptedAgent.send(exchange, asked.has("method") ? 202 : 405, "");
            }
        });
        return new Equipped(new ToolSource("a", mcp.baseUrl(Model.Provider.OPENAI), List.of(), Map.of(), null, false));
    }
}
