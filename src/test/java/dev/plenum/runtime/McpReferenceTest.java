package dev.plenum.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Json;
import dev.plenum.team.Abilities;
import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import dev.plenum.testing.Alongside;
import dev.plenum.testing.Held;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import io.quarkus.runtime.ShutdownEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The tool loop against the protocol's own reference server. */
@Tag("counterpart")
@Timeout(60)
@Alongside
class McpReferenceTest {
    private static final Path HOME = Path.of("src/test/counterparts").toAbsolutePath();
    private static final Path PROGRAM =
            HOME.resolve("node_modules/@modelcontextprotocol/server-everything/dist/index.js");
    private static final Pattern BOUND = Pattern.compile("bound to (127\\.0\\.0\\.1:\\d+)");

    private final ScriptedServer server = ScriptedServer.start();
    private final ScriptedAgent model = server.agent("model");
    private final Runtimes runtimes = Calls.runtimes(Map.of(), Calls.NO_DOCUMENTS);
    /** Among a program's arguments, it tells this test's processes from any other. */
    private final String mark = UUID.randomUUID().toString();

    private BufferedReader log;

    enum Transport {
        HTTP,
        STDIO
    }

    @BeforeAll
    static void isInstalled() {
        assertThat(PROGRAM).as("Run npm install in " + HOME).exists();
    }

    @AfterEach
    void stop() {
        runtimes.stop(new ShutdownEvent());
        server.close();
        kill();
    }

    @ParameterizedTest
    @EnumSource
    void calls_of_one_step_come_back_in_order_and_only_granted_tools_are_offered(Transport transport)
            throws IOException {
        String message = "Grêle, 雹";
        model.willCall(
                        "",
                        "ev--echo",
                        "{'message': '" + message + "'}",
                        "ev--get-sum",
                        "{'a': 2, 'b': 40}",
                        "ev--get-sum",
                        "{'a': 'two', 'b': 1}",
                        "ev--get-env",
                        "{}")
                .willSay("It is 42.");

        assertThat(answer(over(transport), "ev--echo", "ev--get-sum")).isEqualTo("It is 42.");

        assertThat(model.lastRequest().toolNames()).containsExactly("ev--echo", "ev--get-sum", "attempt_completion");
        assertThat(model.lastRequest().toolResults())
                .satisfiesExactly(
                        echo -> assertThat(echo).isEqualTo("Echo: " + message),
                        sum -> assertThat(sum).contains("is 42"),
                        invalid -> assertThat(invalid).contains("expected number"),
                        ungranted -> assertThat(ungranted).contains("no tool ev--get-env"));
    }

    @ParameterizedTest
    @EnumSource
    void a_server_that_speaks_only_the_newer_revision_runs_its_tools(Transport transport) throws IOException {
        Equipped team = over(transport, HOME.resolve("stateless-mcp.mjs"));
        model.willCall("", "ev--echo", "{'message': 'Grêle, 雹'}").willSay("Done.");

        assertThat(answer(team, "ev")).isEqualTo("Done.");

        assertThat(model.lastRequest().toolResults()).containsExactly("Echo: Grêle, 雹\n{\"length\":8}");
        assertThat(runtimes.toolbox().check(List.of(team.source())).get(0).detail())
                .contains("2026-07-28");
        runtimes.endPrograms();
        await().until(() -> transport == Transport.HTTP || started().isEmpty());
    }

    @Test
    void a_program_gets_no_environment_but_the_path_and_its_own_and_ends_with_the_service() throws IOException {
        model.willCall("", "ev--get-env", "{}").willSay("Done.");

        answer(over(Transport.STDIO), "ev");

        assertThat(model.lastRequest().toolNames()).hasSizeGreaterThan(10);
        assertThat(Json.object(model.lastRequest().toolResults().get(0)).orElseThrow())
                .containsOnlyKeys("PATH", "DESK")
                .containsEntry("DESK", "claims");
        assertThat(started()).hasSize(1);
        runtimes.stop(new ShutdownEvent());
        await().until(() -> started().isEmpty());
    }

