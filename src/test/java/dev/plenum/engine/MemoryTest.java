package dev.plenum.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.memory.MemorySessions;
import dev.plenum.engine.store.Trace;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.Prompt;
import dev.plenum.testing.Received;
import dev.plenum.testing.TestTeam;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.assertj.core.data.Index;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MemoryTest extends HostedScene {
    @Inject
    MemorySessions memories;

    @Inject
    Sql sql;

    @Test
    void a_second_thread_about_a_claim_remembers_the_first_in_its_one_call() {
        UUID first = rememberClaim();
        claims.willSay("As I said.");

        asks(claims, "how much was it for claim 142?");

        assertThat(claims.requests())
                .hasSize(2)
                .allMatch(request -> request.toolNames().isEmpty());
        assertThat(memories.after(TestTeam.name(claims), Instant.parse("9999-01-01T00:00:00Z"), new UUID(0, 0), 9))
                .singleElement()
                .returns("the tiles broke in claim 142", MemorySessions.Session::name)
                .returns(2, MemorySessions.Session::threads);
        assertThat(readBy(claims))
                .contains("tiles broke", claims + ": I pay 900.")
                .doesNotContain("card number");
        assertThat(traces.prompt(id, turnsOf(claims).get(0).number())
                        .orElseThrow()
                        .messages()
                        .toString())
                .contains("I pay 900.");

        conversations.erase(first, channel -> {});
        aliceReplies(claims + ", again?");
        idle.runUntilIdle();
        assertThat(readBy(claims)).doesNotContain("900");
    }

    @Test
    void a_thread_about_another_matter_remembers_nothing() {
        rememberClaim();

        for (String question : List.of("the tiles broke in claim 143", "can I claim for the dog?")) {
            asks(claims, question);
            assertThat(readBy(claims)).contains(question).doesNotContain("I pay 900.");
        }
    }

    @Test
    void a_later_attempt_sends_the_same_though_another_thread_has_joined_the_session() {
        rememberClaim();
        claims.willFail(503).willSay("Meanwhile.", "At last.");
        asks(claims, "is claim 142 paid?");
        String firstAttempt = readBy(claims);
        asks(claims, "is claim 142 closed?");

        idle.advance(Duration.ofSeconds(2));

        assertThat(claims.requests()).hasSize(4);
        assertThat(readBy(claims)).contains("I pay 900.").isEqualTo(firstAttempt);
    }

    @Test
    void a_turn_that_stopped_after_choosing_its_session_with_a_tool_goes_on_in_that_session() {
        UUID first = rememberClaim();
        host(claims, "", "tools: [" + tool + "]");
        claims.willCall("", "select_session", "{'id': 'Roof'}").willFail(503).willSay("Done.");
        asks(claims, "and the gutter?");
        host(claims, "", "tools: []");
        QuarkusTransaction.requiringNew()
                .run(() -> sql.change(
                        "update step set output = (select cast(session as text) from memory where conversation_id = ?) where conversation_id = ? and kind = 'SESSION'",
                        first,
                        id));

        idle.advance(Duration.ofSeconds(2));

        assertThat(claims.lastRequest().toolResults()).hasSize(1);
        assertThat(claims.lastRequest().toolNames()).containsExactly("attempt_completion");
        assertThat(transcript()).contains(claims + ": Done.");
        asks(claims, "claim 142?");
        assertThat(readBy(claims)).contains("I pay 900.", "and the gutter?");
    }

    @Test
    void a_hosted_expert_sees_its_own_replies_even_without_memory_and_fields_leave_them_out() {
        host(claims, "", "memory: none, templates: { expert-context-found: 'Count ${ConversationMessageCount}' }");
        claims.willSay("It is 250.", "Quite.");
        asks(claims, "what is the excess?");

        aliceReplies(claims + ", are you sure?");
        idle.runUntilIdle();

        assertThat(claims.lastRequest().messages().get(1)).isEqualTo(Prompt.Entry.assistant("It is 250."));
        assertThat(claims.lastRequest().turnPrompt()).contains("are you sure?").endsWith("Count 2");
        assertThat(traces.prompt(id, turnsOf(claims).get(1).number())
                        .orElseThrow()
                        .messages())
                .contains(Prompt.Entry.assistant("It is 250."), Index.atIndex(1));
    }

    @Test
    void a_session_stays_in_its_channel_unless_the_agent_shares() {
        rememberClaim();
        ChannelId other = new ChannelId("other-" + tool);
        team.apply("channels: [{ id: %s, agents: [%s, %s] }]".formatted(other, lead, claims));

        for (String memory : List.of("channel", "shared")) {
            host(claims, "", "memory: " + memory);
            claims.willSay("Hm.");
            id = conversations.open(other, ALICE, claims + ", claim 142?");
            idle.runUntilIdle();
            conversations.cancel(id);

            assertThat(readBy(claims).contains("I pay 900.")).isEqualTo(memory.equals("shared"));
            conversations.erase(id, channel -> {});
        }
    }

    @Test
    void a_clone_remembers_across_threads_unless_its_memory_is_off() {
        host(team.twin, "", "");
        team.twin.willSay("I prefer blue.");
        asks(team.twin, "colour?");

        asks(team.twin, "and now?");
        assertThat(readBy(team.twin)).contains("I prefer blue.");

        host(team.twin, "", "memory: none");
        asks(team.twin, "and now?");
        assertThat(readBy(team.twin)).doesNotContain("blue");
    }

    @Test
    void the_middle_of_a_long_thread_becomes_a_summary_that_is_extended_from_what_the_agent_may_see() {
        team.setChannel("settings: { processing.summarise_after: 9 }");
        lead.willSay("On it.");
        alicePosts("1", "Open, " + claims);
        idle.runUntilIdle();
        claims.willSay("SUMMARY ONE", "Answer.");
        appWrites(10, 19);

        assertThat(claims.requests().get(1).turnPrompt())
                .contains("note 10", "note 14")
                .doesNotContain("note 15", "Open", "unseen");
        assertThat(readBy(claims))
                .contains("Alice: Open", "SUMMARY ONE", "note 15", "note 19")
                .doesNotContain("note 14");

        claims.willSay("SUMMARY TWO", "Answer.");
        appWrites(20, 24);
        Received extension = claims.requests().get(3);
        assertThat(extension.system()).contains("SUMMARY ONE");
        assertThat(extension.turnPrompt()).contains("note 15", "note 19").doesNotContain("note 14");
        assertThat(readBy(claims)).contains("SUMMARY TWO").doesNotContain("SUMMARY ONE", "note 19");

        List<Trace> turns = turnsOf(claims);
        int last = turns.get(turns.size() - 1).number();
        assertThat(traces.prompt(id, last).orElseThrow().toString())
                .contains("SUMMARY TWO")
                .doesNotContain("note 19");

        edits.delete(team.channel, "1", "110");
        assertThat(traces.prompt(id, last).orElseThrow().toString()).doesNotContain("SUMMARY TWO");
        assertThat(traces.steps(id).toString()).doesNotContain("SUMMARY ONE", "SUMMARY TWO");
    }

    @Test
    void a_short_thread_is_summarised_on_demand() {
        lead.willSay("On it.");
        alicePosts("1", "Open");
        idle.runUntilIdle();
        appWrites(10, 17);
        conversations.summarise(id);
        claims.willSay("SUMMARY", "Answer.");

        appWrites(18, 18);

        assertThat(readBy(claims)).contains("SUMMARY", "note 15").doesNotContain("note 14");
    }

    @Test
    void a_summary_that_was_cut_says_so() {
        lead.willSay("On it.");
        alicePosts("1", "Open");
        idle.runUntilIdle();
        appWrites(10, 17);
        conversations.summarise(id);
        claims.willBeCut("SUMM").willSay("Answer.");

        appWrites(18, 18);

        assertThat(readBy(claims)).contains("SUMM", "cut off at the model's token limit");
    }

    @Test
    void a_prompt_is_fitted_to_the_context_newest_first_and_its_trace_says_what_went() {
        host(claims, "context_tokens: 1200", "memory: none");
        lead.willSay("On it.");
        alicePosts("1", "The question, " + claims);
        idle.runUntilIdle();
        for (int i = 2; i <= 6; i++) {
            alicePosts("" + i, claims + " part" + i + " word".repeat(300));
            idle.runUntilIdle();
        }

        assertThat(readBy(claims)).contains("The question", "part5", "part6").doesNotContain("part3");
        Prompt traced = traces.prompt(id, turnsOf(claims).get(5).number()).orElseThrow();
        assertThat(traced.messages().toString()).contains("part5").doesNotContain("part3");
    }

    @Test
    void a_trace_has_what_was_remembered_as_it_read_then_until_that_is_deleted() {
        lead.willAlwaysSay(":pass:");
        claims.willSay("Noted.");
        alicePosts("1", "Open");
        alicePosts("2", claims + ", the tiles broke in claim 142");
        idle.runUntilIdle();
        claims.willSay("I remember.");
        asks(claims, "and claim 142 now?");
        int turn = turnsOf(claims).get(0).number();

        aliceEdits("2", "3", claims + ", the gutter broke");
        assertThat(traces.prompt(id, turn).orElseThrow().messages().toString())
                .contains("the tiles broke", "Noted.", "earlier threads");

        edits.delete(team.channel, "1", "2");
        assertThat(traces.prompt(id, turn).orElseThrow().messages().toString())
                .contains("Noted.")
                .doesNotContain("broke");
    }

    private UUID rememberClaim() {
        claims.willSay("I pay 900.");
        lead.willSay(claims + ", the tiles broke in claim 142");
        aliceAsks("My card number is 4111");
        idle.runUntilIdle();
        return id;
    }

    /** The expert sees them all in one turn, since edits wake nobody. */
    private void appWrites(int from, int to) {
        Author app = Author.app("A1", "Pager", List.of());
        for (int i = from; i <= to; i++) {
            String text = claims + " note " + i;
            threads.receive(new IncomingMessage(team.channel, "1", "1" + i + "a", app, "unseen", false));
            threads.receive(new IncomingMessage(team.channel, "1", "1" + i, app, i < to ? "soon" : text, false));
            if (i < to) {
                edits.edit(new IncomingMessage(team.channel, "1", "1" + i, app, text, false, "2"));
            }
        }
        idle.runUntilIdle();
    }
}
