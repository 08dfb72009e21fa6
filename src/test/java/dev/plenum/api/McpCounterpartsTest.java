package dev.plenum.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plenum's MCP server, against the protocol's own TypeScript client and its conformance suite. */
@QuarkusTest
@Tag("counterpart")
class McpCounterpartsTest {
    /** Where .ci/run puts Node 22 on a machine with an older one. */
    private static final Path NEWER_NODE = Path.of("target/node22/bin/node");

    /** These checks call for the suite's own fixture tools, or for prompts and resources, which Plenum does not offer. */
    private static final Set<String> LEFT_OUT = Set.of(
            "sep-2575-server-rejects-undeclared-capability",
            "sep-2575-missing-capability-http-400",
            "sep-2575-http-server-no-independent-requests-on-stream",
            "sep-2575-server-no-log-without-loglevel",
            "sep-2549-prompts-list-caching-hints",
            "sep-2549-resources-list-caching-hints",
            "sep-2549-resources-templates-list-caching-hints");

    @Inject
    Idle idle;

    @ParameterizedTest
    @CsvSource({"legacy, 2025-11-25", "auto, 2026-07-28"})
    void the_official_client_uses_every_tool(String mode, String revision, @TempDir Path folder) throws IOException {
        try (Desk desk = new Desk()) {
            desk.lead.willSay("Which policy? :wait:", "Covered. :answer:");

            JsonPath seen = run(folder, "mcp-client.mjs", List.of(mode, desk.channel));

            assertThat(seen.getString("revision")).isEqualTo(revision);
            assertThat(seen.getList("tools.name"))
                    .containsExactly("list_teams", "ask_team", "reply", "get_conversation", "search_conversations");
            assertThat(seen.find("teams", "channel", desk.channel)
                            .find("agents", "name", desk.claims.name())
                            .getString("expertise"))
                    .isEqualTo("claims");
            assertThat(seen.getString("asked.question")).isEqualTo("Which policy?");
            assertThat(seen.getString("replied.conclusion")).isEqualTo("Covered.");
            assertThat(seen.getList("read.messages.items.text"))
                    .containsExactly("Is hail covered?", "Which policy?", "Home.", "Covered.");
            assertThat(seen.getList("found.items.conversation")).containsExactly(seen.getString("asked.conversation"));
            assertThat(seen.getBoolean("refused.isError")).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2025-11-25, server-initialize ping tools-list dns-rebinding-protection",
        "2026-07-28, server-stateless tools-list caching http-header-validation server-sse-multiple-streams dns-rebinding-protection"
    })
    void the_conformance_scenarios_that_apply_pass(String revision, String names, @TempDir Path folder)
            throws IOException {
        List<String> scenarios = List.of(names.split(" "));
        List<String> arguments = new ArrayList<>(List.of(folder.toString(), revision));
        arguments.addAll(scenarios);

        List<Map<String, String>> checks =
                run(folder, "mcp-conformance.mjs", arguments).getList("checks");

        assertThat(checks)
                .filteredOn(check -> !LEFT_OUT.contains(check.get("id")))
                .filteredOn("status", "FAILURE")
                .isEmpty();
        assertThat(checks)
                .filteredOn("status", "SUCCESS")
                .extracting("scenario")
                .containsAll(scenarios);
    }

    private JsonPath run(Path folder, String script, List<String> arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        Files.exists(NEWER_NODE) ? NEWER_NODE.toString() : "node",
                        "src/test/counterparts/" + script,
                        "http://127.0.0.1:" + Request.port() + Api.MCP)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("errors").toFile());
        command.command().addAll(arguments);
        command.environment().keySet().retainAll(Set.of("PATH"));
        command.environment()
                .put(
                        "TOKEN",
                        Client.expect(201, Client.member().post("/me/tokens", Map.of("name", "Editor")))
                                .getString("token"));
        Process node = command.start();
        try {
            assertThat(McpCaller.finish(idle, node.onExit()).exitValue())
                    .as(Files.readString(folder.resolve("errors")))
                    .isZero();
            return JsonPath.from(Files.readString(folder.resolve("out")));
        } finally {
            node.descendants().forEach(ProcessHandle::destroyForcibly);
            node.destroyForcibly();
        }
    }
}