    @ParameterizedTest
    @EnumSource
    void a_server_that_dies_in_a_turn_costs_that_call_and_not_the_turns_time(Transport transport) throws IOException {
        Held firstStep = model.willHold();
        Equipped team = over(transport);
        CompletableFuture<String> connecting = CompletableFuture.supplyAsync(() -> answer(team, "ev--echo"));
        firstStep.awaitCall();
        kill();
        firstStep.release("Connected.");
        connecting.join();
        model.willCall("", "ev--echo", "{'message': 'one'}")
                .willCall("", "ev--echo", "{'message': 'two'}")
                .willSay("Done.");

        assertThat(answer(team, "ev--echo")).isEqualTo("Done.");

        assertThat(model.lastRequest().toolResults())
                .hasSize(2)
                .last()
                .asString()
                .contains(transport == Transport.STDIO ? "Echo: two" : "the call was not made");
    }

    @Test
    void a_call_whose_server_goes_away_is_of_unknown_outcome_long_before_its_deadline() throws Exception {
        Equipped team = over(Transport.HTTP);
        model.willCall("", "ev--trigger-long-running-operation", "{'duration': 30, 'steps': 1}")
                .willSay("Done.");
        CompletableFuture<String> turn = CompletableFuture.supplyAsync(() -> answer(team, "ev"));
        // One request tries the newer revision, two open the session and one lists the tools. Then come the call and a
        // ping.
        assertThat(log.lines().filter(line -> line.contains("MCP POST request")).limit(6))
                .hasSize(6);

        kill();

        assertThat(turn.get(10, TimeUnit.SECONDS)).isEqualTo("Done.");
        assertThat(model.lastRequest().toolResults()).singleElement().asString().contains("unknown");
    }

    @Test
    void a_guard_on_a_tool_that_the_server_does_not_list_guards_all_of_its_tools() throws IOException {
        model.willCall("", "ev--echo", "{'message': 'one'}").willSay("Done.");
        List<Abilities.Grant> grants = List.of(new Abilities.Grant("ev", false), new Abilities.Grant("ev--ecko", true));

        Answer answer = runtimes.answer(
                over(Transport.STDIO).call(Way.OPENAI.to(model), grants).build());

        assertThat(answer).isInstanceOf(Answer.Waiting.class);
    }

    private String answer(Equipped team, String... granted) {
        Answer answer = runtimes.answer(team.call(Way.OPENAI.to(model), granted).build());
        assertThat(answer).isInstanceOf(Answer.Replied.class);
        return ((Answer.Replied) answer).text();
    }

    private Equipped over(Transport transport) throws IOException {
        return over(transport, PROGRAM);
    }

    private Equipped over(Transport transport, Path program) throws IOException {
        if (transport == Transport.STDIO) {
            return new Equipped(new ToolSource(
                    "ev",
                    null,
                    List.of("node", program.toString(), "stdio", mark),
                    Map.of("DESK", new Secret("claims")),
                    null,
                    false));
        }
        ProcessBuilder command = new ProcessBuilder(
                        "node",
                        "--require",
                        HOME.resolve("loopback.cjs").toString(),
                        program.toString(),
                        "streamableHttp",
                        mark)
                .redirectErrorStream(true);
        command.environment().keySet().retainAll(Set.of("PATH"));
        log = command.start().inputReader();
        String address = log.lines()
                .flatMap(line -> BOUND.matcher(line).results())
                .findFirst()
                .orElseThrow()
                .group(1);
        return new Equipped(
                new ToolSource("ev", URI.create("http://" + address + "/mcp"), List.of(), Map.of(), null, false));
    }

    private List<ProcessHandle> started() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(mark))
                .toList();
    }

    private void kill() {
        for (ProcessHandle child : started()) {
            child.destroyForcibly();
            child.onExit().join();
        }
    }
}
