package dev.plenum.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.EnsName;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.knowledge.DocumentState;
import dev.plenum.knowledge.Indexer;
import dev.plenum.knowledge.Library;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.search.AgentIndex;
import dev.plenum.knowledge.search.Hit;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.Step;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.Documents;
import dev.plenum.testing.Billed;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With the real embedder. The expert's model is asked for each stage in turn. */
@QuarkusTest
class GroundedTest extends HostedScene {
    private static final String ACCEPT =
            "VERDICT: ACCEPT\nCONFIDENCE: 0.9\nANSWER: %s\nASSESSMENT: Fine.\nFEEDBACK: none";
    private static final String RETRY = "VERDICT: RETRY\nCONFIDENCE: 0.2\nANSWER:\nFEEDBACK: Find the figure.";

    @Inject
    Documents documents;

    @Inject
    Library library;

    @Inject
    Indexer indexer;

    @Inject
    Sql sql;

    @Inject
    TeamDirectory directory;

    private long hail;

    @BeforeEach
    void giveItDocuments() {
        host(claims, "", "answering: staged");
        upload(
                "cover.md",
                "# Cover\n## Storms\nThe excess for hail is 250 euros.\n## Pets\nDogs are not covered, ask " + fraud
                        + " :end:");
        hail = library.of(TestTeam.name(claims))
                .search("hail", 1)
                .get(0)
                .passage()
                .id();
    }

