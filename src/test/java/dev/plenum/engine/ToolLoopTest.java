package dev.plenum.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plenum.engine.schedule.Nudge;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.runtime.Step;
import dev.plenum.team.Model;
import dev.plenum.testing.Held;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.StrictModel;
import dev.plenum.testing.StrictServer;
import dev.plenum.testing.TestTeam;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class ToolLoopTest extends HostedScene {
    @Inject
    EntityManager entities;

    @Inject
    Nudge nudge;

    @Test
    void the_persona_opens_the_system_prompt_with_no_gap_where_a_part_is_absent() {
        host(claims, "", "persona: { role: a handler, goal: Be right }, templates: { expert-system: Answer. }");

        asks(claims, "see\n[file: roof.png]");

        assertThat(claims.lastRequest().system()).isEqualTo("""
                You are a handler.

                Your personal goal is: Be right

                Answer.""");
        assertThat(readBy(claims))
                .contains("the channel is " + team.channel, "platform is plenum", "messages: roof.png.");
        assertThat(traces.prompt(id, turnsOf(claims).get(0).number())
                        .orElseThrow()
                        .system())
                .isEqualTo(claims.lastRequest().system());
    }

    @Test
    void every_call_gets_a_result_under_its_id_whatever_is_wrong_with_it() {
        host(claims, "", "tools: [" + tool + "]");
        claims.willCall("", tool, "{'q': 'hail'}", "nothing", "{}", tool, "{oops", tool, "{}")
                .willCall("", "attempt_completion", "{'result': 'Covered.'}");

        asks(claims, "hail?");

        assertThat(claims.lastRequest().toolResults())
                .satisfiesExactly(
                        result -> assertThat(result).isEqualTo("found hail"),
                        result -> assertThat(result).contains("no tool nothing"),
                        result -> assertThat(result).contains("not a JSON object"),
                        result -> assertThat(result).contains("q is missing"));
        assertThat(claims.lastRequest().json().findValuesAsText("tool_call_id"))
                .containsExactly("id1_0", "id1_1", "id1_2", "id1_3");
        assertThat(transcript()).endsWith(claims + ": Covered.");
        assertThat(turnsOf(claims).get(0).cost().inputTokens()).isEqualTo(22);
    }

    @Test
    void calls_run_side_by_side_while_people_see_what_the_model_said() {
        host(claims, "", "tools: [" + tool + "]");
        List<Held> calls = List.of(lookup.willHoldText(), lookup.willHoldText());
        claims.willCall("Checking both.", tool, "{'q': 'a'}", tool, "{'q': 'b'}")
                .willSay("Done.");

        aliceAsks(claims + ", check");
        calls.forEach(Held::awaitCall);
        assertThat(transcripts.summary(id).progress())
                .containsExactly(Map.entry(TestTeam.name(claims), "Checking both."));
        calls.forEach(call -> call.release("x".repeat(40_000)));
        idle.runUntilIdle();

        assertThat(claims.lastRequest().toolResults())
                .allMatch(result -> result.length() < 32_100 && result.contains("40000 characters"));
        assertThat(transcript().toString()).doesNotContain("Checking");
    }

    @Test
    void on_its_last_step_the_model_must_answer() {
        host(claims, "", "tools: [" + tool + "]");
        IntStream.range(0, 24).forEach(i -> claims.willCall("So far: " + i, tool, "{'q': 'more'}"));
        claims.willSay("So far: 24");

        asks(claims, "go on for ever");

        assertThat(lookup.requests()).hasSize(24);
        assertThat(claims.lastRequest().mayCallTools()).isFalse();
        assertThat(transcript()).endsWith(claims + ": So far: 24");
    }

    @Test
    void after_a_crash_no_call_runs_again_and_one_that_was_cut_off_is_of_unknown_outcome() {
        host(claims, "", "tools: [" + tool + "]");
        lookup.willSend(200, Map.of(), "paid");
        Held cutOff = lookup.willHoldText();
        claims.willCall("", tool, "{'q': 'first'}")
                .willCall("", tool, "{'q': 'second'}")
                .willSay("One is paid.");
        aliceAsks(claims + ", pay both");
        cutOff.awaitCall();

        QuarkusTransaction.requiringNew()
                .run(() -> entities.createNativeQuery(
                                "update turn_task set picked = false, version = version + 1 where task_instance like ?1")
                        .setParameter(1, id + "%")
                        .executeUpdate());
        idle.runUntilIdle();
        cutOff.release("too late");
        await().until(nudge::turnsInFlight, running -> running == 0);

        assertThat(lookup.requests()).hasSize(2);
        assertThat(claims.requests()).hasSize(3);
        assertThat(claims.lastRequest().toolResults().get(0)).isEqualTo("paid");
        assertThat(claims.lastRequest().toolResults().get(1)).contains("unknown");
        assertThat(transcript()).containsOnlyOnce(claims + ": One is paid.");
    }

    @Test
    void an_optional_tool_is_offered_only_when_it_is_named_and_a_dead_server_costs_only_its_tools() {
        ScriptedAgent dead =
                team.agent("dead").willAlways((request, exchange) -> ScriptedAgent.send(exchange, 503, ""));
        team.apply("mcp_servers: { dead: { url: '" + dead.baseUrl(Model.Provider.OPENAI) + "' } }");
        host(claims, "", "tools: [dead], optional_tools: [" + tool + "], memory: none");
        claims.willSay("Covered.");

        asks(claims, "hail?");
        assertThat(claims.lastRequest().toolNames()).isEmpty();
        assertThat(transcript()).anyMatch(line -> line.contains("Warning: the tools of dead were out of reach"));
        asks(claims, "use " + tool + ".");
        assertThat(claims.lastRequest().toolNames()).containsExactly(tool, "attempt_completion");
    }

    @Test
    void a_guarded_call_waits_without_a_worker_past_the_turn_timeout_and_runs_only_if_approved() {
        host(claims, "", "tools: [{ name: " + tool + ", approval: required }]");
        claims.willCall("", tool, "{'q': 'yes'}", tool, "{'q': 'no'}").willSay("Done.");
        asks(claims, "pay");
        idle.advance(Duration.ofSeconds(200));
        await().until(nudge::turnsInFlight, running -> running == 0);
        List<UUID> waiting =
                approvals.waitingIn(id).stream().map(StepTrace::approval).toList();

        approvals.decide(waiting.get(0), true, "admin");
        idle.runUntilIdle();
        assertThat(lookup.requests()).hasSize(1);
        assertThat(transcripts.summary(id).waiting()).hasSize(1);
        approvals.decide(waiting.get(1), false, "admin");
        idle.runUntilIdle();

        assertThat(claims.lastRequest().toolResults())
                .containsExactly("found yes", "This call was denied, and was not made.");
        assertThatThrownBy(() -> approvals.decide(waiting.get(1), true, "bob"))
                .hasMessageContaining("admin has already decided");
    }

    @Test
    void a_decision_that_comes_while_an_approved_call_runs_is_followed_once() {
        host(claims, "", "tools: [{ name: " + tool + ", approval: required }]");
        claims.willCall("", tool, "{'q': 'one'}", tool, "{'q': 'two'}", tool, "{'q': 'three'}")
                .willSay("Done.");
        asks(claims, "pay");
        List<UUID> waiting =
                approvals.waitingIn(id).stream().map(StepTrace::approval).toList();
        Held first = lookup.willHoldText();
        Held second = lookup.willHoldText();

        approvals.decide(waiting.get(0), true, "admin");
        first.awaitCall();
        approvals.decide(waiting.get(1), true, "admin");
        first.release("paid one");
        second.awaitCall();
        approvals.decide(waiting.get(2), false, "admin");
        second.release("paid two");
        idle.runUntilIdle();

        assertThat(lookup.requests()).hasSize(2);
        assertThat(claims.lastRequest().toolResults())
                .containsExactly("paid one", "paid two", "This call was denied, and was not made.");
        assertThat(transcripts.summary(id).waiting()).isEmpty();
    }

    @Test
    void closing_lets_what_waits_lapse_and_until_then_human_wait_holds_the_timers() {
        team.setChannel("settings: { processing.human_wait: 1000 }");
        host(claims, "", "tools: [{ name: " + tool + ", approval: required }]");
        claims.willCall("", tool, "{'q': 'yes'}");
        asks(claims, "pay");
        UUID approval = approvals.waitingIn(id).get(0).approval();
        idle.advance(Duration.ofSeconds(900));
        assertThat(outcome()).isNull();

        conversations.cancel(id);

        assertThat(approvals.get(approval).step().status()).isEqualTo(Step.Status.LAPSED);
        assertThatThrownBy(() -> approvals.decide(approval, true, "admin")).hasMessageContaining("no longer waits");
        assertThat(lookup.requests()).isEmpty();
    }

    @Test
    void a_turn_that_is_cancelled_between_two_steps_calls_no_tool_and_has_no_error() {
        host(claims, "", "tools: [" + tool + "]");
        Held thinking = claims.willHold();
        aliceAsks(claims + ", pay");
        thinking.awaitCall();

        conversations.cancel(id);
        thinking.release("<tool_call>{\"name\": \"" + tool + "\", \"arguments\": {\"q\": \"yes\"}}</tool_call>");
        idle.runUntilIdle();

        assertThat(lookup.requests()).isEmpty();
        assertThat(turnsOf(claims).get(0).outcome()).isEqualTo("abandoned");
        assertThat(turnsOf(claims).get(0).errors()).isEmpty();
    }

    @Test
    void a_call_that_its_turn_left_waiting_has_lapsed() {
        host(claims, "", "tools: [{ name: " + tool + ", approval: required }]");
        claims.willCall("", tool, "{'q': 'yes'}").willSay("Done.");
        asks(claims, "pay");
        UUID approval = approvals.waitingIn(id).get(0).approval();
        approvals.decide(approval, false, "admin");
        idle.runUntilIdle();

        // As a sub-agent leaves it that stops to wait just when its caller gives up on it.
        QuarkusTransaction.requiringNew()
                .run(() -> entities.createNativeQuery(
                                "update step set status = 'WAITING', decided_by = null where approval = ?1")
                        .setParameter(1, approval)
                        .executeUpdate());

        assertThat(approvals.waitingIn(id)).isEmpty();
        assertThat(approvals.waitingOf(List.of(TestTeam.name(claims)), List.of(), 10))
                .isEmpty();
        assertThat(approvals.get(approval).step().status()).isEqualTo(Step.Status.LAPSED);
        assertThatThrownBy(() -> approvals.decide(approval, true, "admin")).hasMessageContaining("no longer waits");
    }

    @Test
    void waits_for_approval_use_up_no_retries() {
        host(claims, "", "tools: [{ name: " + tool + ", approval: required }]");
        IntStream.range(0, 3).forEach(i -> claims.willCall("", tool, "{'q': 'yes'}"));
        claims.willFail(503).willSay("Done.");
        asks(claims, "pay");

        for (int i = 0; i < 3; i++) {
            approvals.decide(approvals.waitingIn(id).get(0).approval(), true, "admin");
            idle.runUntilIdle();
        }
        idle.advance(Duration.ofSeconds(1));

        assertThat(lookup.requests()).hasSize(3);
        assertThat(transcript()).endsWith(claims + ": Done.");
    }

    @Test
    void an_agent_that_was_given_no_tools_is_offered_none() {
        host(claims, "", "tools: []");
        claims.willSay("Covered.");

        asks(claims, "hail?");

        assertThat(claims.requests()).singleElement().returns(List.of(), Received::toolNames);
        assertThat(transcript()).endsWith(claims + ": Covered.");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENAI", "DEEPSEEK", "ANTHROPIC", "GEMINI"})
    void a_providers_own_message_comes_back_from_the_database_after_an_approval(StrictServer kind) {
        StrictModel strict = new StrictModel(
                kind,
                claims,
                request -> request.toolResults().size() < 2
                        ? StrictModel.Move.call(tool, "{'q': 'yes'}")
                        : StrictModel.Move.say("Paid twice."));
        team.apply("""
                models:
                  %1$s: { provider: %2$s, model: strict, base_url: "%3$s", api_key: %4$s }
                agents:
                  - { name: %1$s, tools: [{ name: %5$s, approval: required }] }
                """.formatted(claims, kind.provider, strict.baseUrl(), StrictModel.KEY, tool));

        asks(claims, "pay");
        for (int i = 0; i < 2; i++) {
            idle.advance(Duration.ofSeconds(70));
            approvals.decide(approvals.waitingIn(id).get(0).approval(), true, "admin");
            idle.runUntilIdle();
        }

        assertThat(transcript()).contains(claims + ": Paid twice.");
        assertThat(claims.lastRequest().json().findValues("signature")).hasSize(kind == StrictServer.ANTHROPIC ? 2 : 0);
    }

    @Test
    void a_step_that_was_stored_without_the_providers_message_goes_back_in_words() {
        host(claims, "", "tools: [{ name: " + tool + ", approval: required }]");
        claims.willCall("", tool, "{'q': 'yes'}").willSay("Done.");
        asks(claims, "pay");
        QuarkusTransaction.requiringNew()
                .run(() -> entities.createNativeQuery("""
                        update step set output = cast(cast(output as jsonb) - 'original' || '{"signature": "c2ln"}' as text)
                        where conversation_id = ?1 and kind = 'MODEL'""").setParameter(1, id).executeUpdate());

        approvals.decide(approvals.waitingIn(id).get(0).approval(), true, "admin");
        idle.runUntilIdle();

        assertThat(readBy(claims)).contains("<tool_call>{\"name\": \"" + tool, "Observation: found yes");
        assertThat(transcript()).endsWith(claims + ": Done.");
    }

    @Test
    void an_agent_whose_model_is_set_to_call_no_tools_says_that_it_went_without() {
        host(claims, "tool_calls: none", "tools: [" + tool + "]");
        claims.willSay("Covered, I guess.");

        asks(claims, "hail?");

        assertThat(transcript()).anyMatch(line -> line.contains("the tools of " + tool + " were out of reach"));
        assertThat(files.apply(("agents: [{ name: " + claims + " }]").getBytes(UTF_8), "admin")
                        .toString())
                .contains("cannot use its tools");
    }
}
