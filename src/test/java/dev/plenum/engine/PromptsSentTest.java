package dev.plenum.engine;

import static dev.plenum.prompt.Prompt.Entry.assistant;
import static dev.plenum.prompt.Prompt.Entry.user;
import static dev.plenum.testing.TestTeam.name;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Outcome;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.Trace;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.Prompt;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.rules.conversation.Why;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.Templates;
import dev.plenum.template.TemplateKey;
import dev.plenum.testing.Held;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class PromptsSentTest extends EngineTest {
    @Inject
    TeamDirectory directory;

    @Inject
    Templates templates;

    @Inject
    Sql sql;

    @Test
    void a_question_runs_to_its_conclusion_and_each_turn_says_why_it_ran() {
        lead.willSay(claims + ", is hail covered?", "That settles it. :end:", "Hail is covered.");
        claims.willSay("Yes, above 250 €.");

        aliceAsks("My roof leaks. My card number is in the file.");
        idle.runUntilIdle();

        assertThat(transcript())
                .containsExactly(
                        "Alice: My roof leaks. My card number is in the file.",
                        lead + ": " + claims + ", is hail covered?",
                        claims + ": Yes, above 250 €.",
                        lead + ": That settles it. :end:",
                        lead + ": Hail is covered.");
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(claims.lastRequest().history()).containsExactly(user(lead + ": " + claims + ", is hail covered?"));
        assertThat(traces.of(id))
                .extracting(Trace::reason)
                .containsExactly(
                        "The conversation opened.",
                        "Message 2 named it.",
                        "It had not seen message 3, and no other agent was working.",
                        "It owed the conclusion.");
        assertThat(traces.grounds(id))
                .extracting(TimedReason::reason)
                .contains(new Reason(Why.NOT_NAMED, 2, List.of(name(fraud), name(team.twin))));
        assertThat(turnsOf(claims)).singleElement().satisfies(turn -> {
            assertThat(turn.reply()).isEqualTo("Yes, above 250 €.");
            assertThat(turn.cost().inputTokens()).isEqualTo(11);
        });
    }

    @Test
    void the_conclusion_continues_the_very_prompt_that_ended_the_conversation() {
        save(lead, TemplateKey.FACILITATOR_DEFAULT, "${ConversationMessageCount} at ${Now}");
        save(lead, TemplateKey.FACILITATOR_CONCLUDE, "Conclude ${ConversationMessageCount}");
        Held ending = lead.willHold();
        lead.willSay("Done.");

        aliceAsks("Anything to do?");
        ending.awaitCall();
        idle.advance(Duration.ofSeconds(90), 1);
        ending.release("No. :end:");
        idle.runUntilIdle();

        Received first = lead.requests().get(0);
        Received last = lead.lastRequest();
        assertThat(last.system()).isEqualTo(first.system());
        assertThat(last.messages())
                .containsExactly(
                        user("Alice: Anything to do?"),
                        user(first.turnPrompt()),
                        assistant("No. :end:"),
                        user("Conclude 3"));
    }

    @Test
    void a_trace_gives_back_the_exact_prompt_after_edits_to_messages_templates_and_the_channel() {
        lead.willSay(claims + ", see the question", "Waiting.", "Still here.");
        claims.willSay("Seen.");
        alicePosts("1", "Is the polcy valid?");
        idle.runUntilIdle();

        aliceEdits("1", "2", "Is the policy valid?");
        save(lead, TemplateKey.FACILITATOR_SYSTEM, "Be brief.");
        team.seat(lead, claims);
        idle.advance(Duration.ofSeconds(30));
        aliceEdits("1", "3", "Is policy 12 valid?");

        assertThat(lead.requests()).hasSize(3);
        assertThat(lead.lastRequest().system()).isEqualTo("Be brief.");
        assertThat(lead.lastRequest().history()).startsWith(user("Alice: Is the policy valid?"));
        assertThat(tracedPrompts(lead)).isEqualTo(sentPrompts(lead));
        assertThat(tracedPrompts(claims)).isEqualTo(sentPrompts(claims));
    }

    @Test
    void a_deleted_message_leaves_the_transcript_and_the_traces() {
        lead.willAlwaysSay("Noted.");
        alicePosts("1", "Hello");
        alicePosts("2", "My password is hunter2");
        idle.runUntilIdle();
        aliceEdits("2", "3", "My password is hunter3");

        edits.delete(team.channel, "1", "2");
        alicePosts("2", "My password is hunter2");

        assertThat(transcript().toString()).contains("Hello").doesNotContain("hunter");
        assertThat(tracedPrompts(lead).toString()).contains("Hello").doesNotContain("hunter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?upper_case", "?truncate(20)", "?json_string", "?split(' ')?reverse?join('-')"})
    void a_deleted_message_leaves_the_traces_whatever_a_template_made_of_it(String change) {
        save(lead, TemplateKey.FACILITATOR_DEFAULT, "Settle <${LatestRequest.Content" + change + "}> now");
        lead.willAlwaysSay(":pass:");
        alicePosts("1", "Hello 🌧");
        idle.runUntilIdle();
        alicePosts("2", "4111 is my \"card\" 🌧 number, 4111");
        idle.runUntilIdle();
        assertThat(lead.lastRequest().turnPrompt()).contains("4111");
        assertThat(tracedPrompts(lead)).isEqualTo(sentPrompts(lead));

        edits.delete(team.channel, "1", "2");

        assertThat(tracedPrompts(lead).get(0)).isEqualTo(sentPrompts(lead).get(0));
        assertThat(tracedPrompts(lead).get(1).turnPrompt())
                .startsWith("Settle <")
                .endsWith("> now");
        assertThat(tracedPrompts(lead).toString()).doesNotContain("4111");
    }

    @Test
    void a_message_deleted_during_the_call_is_not_recorded_with_its_result() {
        save(lead, TemplateKey.FACILITATOR_DEFAULT, "${LatestRequest.Content?upper_case}.");
        lead.willSay(":pass:");
        Held call = lead.willHold();
        alicePosts("1", "Hello");
        idle.runUntilIdle();
        alicePosts("2", "my secret");
        call.awaitCall();
        assertThat(tracedPrompts(lead)).isEqualTo(sentPrompts(lead));

        edits.delete(team.channel, "1", "2");
        call.release(":pass:");
        idle.runUntilIdle();

        assertThat(tracedPrompts(lead).toString()).doesNotContainIgnoringCase("secret");
    }

    @Test
    void a_trace_is_read_from_its_record_and_not_assembled_again() {
        lead.willSay(claims + ", is hail covered?", "That settles it. :end:", "Hail is covered.");
        claims.willSay("Yes.");
        aliceAsks("My roof leaks.");
        idle.runUntilIdle();

        // Any assembly would now give other text, as a change to the assembler would.
        sql.change("update turn set system_text = turn_text, scene_time = '2001-01-01' where conversation_id = ?", id);

        assertThat(tracedPrompts(lead)).isEqualTo(sentPrompts(lead));
        assertThat(tracedPrompts(claims)).isEqualTo(sentPrompts(claims));
    }

    @Test
    void a_turns_record_is_small_and_does_not_grow_with_the_thread() {
        lead.willAlwaysSay(":pass:");
        for (int i = 1; i <= 10; i++) {
            alicePosts(
                    "" + (i == 1 ? 1 : 100 + i),
                    Stream.generate(() -> UUID.randomUUID().toString())
                            .limit(30)
                            .collect(joining(" ")));
            idle.runUntilIdle();
        }

        List<Integer> bytes = sql.list(
                "select length(sent) + coalesce(length(sent_copies), 0) from turn where conversation_id = ? order by number",
                row -> row.getInt(1),
                id);

        assertThat(tracedPrompts(lead)).isEqualTo(sentPrompts(lead));
        // From the second on, each turn quotes the original request as well.
        assertThat(bytes).hasSize(10).allMatch(size -> size > 0 && size < 600 && size < bytes.get(1) + 20);
    }

    @Test
    void an_override_that_fails_at_run_time_gives_way_to_the_default_and_says_so() {
        save(claims, TemplateKey.EXPERT_SYSTEM, "<#if LatestRequest.Content?contains('boom')>${1 / 0}</#if>Be brief.");
        claims.willSay("Fine.");

        aliceAsks(claims + " boom");
        idle.runUntilIdle();

        assertThat(claims.lastRequest().system()).doesNotContain("Be brief.").contains(claims.name());
        assertThat(turnsOf(claims).get(0).templateProblem())
                .startsWith("expert-system failed, so the default was used");
        assertThat(tracedPrompts(claims)).isEqualTo(sentPrompts(claims));
        assertThat(traces.templateProblems(
                        directory.current().agent(name(claims)).orElseThrow()))
                .containsOnlyKeys(TemplateKey.EXPERT_SYSTEM);

        save(claims, TemplateKey.EXPERT_SYSTEM, "Be brief.");
        assertThat(traces.templateProblems(
                        directory.current().agent(name(claims)).orElseThrow()))
                .isEmpty();
    }

    @Test
    void an_expert_that_binds_gets_the_other_turn_prompt_and_its_session() {
        UUID session = UUID.randomUUID();
        save(claims, TemplateKey.EXPERT_CONTEXT_NOT_FOUND, "unbound [${MemorySessionId}]");
        save(claims, TemplateKey.EXPERT_CONTEXT_FOUND, "bound [${MemorySessionId}]");
        claims.willSay("Found it.\n" + session, "Again.");

        aliceAsks(claims + ", claim 142?");
        idle.runUntilIdle();
        aliceReplies(claims + ", and now?");
        idle.runUntilIdle();

        assertThat(claims.requests())
                .extracting(Received::turnPrompt)
                .containsExactly("unbound []", "bound [" + session + "]");
        assertThat(transcript()).contains(claims + ": Found it.");
    }

    @Test
    void a_note_reaches_the_facilitator_alone_and_a_notice_reaches_no_agent() {
        lead.willSay(claims + ", over to you");
        claims.willFail(402);

        aliceAsks("Help");
        idle.runUntilIdle();

        assertThat(notices()).containsExactly(claims + " did not answer: it asked for payment, so it was skipped.");
        assertThat(lead.lastRequest().history())
                .hasSize(3)
                .last()
                .satisfies(note -> assertThat(note.content()).startsWith("Plenum: Only you can see this note."));
        assertThat(transcript()).hasSize(2);
        assertThat(turnsOf(claims)).extracting(Trace::outcome).containsExactly("skipped");
    }

    @Test
    void a_nul_character_in_a_message_or_a_reply_does_not_lose_it() {
        lead.willSay("b\0");

        aliceAsks("a\0");
        idle.runUntilIdle();

        assertThat(transcript()).containsExactly("Alice: a\uFFFD", lead + ": b\uFFFD");
    }

    private void save(ScriptedAgent agent, TemplateKey key, String content) {
        templates.save(name(agent), key, content, "admin");
    }

    private List<Prompt> tracedPrompts(ScriptedAgent agent) {
        return turnsOf(agent).stream()
                .map(turn -> traces.prompt(id, turn.number()).orElseThrow())
                .toList();
    }

    private static List<Prompt> sentPrompts(ScriptedAgent agent) {
        return agent.requests().stream()
                .map(request -> new Prompt(request.system(), request.history(), request.turnPrompt()))
                .toList();
    }
}
