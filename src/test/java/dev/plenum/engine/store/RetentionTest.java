package dev.plenum.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Attachment;
import dev.plenum.engine.EngineTest;
import dev.plenum.engine.files.Uploads;
import dev.plenum.engine.memory.MemorySessions;
import dev.plenum.history.quality.QualityScope;
import dev.plenum.history.quality.Resolutions;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Model;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.config.SmallRyeConfigBuilder;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The times are ten years, so that no other test's rows are old enough. */
@QuarkusTest
class RetentionTest extends EngineTest {
    @Inject
    MemorySessions memories;

    @Inject
    Retention retention;

    @Inject
    RetentionConfig defaults;

    @Inject
    Sql sql;

    @Inject
    Uploads uploads;

    @Inject
    Resolutions resolutions;

    @Test
    void an_upload_that_no_message_took_goes_after_an_hour() {
        Attachment sent = uploads.add("user:alice", "a.txt", new byte[] {'a'});
        uploads.add("user:alice", "b.txt", new byte[] {'b'});
        conversations.open(team.channel, ALICE, "", null, new Uploads.Chosen("user:alice", List.of(sent.id())));
        sql.change("update attachment set created_at = created_at - interval '2 hours'");
        uploads.add("user:alice", "c.txt", new byte[] {'c'});

        retention.sweep(defaults);

        assertThat(sql.list("select text from file_content", String.class)).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void by_default_everything_is_kept() {
        UUID old = aged(closed());

        retention.sweep(defaults);

        assertThat(traces.of(old)).hasSize(2);
    }

    @Test
    void old_traces_go_and_the_transcript_stays_and_can_be_reopened() {
        UUID recent = closed();
        UUID old = aged(closed());

        retention.sweep(keeping("traces"));

        assertThat(traces.of(recent)).hasSize(2);
        assertThat(traces.of(old)).isEmpty();
        assertThat(traces.grounds(old)).isEmpty();
        lead.willSay("Back.");
        aliceReplies("@plenum one more thing");
        idle.runUntilIdle();
        assertThat(transcript()).hasSize(5).endsWith(lead + ": Back.");
    }

    @Test
    void only_conversations_that_are_closed_and_have_long_been_quiet_go() {
        aged(closed());
        UUID recent = closed();
        UUID writtenInSince = aged(closed());
        sql.change("update message set created_at = now() where conversation_id = ? and number = 3", writtenInSince);
        lead.willSay("Thinking.");
        aliceAsks("Still open");
        idle.runUntilIdle();
        UUID open = aged(id);

        retention.sweep(keeping("conversations"));

        assertThat(stored())
                .extracting(ConversationSummary::id)
                .containsExactlyInAnyOrder(recent, writtenInSince, open);
    }

    @Test
    void steps_go_with_the_traces_and_a_session_goes_only_when_all_of_it_is_old() {
        ScriptedAgent twin = team.twin.willSay("Blue.", "Still blue.");
        team.apply(
                "{ models: { %1$s: { provider: openai, model: scripted, base_url: '%2$s' } }, agents: [{ name: %1$s, model: %1$s }] }"
                        .formatted(twin, twin.baseUrl(Model.Provider.OPENAI)));
        List<UUID> both = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            aliceAsks(twin + ", which colour?");
            idle.runUntilIdle();
            conversations.cancel(id);
            both.add(id);
        }
        aged(both.get(0));

        retention.sweep(keeping("traces"));
        retention.sweep(keeping("memory"));
        assertThat(both).map(one -> traces.steps(one).size()).containsExactly(0, 1);
        assertThat(sessionsOf(twin)).extracting(MemorySessions.Session::threads).containsExactly(2);

        aged(both.get(1));
        retention.sweep(keeping("memory"));
        assertThat(sessionsOf(twin)).isEmpty();
    }

    @Test
    void a_conversation_that_goes_leaves_the_daily_totals() {
        aged(closed());
        closed();
        assertThat(answered()).isEqualTo(2);

        retention.sweep(keeping("conversations"));

        assertThat(answered()).isOne();
    }

    private long answered() {
        return resolutions.of(new QualityScope(Instant.EPOCH, null, team.channel), true).stream()
                .mapToLong(batch -> batch.counts().answered())
                .sum();
    }

    private List<MemorySessions.Session> sessionsOf(ScriptedAgent agent) {
        return memories.after(TestTeam.name(agent), Instant.parse("9999-01-01T00:00:00Z"), new UUID(0, 0), 9);
    }

    private UUID closed() {
        lead.willSay("Done. :end:", "Covered.");
        aliceAsks("Hail?");
        idle.runUntilIdle();
        return id;
    }

    private UUID aged(UUID conversation) {
        List.of(
                        "update conversation set closed_at = closed_at - interval '20 years' where id = ?",
                        "update memory set used_at = used_at - interval '20 years' where conversation_id = ?",
                        "update message set created_at = created_at - interval '20 years' where conversation_id = ?")
                .forEach(statement -> sql.change(statement, conversation));
        return conversation;
    }

    private static RetentionConfig keeping(String what) {
        return new SmallRyeConfigBuilder()
                .withMapping(RetentionConfig.class)
                .withDefaultValue("plenum.retention." + what, "P3650D")
                .build()
                .getConfigMapping(RetentionConfig.class);
    }
}
