package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.cli.Result;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Model;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.Held;
import dev.plenum.testing.Idle;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class AskAgainApiTest {
    @Inject
    Idle idle;

    @Inject
    TeamFiles files;

    @Inject
    Sql sql;

    private TestTeam team;

    @BeforeEach
    void seat() {
        team = new TestTeam(files, "C0");
        host(team.lead, "");
        host(team.claims, "");
        team.lead.willAlwaysSay(":pass:");
    }

    @AfterEach
    void leave() {
        team.close();
    }

    @Test
    void the_new_answer_stands_beside_the_old_one_is_paid_for_and_leaves_no_trace_in_the_thread() {
        String path = askedOnce();
        List<String> stored = stored();
        team.lead.willSay(team.claims + ", what is the deadline?", ":answer:");
        Held held = team.claims.willHold();

        assertThat(expect(200, ADMIN.post(path)).getString("status")).isEqualTo("running");
        assertThat(problem(409, ADMIN.post(path))).contains("still at work");
        held.awaitCall().release("You certainly have 45 days.");

        JsonPath asked = ended(ADMIN, path);
        assertThat(asked.getString("question.text")).isEqualTo("How long do I have? It is private.");
        assertThat(asked.getString("before.text")).isEqualTo("You have 30 days.");
        assertThat(asked.getString("after.text")).isEqualTo("You certainly have 45 days.");
        assertThat(asked.getInt("calls")).isEqualTo(3);
        assertThat(ADMIN.read("/cost?channel=" + team.channel).getInt("total.inputTokens"))
                .isEqualTo(66);
        assertThat(ADMIN.read("/audit").getString("items[0].action")).isEqualTo("conversation_asked_again");
        assertThat(ADMIN.get(path + "/scenario").asString())
                .startsWith("# Run it with")
                .containsPattern("conclusion_contains:\\s+- '45'");
        assertThat(Visitor.of(ADMIN).request().get(path).asString()).contains("30 days", "45 days", "Keep as test");
        assertThat(stored()).isEqualTo(stored);

        sql.change("update message set text = null where number = 1");
        assertThat(sql.finds("select from ask_again")).isFalse();
    }

    @Test
    void a_kept_scenario_carries_the_verified_answer_that_it_rests_on_into_a_live_run(@TempDir Path temp)
            throws IOException {
        String path = askedOnce();
        Map.of("What is the deadline?", "The deadline is 45 days.", "Where do visitors park?", "Behind the bakery.")
                .forEach((question, answer) -> expect(
                        201,
                        ADMIN.post(
                                "/agents/" + team.claims + "/verified-answers",
                                Map.of("question", question, "answer", answer, "channel", team.channel.value()))));
        team.lead.willAlwaysSay(request ->
                request.json().toString().contains("You have") ? ":answer:" : team.claims + ", what is the deadline?");
        team.claims.willAlwaysSay(request -> Pattern.compile("\\[(\\d+)] Verified[^\\[]*45 days")
                .matcher(request.json().toString())
                .results()
                .findFirst()
                .map(found -> "You have 45 days [" + found.group(1) + "].")
                .orElse("You have 30 days."));
        expect(200, ADMIN.post(path));
        assertThat(ended(ADMIN, path).getString("after.text")).contains("45 days");
        String kept = ADMIN.get(path + "/scenario").asString();
        Files.writeString(temp.resolve("1.yaml"), kept);
        Files.writeString(temp.resolve("2.yaml"), kept.replaceFirst("(?s)verified_answers:.*", ""));
        Path teamFile = Files.writeString(temp.resolve("team.yaml"), """
    models:
      lead: { provider: openai, model: scripted, base_url: "%s" }
      claims: { provider: openai, model: scripted, base_url: "%s" }
    agents: [{ name: %s, role: facilitator, model: lead }, { name: %s, role: expert, model: claims }]
    channels: [{ id: %s, agents: [%3$s, %4$s] }]
    """.formatted(
                        team.lead.baseUrl(Model.Provider.OPENAI),
                        team.claims.baseUrl(Model.Provider.OPENAI),
                        team.lead,
                        team.claims,
                        team.channel));

        Result run = Result.of(Map.of(), "test", teamFile.toString(), temp.toString(), "--live");

        assertThat(run.out() + run.err())
                .contains("1 passed, 1 failed", "2.yaml:")
                .doesNotContain("1.yaml:");
        assertThat(kept)
                .startsWith("# Run it with")
                .contains("vouched_by: admin")
                .doesNotContain("bakery");
    }

    @Test
    void a_verified_answer_is_not_given_out_in_a_scenario_to_the_owner_of_another_agent() {
        Client owner = Client.member();
        team.apply("channels: [{ id: desk, agents: [%s, %s] }]".formatted(team.lead, team.claims));
        expect(200, ADMIN.post("/agents/" + team.lead + "/transfer", Map.of("owner", owner.name())));
        team.lead.willSay("No idea. :answer:");
        String path = ADMIN.opens("desk", "How long do I have?") + "/messages/1/ask-again";
        idle.runUntilIdle();
        expect(
                201,
                ADMIN.post(
                        "/agents/" + team.claims + "/verified-answers",
                        Map.of(
                                "question",
                                "What is the deadline?",
                                "answer",
                                "45 days, or 60 if pressed.",
                                "channel",
                                "desk")));
        team.lead.willSay(team.claims + ", what is the deadline?", ":answer:");
        team.claims.willAlwaysSay("You have 45 days [1].");

        expect(200, owner.post(path));

        JsonPath asked = ended(owner, path);
        assertThat(asked.getString("after.text")).contains("45 days").doesNotContain("if pressed");
        assertThat(asked.getBoolean("hasScenario")).isFalse();
        assertThat(problem(403, owner.get(path + "/scenario"))).contains("verified answer");

        expect(200, ADMIN.post("/agents/" + team.claims + "/transfer", Map.of("owner", owner.name())));
        assertThat(owner.read(path).getBoolean("hasScenario")).isTrue();
        assertThat(owner.get(path + "/scenario").asString()).contains("if pressed");
    }

    @Test
    void only_a_tool_that_is_marked_as_reading_runs_and_no_remote_agent_is_called() {
        String path = askedOnce();
        ScriptedAgent pay = team.agent("pay");
        ScriptedAgent crm = team.agent("crm")
                .willAlways((request, exchange) -> ScriptedAgent.send(
                        exchange, 200, """
        {"jsonrpc": "2.0", "id": %s, "result": {"resultType": "complete", "supportedVersions": ["2026-07-28"],
         "capabilities": {"tools": {}}, "content": [{"type": "text", "text": "Found."}], "tools": [
          {"name": "look", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}},
          {"name": "mine", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}},
          {"name": "update", "inputSchema": {"type": "object"}}]}}""".formatted(request.json().get("id"))));
        team.apply("""
        function_tools: { pay: { description: Pays, url: "%s" } }
        mcp_servers: { crm: { url: "%s" } }
        """.formatted(pay.baseUrl(Model.Provider.OPENAI), crm.baseUrl(Model.Provider.OPENAI)));
        host(
                team.lead,
                ", tools: [pay, crm, {name: crm--mine, requesters: [admin]}], delegates_to: [" + team.fraud + "]");
        team.lead
                .willCall("", "pay", "{}", "crm--look", "{}", "crm--mine", "{}", "crm--update", "{}")
                .willSay("Not paid. :answer:");

        expect(200, ADMIN.post(path));

        assertThat(ended(ADMIN, path).getList("toolsNotRun")).containsExactly("crm--mine", "crm--update", "pay");
        assertThat(ADMIN.get(path + "/scenario").asString())
                .contains("outcome: concluded")
                .doesNotContain("conclusion_contains");
        assertThat(crm.requests())
                .map(request -> request.json().at("/params/name").asText())
                .filteredOn(name -> !name.isEmpty())
                .containsExactly("look");
        assertThat(pay.requests()).isEmpty();

        team.lead.willCall("", "subagent--fraud", "{'task': 'Check', 'expected_output': 'Yes'}");
        expect(200, ADMIN.post(path));

        assertThat(ended(ADMIN, path).getString("problem")).contains(team.fraud + " is a remote agent");
        assertThat(team.fraud.requests()).isEmpty();
        problem(409, ADMIN.get(path + "/scenario"));
    }

    @Test
    void a_search_of_the_channels_past_finds_all_but_the_conversation_that_is_asked_again() {
        String other = askedOnce().split("/")[2];
        String path = askedOnce();
        host(team.lead, ", tools: [channel_history]");
        team.lead.willCall("", "channel_history--search", "{}").willSay("As before. :answer:");

        expect(200, ADMIN.post(path));

        assertThat(ended(ADMIN, path).getList("toolsNotRun")).isEmpty();
        assertThat(team.lead.lastRequest().toolResults().get(0)).contains(other).doesNotContain(path.split("/")[2]);
    }

    @Test
    void an_owner_who_reads_a_part_gets_only_their_agents_side() {
        Client owner = Client.member();
        expect(200, ADMIN.post("/agents/" + team.claims + "/transfer", Map.of("owner", owner.name())));
        String path = askedOnce();
        team.lead.willSay(team.claims + ", what is the deadline?", "It is private, and 45. :answer:");
        team.claims.willSay("45 days.");

        expect(200, owner.post(path));

        JsonPath asked = ended(owner, path);
        assertThat(asked.getString("before.text")).isEqualTo("You have 30 days.");
        assertThat(asked.getString("after.text")).isEqualTo("45 days.");
        assertThat(owner.get(path).asString())
                .contains("what is the deadline?")
                .doesNotContain("private", "inputTokens");
        problem(403, owner.get(path + "/scenario"));
        assertThat(ADMIN.read(path).getString("status")).isEqualTo("not_asked");
    }

    @Test
    void a_follow_up_is_asked_after_what_came_before_it_with_its_file() {
        String first = askedOnce();
        String conversation = first.substring(0, first.indexOf("/messages"));
        String file = expect(201, ADMIN.send("POST", "/files?name=note.txt", "text/plain", "The gutter fell."))
                .getString("id");
        team.lead.willSay("Old. :answer:");
        expect(201, ADMIN.post(conversation + "/messages", Map.of("text", "And this?", "files", List.of(file))));
        idle.runUntilIdle();
        String path = conversation + "/messages/" + ADMIN.read(conversation).getInt("messages[-1].seq") + "/ask-again";
        team.lead.willSay("First. :answer:", "Second. :answer:");

        expect(200, ADMIN.post(path));

        JsonPath asked = ended(ADMIN, path);
        assertThat(asked.getString("before.text")).isEqualTo("Old.");
        assertThat(asked.getString("after.text")).isEqualTo("Second.");
        assertThat(team.lead.lastRequest().json().toString()).contains("How long do I have?", "The gutter fell.");
        assertThat(ADMIN.get(path + "/scenario").asString()).startsWith("# Run it with");
    }

    @Test
    void the_days_budget_stops_a_run_and_refuses_the_next() {
        String path = askedOnce();
        team.setChannel("settings: { processing.daily_budget_tokens: 60 }");
        team.lead.willSay(team.claims + ", what is the deadline?");

        expect(200, ADMIN.post(path));

        assertThat(ended(ADMIN, path).getString("problem")).contains("budget ran out");
        assertThat(team.claims.requests()).hasSize(1);
        assertThat(problem(409, ADMIN.post(path))).contains("budget for today");
    }

    private String askedOnce() {
        team.lead.willSay(team.claims + ", what is the deadline?", ":answer:");
        team.claims.willSay("You have 30 days.");
        String conversation = ADMIN.opens(team.channel.value(), "How long do I have? It is private.");
        idle.runUntilIdle();
        return conversation + "/messages/1/ask-again";
    }

    private static JsonPath ended(Client caller, String path) {
        return await().pollInSameThread()
                .until(
                        () -> caller.read(path),
                        asked -> !asked.getString("status").equals("running"));
    }

    private List<String> stored() {
        return Stream.of("conversation", "message", "turn", "step", "memory", "post")
                .map(table -> table + sql.list("select count(*)::int from " + table, Integer.class))
                .toList();
    }

    private void host(ScriptedAgent agent, String keys) {
        team.apply("""
        models: { %1$s: { provider: openai, model: scripted, base_url: "%2$s" } }
        agents: [{ name: %1$s, model: %1$s%3$s }]
        """.formatted(agent, agent.baseUrl(Model.Provider.OPENAI), keys));
    }
}