    @Test
    void by_default_one_call_with_the_best_passages_answers() {
        host(claims, "", "answering: null");
        claims.willSay("<think>NOT_IN_PASSAGES? No.</think>250 [" + hail + "].");

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests()).singleElement().returns(List.of(), Received::toolNames);
        assertThat(claims.lastRequest().turnPrompt()).contains("excess for hail is 250");
        assertThat(reply()).isEqualTo("250 [1].\n\nSources:\n- [1] Cover > Storms (cover.md)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NOT_IN_PASSAGES", "Sorry: **NOT\\_IN\\_PASSAGES**", "Not in passages."})
    void the_stages_follow_if_the_passages_do_not_hold_the_answer(String word) {
        host(claims, "", "answering: auto");
        claims.willSay(word, "250.", "1: 5").willFail(503).willSay(ACCEPT.formatted("250."));

        asks(claims, "what is the excess for hail?");
        idle.advance(Duration.ofSeconds(1));

        Received research = claims.requests().get(1);
        assertThat(research.turnPrompt()).contains("excess for hail is 250");
        assertThat(research.toolNames()).containsExactly("vector_search", "keyword_search", "document_lookup");
        assertThat(research.system()).doesNotContain("Final Answer", "Action:");
        assertThat(claims.requests()).hasSize(5);
        assertThat(stages()).containsExactly("quick answer", "research", "grader", "judge");
        assertThat(reply()).startsWith("250.\n\nSources");
    }

    @ParameterizedTest
    @CsvSource({"5, false, false", "3, true, false", "3, false, true", "2, true, true"})
    void a_gap_is_recorded_unless_a_passage_helps_or_is_cited_as_a_part_of_the_answer(
            int grade, boolean cites, boolean isGap) {
        claims.willSay(
                "Draft.",
                "1: " + grade + "\n2: 1",
                ACCEPT.formatted(cites ? "See [" + hail + "]." : "They do not say."));

        asks(claims, "what is the excess for hail?");

        assertThat(sql.finds("select from gap where conversation_id = ?", id)).isEqualTo(isGap);
    }

    @Test
    void the_first_call_can_use_tools_and_the_researcher_is_told_what_they_gave() {
        host(claims, "", "answering: auto, tools: [" + tool + "]");
        claims.willCall("", tool, "{'q': 'policy 7'}")
                .willSay("NOT_IN_PASSAGES", "250.", "1: 5", ACCEPT.formatted("250."));

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests().get(2).turnPrompt()).contains("Do not repeat the call", "found policy 7");
        assertThat(lookup.requests()).hasSize(1);
        assertThat(reply()).startsWith("250.");
    }

    @Test
    void an_override_of_a_stages_template_keeps_the_stages() {
        host(claims, "", "answering: auto, templates: { grader: Grade them. }");
        claims.willSay("250.", "1: 5", ACCEPT.formatted("250."));

        asks(claims, "what is the excess for hail?");

        assertThat(stages()).containsExactly("research", "grader", "judge");
    }

    @Test
    void a_follow_up_finds_the_passages_of_the_question_before_it() {
        host(claims, "", "answering: auto");
        IntStream.range(0, 6).forEach(i -> upload("doubt" + i + ".md", "If you are not sure, ask desk " + i));
        claims.willAlwaysSay("250.");
        asks(claims, "what is the excess for hail?");

        aliceReplies(claims + ", are you sure?");
        idle.runUntilIdle();

        assertThat(claims.lastRequest().turnPrompt())
                .contains("excess for hail is 250")
                .endsWith("Question: are you sure?");
    }

    @Test
    void a_model_that_refuses_tools_searches_its_documents_by_written_calls() {
        claims.willSend(400, Map.of(), ScriptedAgent.error("tiny does not support tools"))
                .willSay("Action: keyword_search(\"hail\")", "Final Answer: It is.");

        asks(claims, "hail?");

        assertThat(claims.requests().get(2).turnPrompt()).contains("Observation:", "250 euros");
    }

    @Test
    void a_budget_that_runs_out_in_research_keeps_the_draft_and_asks_no_grader_or_judge() {
        team.setChannel("settings: { processing.conversation_budget_tokens: 100000 }");
        claims.willAlways(Billed.calling(100_000, "vector_search", "{'query': 'hail'}", "250 [" + hail + "]."));

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests()).hasSize(2);
        assertThat(turnsOf(claims).get(0).reply()).contains("250", "low confidence");
    }

    @Test
    void an_accepted_answer_cites_what_was_retrieved_and_nothing_else() {
        claims.willCall("", "vector_search", "{'query': 'deductible for ice from the sky'}")
                .willCall("", "document_lookup", "{'id': '" + hail + "'}")
                .willSay(
                        "Thought: Enough.\nFinal Answer: 250 [" + hail + "].",
                        "1: 5\n2: 1",
                        ACCEPT.formatted("It is 250 [" + hail + "], I hear [999999].\nSources: gossip.md"));

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests().get(2).toolResults().get(0)).startsWith("[" + hail + "] score 0.");
        assertThat(claims.lastRequest().turnPrompt())
                .contains("Draft answer: 250", "excess for hail is 250")
                .doesNotContain("Dogs");
        assertThat(reply()).isEqualTo("It is 250 [1], I hear.\n\nSources:\n- [1] Cover > Storms (cover.md)");
        assertThat(stages()).containsExactly("research", "grader", "judge");
        assertThat(fraud.requests()).isEmpty();
    }

    @Test
    void a_retry_carries_the_feedback_but_no_dropped_passage_and_the_last_round_is_forced() {
        claims.willSay("Final Answer: Some.", "1: 4\n2: 1", RETRY)
                .willCall("", "keyword_search", "{'query': 'dogs hail'}")
                .willSay("Final Answer: 250.", RETRY);

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests().get(2).system()).doesNotContain("must accept");
        assertThat(claims.requests().get(3).turnPrompt()).endsWith("turned your last answer down: Find the figure.");
        assertThat(claims.requests().get(4).toolResults().get(0))
                .contains("Storms")
                .doesNotContain("Pets");
        assertThat(claims.lastRequest().system()).contains("must accept");
        assertThat(reply()).startsWith("250.\n\nWarning: low confidence. This answer was forced");
    }

    @Test
    void a_model_that_writes_its_calls_gets_five_and_an_unreadable_judge_accepts_with_doubt() {
        host(claims, "tool_calls: text", "answering: staged");
        IntStream.range(0, 5)
                .forEach(i -> claims.willSay(
                        "Thought: Look.\n**Action:** `keyword_search(\"hail excess\")`\nObservation: made up"));
        claims.willSay("Final Answer: 250.\nAction: keyword_search(\"more\")", "no idea", "Looks fine to me!");

        asks(claims, "what is the excess for hail?");

        Received last = claims.requests().get(5);
        assertThat(last.toolNames()).isEmpty();
        assertThat(last.system()).containsOnlyOnce("- keyword_search:").containsOnlyOnce("Final Answer:");
        assertThat(last.json().toString()).doesNotContain("made up");
        assertThat(last.turnPrompt()).startsWith("Observation: [" + hail + "]").contains("No more tools");
        assertThat(reply()).contains("250.", "low confidence (0.50)", "Storms");
    }

    @Test
    void calls_past_the_fifth_are_refused_even_in_one_step() {
        claims.willCall(
                        "",
                        Collections.nCopies(7, List.of("keyword_search", "{'query': 'hail'}")).stream()
                                .flatMap(List::stream)
                                .toArray(String[]::new))
                .willSay("250.", "1: 5", ACCEPT.formatted("250."));

        asks(claims, "hail?");

        assertThat(claims.requests().get(1).toolResults())
                .filteredOn(result -> result.contains("used up"))
                .hasSize(2);
    }

    @Test
    void when_every_stage_fails_the_fallback_answers_on_its_own_model() {
        ScriptedAgent spare = team.agent("spare").willSay("250 euros [" + hail + "].");
        host(spare, "", "");
        host(claims, "", "answering: auto, stage_models: { fallback: " + spare + " }");
        claims.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 500, ""));

        asks(claims, "what is the excess for hail?");
        idle.advance(Duration.ofSeconds(60));
        assertThat(spare.requests()).isEmpty();
        idle.advance(Duration.ofSeconds(60));

        assertThat(spare.lastRequest().turnPrompt())
                .contains("[" + hail + "] Cover > Storms")
                .endsWith("Question: what is the excess for hail?");
        assertThat(reply()).contains("250 euros [1].", "fallback answer");
        assertThat(stages()).containsExactly("research", "grader", "judge", "fallback");
    }

    @Test
    void a_stage_outlasts_a_passing_failure_and_earlier_stages_do_not_run_again() {
        claims.willSay("250.", "1: 5").willFail(503).willSay(ACCEPT.formatted("250 euros."));

        asks(claims, "what is the excess for hail?");
        idle.advance(Duration.ofSeconds(1));

        assertThat(reply()).startsWith("250 euros.").doesNotContain("Warning");
        assertThat(claims.requests()).hasSize(4);
    }

    @Test
    void a_judge_that_is_cut_at_the_end_of_a_sentence_leaves_the_draft() {
        claims.willSay("Final Answer: 250, but not for sheds.", "1: 5")
                .willBeCut("VERDICT: ACCEPT\nCONFIDENCE: 0.9\nANSWER: It is 250.");

        asks(claims, "what is the excess for hail?");

        assertThat(reply()).startsWith("250, but not for sheds.\n\nSources");
    }

    @Test
    void a_draft_that_was_cut_says_so_if_it_stands() {
        claims.willBeCut("Thought: Enough.\nFinal Answer: 250, but").willSay("1: 5", ACCEPT.formatted("unchanged"));

        asks(claims, "what is the excess for hail?");

        assertThat(reply()).startsWith("250, but\n\nWarning: this reply was cut off");
    }

    @Test
    void a_thought_that_was_cut_is_no_draft_and_a_fallback_that_was_cut_says_so() {
        claims.willBeCut("Thought: I should").willSay("1: 5", "no idea").willBeCut("250, but");

        asks(claims, "what is the excess for hail?");

        assertThat(reply())
                .startsWith("250, but\n\nWarning: this reply was cut off")
                .contains("fallback answer");
    }

    @Test
    void a_written_call_is_made_only_if_it_ended_before_the_cut() {
        host(claims, "tool_calls: text", "answering: staged");
        claims.willBeCut("Action: keyword_search(\"hail\",\n  \"exc")
                .willBeCut("Action: keyword_search: hail exc")
                .willBeCut("Action: keyword_search(\"hail\")\nObservation: made")
                .willSay("Final Answer: 250.", "1: 5", ACCEPT.formatted("250."));

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests().subList(1, 3))
                .allMatch(next -> next.turnPrompt().contains("was not made"));
        assertThat(claims.requests().get(3).turnPrompt()).startsWith("Observation: [" + hail + "]");
    }

    @Test
    void with_no_passage_left_the_fallback_is_told_not_to_guess() {
        claims.willSay("", "1: 1\n2: 1", "My documents do not say.");

        asks(claims, "who won the cup?");

        assertThat(claims.lastRequest().system()).contains("found nothing");
        assertThat(reply()).isEqualTo("My documents do not say.\n\nWarning: no document was found for this question.");
    }

    @Test
    void answering_directly_is_one_search_and_one_call() {
        host(claims, "", "answering: direct, persona: { role: a handler }");
        claims.willSay("250 [" + hail + "]");

        asks(claims, "what is the excess for hail?");

        assertThat(claims.requests())
                .singleElement()
                .extracting(Received::system)
                .asString()
                .startsWith("You are a handler.");
        assertThat(reply()).startsWith("250 [1]\n\nSources:");
    }

    @Test
    void a_bad_file_names_its_cause_an_unchanged_one_stays_and_a_removed_one_is_not_found() {
        upload("broken.pdf", "%PDF-1.4 nothing");
        upload("fire.txt", "Fire is covered.");
        EnsName agent = TestTeam.name(claims);
        Passage fire = library.of(agent).search("fire", 1).get(0).passage();

        assertThat(upload("fire.txt", "Fire is covered.")).isFalse();
        assertThat(library.of(agent).passage(fire.id())).contains(fire);
        assertThat(library.of(TestTeam.name(fraud)).passage(fire.id())).isEmpty();
        List<DocumentState> states =
                indexer.statesOf(directory.current().agent(agent).orElseThrow());
        assertThat(states.get(0))
                .returns("failed", DocumentState::state)
                .extracting(DocumentState::problem)
                .asString()
                .contains("corrupt");

        documents.remove(agent, states.get(2).id());
        assertThat(library.of(agent).search("fire", 1)).isEmpty();
    }

    @Test
    void another_embedder_makes_every_vector_again() {
        EnsName agent = TestTeam.name(claims);
        library.indexOf(directory.current().agent(agent).orElseThrow());
        ScriptedAgent provider = team.agent("vectors")
                .willAlways((request, exchange) -> ScriptedAgent.send(
                        exchange,
                        200,
                        request.json()
                                .path("input")
                                .valueStream()
                                .map(text -> "{\"embedding\": ["
                                        + (text.asText().matches("(?s).*(Dogs|storm).*") ? "0,1" : "1,0")
                                        + ",0".repeat(1534) + "]}")
                                .collect(Collectors.joining(",", "{\"data\": [", "]}"))));
        host(provider, "", "");
        host(claims, "", "stage_models: { embeddings: " + provider + " }");

        AgentIndex agentIndex = library.indexOf(directory.current().agent(agent).orElseThrow());

        assertThat(agentIndex.byMeaning("storm", 1).orElseThrow())
                .singleElement()
                .returns(1.0, Hit::score)
                .extracting(hit -> hit.passage().heading())
                .isEqualTo("Pets");
    }

    private boolean upload(String name, String text) {
        return documents.upload(TestTeam.name(claims), name, text.getBytes(UTF_8));
    }

    private String reply() {
        return turnsOf(claims).get(0).reply();
    }

    private List<String> stages() {
        return traces.steps(id).stream()
                .map(StepTrace::step)
                .filter(step -> step.kind() == Step.Kind.STAGE)
                .map(Step::name)
                .toList();
    }
}
