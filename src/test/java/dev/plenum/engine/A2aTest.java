package dev.plenum.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.engine.files.Uploads;
import dev.plenum.engine.store.Trace;
import dev.plenum.runtime.Probes;
import dev.plenum.runtime.Step;
import dev.plenum.team.Agent;
import dev.plenum.team.TeamDirectory;
import dev.plenum.testing.Images;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.SdkAgents;
import dev.plenum.testing.TestTeam;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conversations with agents that are built on A2A's own SDK. */
@QuarkusTest
@Tag("counterpart")
class A2aTest extends HostedScene {
    private static final String RESULT = "The invoice is genuine.";
    private static SdkAgents agents;

    @Inject
    Uploads uploads;

    @Inject
    TeamDirectory directory;

    @Inject
    Probes probes;

    @BeforeAll
    static void start() throws IOException {
        agents = new SdkAgents();
    }

    @AfterAll
    static void stop() {
        agents.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void a_conversation_keeps_one_context_and_sends_only_what_is_new(String version) {
        join(version);
        opens("check invoice 17");
        goesOn("and invoice 18 [bare]");
        goesOn("and invoice 19");

        assertThat(replies()).containsExactly(RESULT, "Just a message.", RESULT);
        assertThat(turnsOf(fraud)).extracting(Trace::attempts).containsOnly(1);
        assertThat(agents.heard("text").get(0)).contains("You are " + fraud, "invoice 17");
        assertThat(agents.heard("text").get(2))
                .contains("invoice 19")
                .doesNotContain("You are", "invoice 17", "invoice 18");

        opens("check invoice 20");
        List<String> contexts = agents.heard("contextId");
        assertThat(contexts.subList(0, 3)).containsOnly(contexts.get(0)).doesNotContain(contexts.get(3));
        assertThat(agents.heard("taskId")).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void a_long_task_shows_its_status_and_outlasts_the_turns_time_limit(String version) {
        join(version);
        team.setChannel("settings: { processing.turn_timeout: 20 }");
        asks(fraud, "check them all [long]");
        for (int i = 0; i < 3; i++) {
            idle.advance(Duration.ofSeconds(15));
        }
        assertThat(transcripts.summary(id).progress()).containsEntry(TestTeam.name(fraud), "Reading the ledger");

        agents.endLongTasks();
        untilItsTurnEnds();

        assertThat(replies()).containsExactly(RESULT);
        assertThat(agents.heard()).hasSize(1);
        assertThat(traces.steps(id)).extracting(trace -> trace.step().status()).containsExactly(Step.Status.DONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void its_question_is_posted_once_and_the_answer_goes_to_the_same_task(String version) {
        join(version);
        opens("check it [input-required]");
        idle.advance(Duration.ofMinutes(11));
        assertThat(transcripts.summary(id).waiting()).hasSize(1);
        aliceReplies(fraud + ", 2029 [long]");
        idle.runUntilIdle();
        idle.advance(Duration.ofSeconds(5));
        assertThat(replies()).containsExactly("Which year?");

        agents.endLongTasks();
        untilItsTurnEnds();
        goesOn("another one");

        assertThat(replies()).containsExactly("Which year?", RESULT, RESULT);
        List<String> tasks = agents.heard("taskId");
        assertThat(tasks.get(1)).isEqualTo(tasks.get(0)).isNotEqualTo(tasks.get(2));
        assertThat(agents.cancelled()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void closing_or_deleting_a_conversation_cancels_its_task_and_no_other(String version) {
        join(version);
        asks(fraud, "this stays open [long]");
        opens("so does this [input-required]");
        asks(fraud, "check them all [long]");
        conversations.cancel(id);
        opens("check it [input-required]");
        conversations.cancel(id);
        conversations.erase(id, channel -> {});

        await().untilAsserted(() -> assertThat(agents.cancelled())
                .containsExactlyInAnyOrderElementsOf(agents.heard("taskId").subList(2, 4)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void each_failed_state_has_its_cause(String version) {
        join(version);
        Map.of(
                        "failed",
                        "its task failed",
                        "rejected",
                        "it declined the task",
                        "canceled",
                        "its task was cancelled",
                        "auth-required",
                        "it needs a sign-in")
                .forEach((state, cause) -> {
                    opens("check it [" + state + "]");
                    assertThat(notices()).singleElement().asString().contains(fraud + " did not answer: " + cause);
                    assertThat(turnsOf(fraud).get(0).errors())
                            .singleElement()
                            .asString()
                            .endsWith("The ledger is locked.");
                });
        assertThat(agents.heard()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void a_file_goes_once_as_it_is_if_the_card_takes_it_and_else_as_text(String version) {
        join(version);
        byte[] table = "invoice,sum\n17,900\n".getBytes(UTF_8);
        id = conversations.open(
                team.channel,
                ALICE,
                fraud + ", check these",
                null,
                new Uploads.Chosen(
                        "alice",
                        List.of(
                                uploads.add("alice", "sums.csv", table).id(),
                                uploads.add(
                                                "alice",
                                                "note.html",
                                                "<html><body><p>Paid in May</p></body></html>".getBytes(UTF_8))
                                        .id(),
                                uploads.add("alice", "scan.png", Images.of("png", 40, 30))
                                        .id())));
        untilItsTurnEnds();
        goesOn("and again");

        JsonNode first = agents.heard().get(0);
        assertThat(first.path("files").findValuesAsText("filename")).containsExactly("sums.csv", "scan.png");
        assertThat(first.at("/files/0/raw").asText()).asBase64Decoded().isEqualTo(table);
        assertThat(first.path("text").asText()).contains("Paid in May").doesNotContain("900");
        assertThat(agents.heard().get(1).path("files")).isEmpty();
    }

    @Test
    void as_a_sub_agent_it_has_a_context_of_its_own_and_its_caller_answers_its_question() {
        join("1.0");
        host(claims, "", "delegates_to: [" + fraud + "]");
        opens("check invoice 17");
        claims.willCall("", "subagent--fraud", "{'task': 'Check [input-required]', 'expected_output': ''}")
                .willCall("", "subagent--fraud", "{'task': '2029 [completed]', 'expected_output': ''}")
                .willSay("All is well.");
        aliceReplies(claims + ", is it so?");
        untilItsTurnEnds();

        assertThat(claims.lastRequest().toolResults()).containsExactly("Which year?", RESULT);
        assertThat(agents.heard("taskId").get(2))
                .isEqualTo(agents.heard("taskId").get(1));
        assertThat(agents.heard("contextId").get(1))
                .isNotEqualTo(agents.heard("contextId").get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "0.3"})
    void the_card_gives_the_expertise_where_none_is_set_and_a_test_starts_no_task(String version) {
        team.apply("agents: [{ name: %s, attributes: { expertise: Hail }, endpoint: %s }]"
                .formatted(claims, agents.endpoint(version)));
        join(version);

        assertThat(agent(fraud).attributes()).containsEntry("expertise", "Checks invoices. Skills: Forgery.");
        assertThat(agent(claims).attributes()).containsEntry("expertise", "Hail");
        assertThat(probes.of(agent(fraud)))
                .isEqualTo(new Probes.Result(
                        true,
                        "Its card is that of Ledger, and it answers in A2A " + version + ". No task was started."));
        assertThat(agents.heard()).isEmpty();
    }

    private void join(String version) {
        agents.forget();
        team.apply("agents: [{ name: %s, endpoint: %s }]".formatted(fraud, agents.endpoint(version)));
        await().until(() -> agent(fraud).attributes().containsKey("expertise"));
    }

    private Agent agent(ScriptedAgent named) {
        return directory.current().agent(TestTeam.name(named)).orElseThrow();
    }

    private void opens(String text) {
        aliceAsks(fraud + ", " + text);
        untilItsTurnEnds();
    }

    private void goesOn(String text) {
        aliceReplies(fraud + ", " + text);
        untilItsTurnEnds();
    }

    private void untilItsTurnEnds() {
        await().pollInSameThread().until(() -> {
            idle.advance(Duration.ofMillis(250));
            return transcripts.summary(id).working().isEmpty();
        });
    }

    private List<String> replies() {
        return transcript().stream()
                .filter(line -> line.startsWith(fraud + ": "))
                .map(line -> line.substring(line.indexOf(": ") + 2))
                .toList();
    }
}
