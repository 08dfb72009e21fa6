package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.Model;
import dev.plenum.team.ToolSource;
import dev.plenum.team.edit.TeamEditor;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.OpenMcpServer;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ToolSourceApiTest {

    @Inject
    Idle idle;

    @Inject
    MovableClock clock;

    @Inject
    TeamEditor editor;

    private final ScriptedServer server = ScriptedServer.start();
    private final ScriptedAgent remote = server.agent("remote");
    private final String url = remote.baseUrl(Model.Provider.OPENAI).toString();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void a_server_is_added_lists_its_tools_and_says_why_when_it_gives_none() {
        OpenMcpServer.on(remote);
        expect(201, add("{'name': 'crm', 'kind': 'mcp-http', 'url': '%s', 'headers': {'X-Key': '%s'}}", url, Desk.KEY));

        JsonPath report = ADMIN.read("/tool-sources/crm");
        assertThat(report.getString("state")).isEqualTo("working");
        assertThat(report.getList("tools.name")).containsExactly("crm--lookup", "crm--update");
        assertThat(remote.lastRequest().header("X-Key")).isEqualTo(Desk.KEY);

        remote.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 404, Desk.KEY));
        assertThat(expect(200, ADMIN.post("/tool-sources/crm/test", Map.of())).getBoolean("works"))
                .isFalse();
        assertThat(ADMIN.get("/tool-sources/crm").asString())
                .contains("failing", "HTTP 404", "Check the path")
                .doesNotContain(Desk.KEY);
    }

    @Test
    void an_edit_keeps_what_it_leaves_out_and_no_secret_is_shown_or_follows_a_new_url() {
        expect(201, add("""
                {'name': 'wiki', 'kind': 'mcp-http', 'url': '%s', 'headers': {'X-Key': '%2$s'}, 'approval': 'required',
                 'auth': 'per_user', 'client_id': 'plenum', 'client_secret': '%2$s', 'scopes': ['read']}""", url, Desk.KEY));

        JsonPath kept = expect(200, change("wiki", Map.of("requesters", List.of("admin"))));
        assertThat(kept.<String, Object>getMap(""))
                .containsAllEntriesOf(Map.of(
                        "approval",
                        true,
                        "auth",
                        "per_user",
                        "clientId",
                        "plenum",
                        "hasClientSecret",
                        true,
                        "scopes",
                        List.of("read"),
                        "secrets",
                        List.of("X-Key"),
                        "requesters",
                        List.of("admin")));
        assertThat(ADMIN.get("/team").asString())
                .contains("auth: per_user", "${WIKI_CLIENT_SECRET}", "requesters:")
                .doesNotContain(Desk.KEY);

        JsonPath moved = expect(200, change("wiki", Map.of("url", url + "/" + Desk.KEY)));
        assertThat(moved.getList("warnings")).hasSize(2);
        assertThat(moved.getList("secrets")).isEmpty();
        assertThat(moved.getBoolean("hasClientSecret")).isFalse();
        assertThat(moved.getString("address")).doesNotContain(Desk.KEY);
        assertThat(ADMIN.get("/audit?limit=3").asString())
                .contains("tool_source_created", "url changed", "requesters added")
                .doesNotContain(Desk.KEY);
    }

    @Test
    void what_cannot_work_is_refused_and_a_program_is_only_shown() {
        editor.edit(team ->
                team.toolSources.put("files", new ToolSource("files", null, List.of("true"), Map.of(), null, false)));
        expect(201, add("{'name': 'crm', 'kind': 'mcp-http', 'url': '%s'}", url));

        assertThat(problem(409, add("{'name': 'CRM', 'kind': 'mcp-http', 'url': '%s'}", url)))
                .contains("already");
        assertThat(problem(422, add("{'name': 'a', 'kind': 'mcp-stdio', 'command': 'true'}")))
                .contains("team file");
        assertThat(problem(422, add("{'name': 'a', 'kind': 'mcp-http', 'command': 'true'}")))
                .contains("no field");
        assertThat(problem(422, add("{'name': 'a b', 'kind': 'mcp-http', 'url': '%s'}", url)))
                .contains("starts with a letter");
        assertThat(problem(422, add("{'name': 'a', 'kind': 'function', 'url': '%s', 'description': ' '}", url)))
                .contains("needs a description");
        assertThat(problem(422, change("crm", Map.of("url", "")))).contains("needs a url");
        assertThat(problem(409, change("files", Map.of("url", url)))).contains("only in the team file");
        assertThat(ADMIN.read("/tool-sources").getList("items.name")).containsExactly("crm", "files");
        assertThat(ADMIN.request().get("/settings/tools/files").asString())
                .contains("edited in the team file")
                .doesNotContain("PATCH");
    }

    @Test
    void a_function_keeps_its_schema_through_an_edit_and_is_tested_with_a_real_call() {
        remote.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 200, "Receipt 7"));
        Object schema = expect(201, add("""
                {'name': 'pay', 'kind': 'function', 'url': '%s', 'description': 'Pays', 'parameters': {'type': 'object',
                 'additionalProperties': false, 'properties': {'Euros': {'minimum': 0.5, 'maximum': 10000000000, 'default': 1}}}}""", url)).get("parameters");

        assertThat(expect(200, change("pay", Map.of("description", "Pays a claim")))
                        .<Object>get("parameters"))
                .isEqualTo(schema);
        assertThat(problem(422, ADMIN.post("/tool-sources/pay/test", Map.of()))).contains("real call");
        assertThat(remote.requests()).isEmpty();

        JsonPath trial = expect(200, ADMIN.post("/tool-sources/pay/test", Map.of("arguments", Map.of("Euros", 5))));
        assertThat(trial.getBoolean("works")).isTrue();
        assertThat(trial.getString("detail")).endsWith("Receipt 7");
        assertThat(remote.lastRequest().json().toString()).isEqualTo("{\"Euros\":5}");
        assertThat(remote.lastRequest().header("Plenum-Requester")).isEqualTo("admin");
        assertThat(ADMIN.read("/audit").getString("items[0].action")).isEqualTo("tool_source_tested");
    }

    @Test
    void a_failed_call_is_listed_for_a_week_without_its_arguments_or_its_result() {
        remote.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 502, "No account for Eelbrook"));
        try (Desk desk = new Desk()) {
            expect(200, ADMIN.applies("""
                    models: { %1$s: { provider: openai, model: scripted, base_url: "%2$s" } }
                    function_tools: { pay: { description: Pays, url: "%3$s" }, payroll: { description: Lists, url: "%3$s" } }
                    agents: [{ name: %1$s, model: %1$s, tools: [pay] }]
                    """.formatted(desk.claims, desk.claims.baseUrl(Model.Provider.OPENAI), url)));
            desk.claims.willCall("", "pay", "{'to': 'Eelbrook'}").willSay("It failed.");
            ADMIN.opens(desk.channel, desk.claims + ", settle claim 142.");
            idle.runUntilIdle();

            assertThat(ADMIN.read("/tool-sources/pay").getList("failures.cause"))
                    .containsExactly("It answered HTTP 502.");
            assertThat(ADMIN.request().get("/settings/tools/pay").asString())
                    .contains("HTTP 502", desk.claims.name())
                    .doesNotContain("Eelbrook");
            assertThat(ADMIN.read("/tool-sources/payroll").getList("failures")).isEmpty();
        }
        clock.advance(Duration.ofDays(7).plusSeconds(1));
        assertThat(ADMIN.read("/tool-sources/pay").getList("failures")).isEmpty();
    }

    private static Response add(String json, Object... values) {
        return ADMIN.send(
                "POST",
                "/tool-sources",
                "application/json",
                json.formatted(values).replace('\'', '"'));
    }

    private static Response change(String name, Map<String, Object> fields) {
        return ADMIN.send("PATCH", "/tool-sources/" + name, fields);
    }
}
