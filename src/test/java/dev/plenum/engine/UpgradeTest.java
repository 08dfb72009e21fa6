package dev.plenum.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Outcome;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.MovableClock;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UpgradeTest extends EngineTest {
    /** As version 0.1 stored a conversation whose second message called in a human agent. */
    private static final String PAUSED = """
            {"phase":"OPEN","lastSeq":2,"lastTurn":1,"turns":[],"unanswered":[],"sessions":{},"noticesGiven":[],\
            "facilitator":"%s","newsSeq":1,"shownSeq":1,"queued":false,"openingSeq":1,\
            "stopwatch":{"openedAt":%d.000000000,"waited":0.0,"pausedAt":%2$d.000000000},"facilitatorLastActive":0.0,\
            "turnsCounted":0,"notesGiven":[],"quiet":false,"begun":true,"spentBefore":{"tokens":0,"money":0}}""";

    @Inject
    Sql sql;

    @Inject
    MovableClock clock;

    @Test
    void channels_keep_their_platform_and_one_of_each_group_keeps_the_session_of_its_clones() throws IOException {
        String migration = Files.readString(Path.of("src/main/resources/db/migration/V83__channel_platforms.sql"));

        List<String> migrated = QuarkusTransaction.requiringNew().call(() -> {
            // These hide the real tables until the transaction ends.
            sql.change("""
                    create temporary table channels (id text, agents text[]) on commit drop;
                    create temporary table agents (name text, role text) on commit drop;
                    create temporary table conversation (channel text) on commit drop;
                    insert into agents values ('twin.eth', 'CLONE'), ('lead.eth', 'FACILITATOR');
                    insert into channels values ('GENERAL', '{lead.eth}'), ('alone', '{twin.eth}'), ('empty', '{}'),
                        ('C07', '{twin.eth,lead.eth}'), ('G07', '{lead.eth,twin.eth}'), ('open', '{lead.eth,twin.eth}');
                    insert into conversation values ('C07'), ('open'), ('open')""");
            sql.change(migration);
            return sql.list("select concat_ws(' ', id, platform, kind, held_groups) from channels", String.class);
        });

        assertThat(migrated)
                .containsExactlyInAnyOrder(
                        "GENERAL SLACK {}",
                        "alone PLENUM PUBLIC {twin.eth}",
                        "empty PLENUM PUBLIC {}",
                        "C07 SLACK {lead.eth|twin.eth}",
                        "G07 SLACK {}",
                        "open PLENUM PUBLIC {}");
    }

    @Test
    void a_conversation_that_was_paused_for_a_human_agent_goes_on_waiting_for_them() throws IOException {
        String dana = team.agent("dana").name();
        team.apply("agents: [{ name: " + dana + ", role: human }]");
        team.setChannel("agents: [" + lead + ", " + dana + "]");
        lead.willSay(dana + ", may we pay?", "Paid. :answer:");
        aliceAsks("Can this be paid?");
        idle.runUntilIdle();
        sql.change(
                "update conversation set state = ? where id = ?",
                PAUSED.formatted(lead, clock.instant().getEpochSecond()),
                id);

        // The table has since gained a column of this name.
        sql.change(Files.readString(Path.of("src/main/resources/db/migration/V72__paused_conversations.sql"))
                .replace("'agents', agents", "'agents', called.agents"));
        idle.advance(Duration.ofHours(2));

        assertThat(transcripts.summary(id).waiting())
                .singleElement()
                .satisfies(wait -> assertThat(wait.from()).containsExactly(dana));
        assertThat(notices())
                .containsExactly("A reminder: this conversation is still waiting for an answer from dana.");
        assertThat(lead.requests()).hasSize(1);

        aliceReplies("She says yes.");
        idle.runUntilIdle();
        assertThat(outcome()).isEqualTo(Outcome.CONCLUDED);
    }
}
