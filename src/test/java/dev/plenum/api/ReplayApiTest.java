package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.Model;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.Billed;
import dev.plenum.testing.Held;
import dev.plenum.testing.Idle;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReplayApiTest {

    private static final String DRAFT = "Be terse, ${Agent.EnsDomain}.";

    @Inject
    Idle idle;

    @Inject
    TeamFiles files;

    @Inject
    EntityManager entities;

    private TestTeam team;

    @BeforeEach
    void seat() {
        team = new TestTeam(files, "replay-");
        team.lead.willAlwaysSay(":pass:");
    }

    @AfterEach
    void leave() {
        team.close();
    }

    @Test
    void the_latest_turns_that_used_the_key_are_rendered_as_they_stood_and_nobody_is_called() {
        team.claims.willSay("Nine hundred.", "Five.");
        ask("settle claim 1.");
        ask("settle claim 2.");
        Received sent = team.claims.lastRequest();
        expect(200, ADMIN.put(path(team.claims, "expert-system"), Map.of("content", "Saved since.")));

        JsonPath both = compare(team.claims, "expert-system", "Be terse, {{.Agent.EnsDomain}}.");

        assertThat(both.getList("items")).hasSize(2);
        assertThat(both.getString("items[0].question")).contains("settle claim 2.");
        assertThat(both.getString("items[0].before.system")).isEqualTo(sent.system());
        assertThat(both.getString("items[0].after.system")).isEqualTo("Be terse, " + team.claims + ".");
        assertThat(both.getString("items[0].after.turnPrompt")).isEqualTo(sent.turnPrompt());
        assertThat(both.getString("items[0].after.messages"))
                .contains("claim 2")
                .doesNotContain("Five.");
        assertThat(both.getInt("items[0].tokensAfter")).isLessThan(both.getInt("items[0].tokensBefore"));
        assertThat(compare(team.claims, "expert-context-found", DRAFT).getList("items"))
                .isEmpty();
        assertThat(expect(
                                200,
                                ADMIN.post(
                                        path(team.claims, "expert-system") + "/compare",
                                        Map.of("content", DRAFT, "last", 1)))
                        .getList("items.id"))
                .containsExactly(both.getString("items[0].id"));
        assertThat(problem(422, replay(team.claims, "expert-system"))).contains("remote agent");
        assertThat(team.claims.requests()).hasSize(2);
    }

    @Test
    void the_rules_mark_whom_each_reply_wakes_and_whether_it_ends_or_passes() {
        host(team.lead, "");
        team.lead.willSay(team.fraud + ", check this.");
        team.fraud.willSay("Clean.");
        ADMIN.opens(team.channel.value(), "Is claim 1 sound?");
        idle.runUntilIdle();
        team.lead.willSay(
                "All done, " + team.claims + ". :end:",
                "<think>" + team.fraud + "?</think>" + team.twin + ", write `:end:`.");

        JsonPath replayed = expect(200, replay(team.lead, "facilitator-system"));

        assertThat(replayed.getList("items.before.passes")).containsExactly(true, false);
        assertThat(replayed.getList("items.before.wakes")).containsExactly(List.of(), List.of(team.fraud.name()));
        assertThat(replayed.getList("items.after.ends")).containsExactly(true, false);
        assertThat(replayed.getList("items.after.wakes")).containsExactly(List.of(), List.of(team.twin.name()));
        assertThat(team.lead.lastRequest().system()).isEqualTo("Be terse, " + team.lead + ".");
        assertThat(ADMIN.read("/audit").getMap("items[0]"))
                .containsEntry("action", "template_replayed")
                .containsEntry("detail", "facilitator-system on 2 turns: 22 tokens in, 14 out");
        assertThat(team.twin.requests()).isEmpty();
    }

    @Test
    void a_replay_marks_an_answer_and_a_wait_though_neither_marker_was_posted() {
        host(team.lead, "");
        team.lead.willSay("It is sound. :answer:");
        ADMIN.opens(team.channel.value(), "Is claim 1 sound?");
        idle.runUntilIdle();
        team.lead.willSay("Whose is it? :wait:");

        JsonPath replayed = expect(200, replay(team.lead, "facilitator-system"));

        assertThat(replayed.getMap("items[0].before"))
                .containsAllEntriesOf(Map.of("text", "It is sound.", "answers", true, "waits", false));
        assertThat(replayed.getMap("items[0].after"))
                .containsAllEntriesOf(Map.of("text", "Whose is it?", "answers", false, "waits", true));
    }

    @Test
    void a_conclusion_is_replayed_after_the_reply_that_asked_for_it_and_wakes_nobody() {
        host(team.lead, "");
        team.lead.willSay("That settles it. :end:", "Hail is covered.");
        ADMIN.opens(team.channel.value(), "Is hail covered?");
        idle.runUntilIdle();
        team.lead.willSay("Covered. Ask " + team.claims + " for more.");

        JsonPath compared = compare(team.lead, "facilitator-conclude", DRAFT);
        JsonPath replayed = expect(200, replay(team.lead, "facilitator-conclude"));

        assertThat(compared.getList("items.after.turnPrompt")).containsExactly("Be terse, " + team.lead + ".");
        assertThat(compared.getString("items[0].after.messages[-1].content")).contains("That settles it.");
        assertThat(replayed.getList("items.before.text")).containsExactly("Hail is covered.");
        assertThat(replayed.getList("items.after.ends")).containsExactly(true);
        assertThat(replayed.getList("items.after.wakes")).containsExactly(List.of());
    }

    @Test
    void a_replay_posts_nothing_runs_no_tool_delegates_to_nobody_and_stores_nothing() {
        ScriptedAgent pay = team.agent("pay");
        String tool = "pay" + Client.unique();
        team.apply("function_tools: { %s: { description: Pays, url: '%s' } }"
                .formatted(tool, pay.baseUrl(Model.Provider.OPENAI)));
        host(team.claims, ", tools: [%s], delegates_to: [%s]".formatted(tool, team.fraud));
        team.claims.willSay("Nine hundred.", "Five.");
        ask("settle claim 1.");
        ask("settle claim 2.");
        List<Object> stored = stored();
        team.claims
                .willCall(
                        "Paying.",
                        tool,
                        "{'euros': 5}",
                        "subagent--fraud",
                        "{'task': 'Check', 'expected_output': 'Yes'}")
                .willSay(team.fraud + ", is it 900?");

        JsonPath replayed = expect(200, replay(team.claims, "expert-system"));
        idle.runUntilIdle();

        assertThat(team.claims.lastRequest().toolNames()).contains(tool, "subagent--fraud");
        assertThat(replayed.getList("items[0].after.calls.name")).containsExactly(tool, "subagent--fraud");
        assertThat(replayed.getList("items[1].after.wakes")).containsExactly(team.fraud.name());
        assertThat(replayed.getList("items.before.binds")).containsExactly(true, true);
        assertThat(replayed.getList("items.after.binds")).containsExactly(false, true);
        assertThat(team.claims.requests()).hasSize(4);
        assertThat(pay.requests()).isEmpty();
        assertThat(team.fraud.requests()).isEmpty();
        assertThat(stored()).isEqualTo(stored);
    }

    @Test
    void a_hosted_agents_persona_environment_and_memory_note_are_replayed_and_a_steps_template_is_not() {
        host(team.claims, ", persona: { role: adjuster }");
        team.claims.willSay("Nine hundred.");
        ask("settle claim 142.");
        team.claims.willSay("Five.");
        ask("reopen claim 142.");

        assertThat(compare(team.claims, "persona", "A poet.").getString("items[0].after.system"))
                .startsWith("A poet.\n\n");
        assertThat(compare(team.claims, "environment", "In ${Environment.Channel}.")
                        .getString("items[0].after.messages[-1].content"))
                .isEqualTo("In " + team.channel + ".");
        JsonPath remembering = compare(team.claims, "memory", "That was then.");
        assertThat(remembering.getList("items")).hasSize(1);
        assertThat(remembering.getString("items[0].after.messages"))
                .containsSubsequence("Nine hundred.", "That was then.", "reopen claim");
        assertThat(problem(422, ADMIN.post(path(team.claims, "summary") + "/compare", Map.of("content", "Hi"))))
                .contains("cannot be replayed");
    }

    @Test
    void an_agent_has_one_run_at_a_time_and_a_failing_model_frees_it() {
        host(team.claims, "");
        team.claims.willSay("Five.");
        ask("settle claim 1.");
        Held held = team.claims.willHold();
        CompletableFuture<Response> first = CompletableFuture.supplyAsync(() -> replay(team.claims, "expert-system"));
        held.awaitCall();

        assertThat(problem(409, replay(team.claims, "expert-system"))).contains("is running");

        held.release("Six.");
        assertThat(expect(200, first.join()).getString("items[0].after.text")).isEqualTo("Six.");
        team.claims.willFail(500).willSay("Seven.");
        assertThat(expect(200, replay(team.claims, "expert-system")).getString("items[0].after.error"))
                .contains("500");
        assertThat(expect(200, replay(team.claims, "expert-system")).getString("items[0].after.text"))
                .isEqualTo("Seven.");
    }

    @Test
    void a_run_is_charged_to_the_channels_day_and_the_agent_and_not_to_the_old_conversation() {
        host(team.claims, "");
        team.apply("models: { %s: { price: { input: 1000000, output: 0 } } }".formatted(team.claims));
        team.claims.willAlwaysSay("Five.");
        ask("settle claim 1.");
        String conversation = compare(team.claims, "expert-system", DRAFT).getString("items[0].conversation");
        String before = ADMIN.read("/conversations/" + conversation + "/cost").toString();

        expect(200, replay(team.claims, "expert-system"));

        JsonPath cost = ADMIN.read("/cost?channel=" + team.channel + "&agent=" + team.claims);
        assertThat(cost.getInt("total.outputTokens")).isEqualTo(14);
        assertThat(cost.getInt("total.money")).isEqualTo(22);
        assertThat(ADMIN.read("/conversations/" + conversation + "/cost").toString())
                .isEqualTo(before);
    }

    @Test
    void a_run_stops_at_the_turn_that_spends_the_days_budget_and_the_next_is_refused_until_tomorrow() {
        host(team.claims, "");
        team.claims.willSay("Nine hundred.", "Five.");
        ask("settle claim 1.");
        ask("settle claim 2.");
        team.setChannel("settings: { processing.daily_budget_tokens: 100000 }");
        team.claims.will(Billed.saying(100_000, "Six.")).willAlwaysSay("Seven.");

        JsonPath cutShort = expect(200, replay(team.claims, "expert-system"));

        assertThat(cutShort.getString("items[0].after.text")).isEqualTo("Six.");
        assertThat(cutShort.getString("items[1].after.error")).contains("budget for today");
        assertThat(problem(409, replay(team.claims, "expert-system")))
                .contains(team.channel.value(), "budget for today");
        assertThat(team.claims.requests()).hasSize(3);

        idle.advance(Duration.ofDays(1));
        assertThat(expect(200, replay(team.claims, "expert-system")).getList("items.after.text"))
                .containsOnly("Seven.");
    }

    @Test
    void a_private_whisper_is_in_the_replay_of_its_principal_only() {
        Client principal = Client.member();
        host(team.claims, ", posture: critic");
        team.apply("agents: [{ name: %s, posture: operator }, { name: %s, posture: synthesizer }]"
                .formatted(team.twin, team.fraud));
        team.claims.willAlwaysSay("No.");
        for (Client commandUser : List.of(ADMIN, principal)) {
            Held first = team.twin.willHold();
            team.twin.willAlwaysSay("Yes.");
            team.fraud.willSay(
                    "One.",
                    "Two.",
                    "Three.",
                    "{\"recommendation\": \"Buy.\", \"key_condition\": \"It holds.\"}",
                    "PASS");
            String id = expect(
                            201,
                            commandUser.post(
                                    "/channels/" + team.channel + "/conversations",
                                    Map.of("text", "Build or buy?", "mode", "deliberation")))
                    .getString("id");
            first.awaitCall();
            expect(
                    201,
                    commandUser.post(
                            "/conversations/" + id + "/whispers",
                            Map.of("text", "Secret of " + commandUser.name(), "target", team.claims.name())));
            first.release("Yes.");
            idle.runUntilIdle();
        }
        String others = "Secret of " + principal.name();
        assertThat(team.claims.lastRequest().json().toString()).contains(others);
        int before = team.claims.requests().size();

        assertThat(compare(team.claims, "round-open", DRAFT).getString("items.after"))
                .contains("Be terse", "Secret of admin")
                .doesNotContain(others);
        assertThat(compare(team.claims, "whisper", DRAFT).<String>getList("items.conversation").stream()
                        .distinct())
                .hasSize(1);
        assertThat(expect(200, replay(team.claims, "round-open")).getList("items.after.text"))
                .containsOnly("No.");
        assertThat(team.claims.requests().stream().skip(before).toList().toString())
                .contains("Secret of admin")
                .doesNotContain(others);
        assertThat(compare(team.fraud, "under-audit", DRAFT).getList("items.after.turnPrompt"))
                .containsOnly("Be terse, " + team.fraud + ".");
    }

    @Test
    void bad_input_is_refused_with_its_cause() {
        String path = path(team.claims, "expert-system");
        for (Object last : List.of(0, 11, 1.5, "many")) {
            assertThat(problem(422, ADMIN.post(path + "/compare", Map.of("content", DRAFT, "last", last))))
                    .contains("1 to 10");
        }
        assertThat(problem(422, ADMIN.post(path + "/compare", Map.of("content", "${Agent.Nmae}"))))
                .contains("Line 1", "Nmae");
        for (Object turns : List.of("all", List.of("first"), List.of(UUID.randomUUID()))) {
            assertThat(problem(422, ADMIN.post(path + "/replay", Map.of("content", DRAFT, "turns", turns))))
                    .startsWith("turns must be");
        }
        List<UUID> eleven = Stream.generate(UUID::randomUUID).limit(11).toList();
        assertThat(problem(422, ADMIN.post(path + "/replay", Map.of("content", DRAFT, "turns", eleven))))
                .contains("1 to 10");
    }

    /** A digest of every table that a turn writes to. */
    private List<Object> stored() {
        return QuarkusTransaction.requiringNew()
                .call(() -> Stream.of(
                                "conversation", "message", "turn", "step", "post", "summary", "memory", "trace_text")
                        .map(table -> entities.createNativeQuery(
                                        "select coalesce(md5(string_agg(cast(t as text), '' order by cast(t as text))), '') from "
                                                + table + " t")
                                .getSingleResult())
                        .toList());
    }

    private void host(ScriptedAgent agent, String more) {
        team.apply("""
                models: { %1$s: { provider: openai, model: scripted, base_url: "%2$s" } }
                agents: [{ name: %1$s, model: %1$s%3$s }]
                """.formatted(agent, agent.baseUrl(Model.Provider.OPENAI), more));
    }

    private void ask(String what) {
        ADMIN.opens(team.channel.value(), team.claims + ", " + what);
        idle.runUntilIdle();
    }

    private static JsonPath compare(ScriptedAgent agent, String key, String content) {
        return expect(200, ADMIN.post(path(agent, key) + "/compare", Map.of("content", content)));
    }

    private static Response replay(ScriptedAgent agent, String key) {
        return ADMIN.post(
                path(agent, key) + "/replay",
                Map.of("content", DRAFT, "turns", compare(agent, key, DRAFT).getList("items.id")));
    }

    private static String path(ScriptedAgent agent, String key) {
        return "/agents/" + agent + "/templates/" + key;
    }
}
