package dev.plenum.platform.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.EngineTest;
import dev.plenum.engine.Notices;
import dev.plenum.engine.store.ConversationRows;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SqlTest extends EngineTest {
    @Inject
    Sql sql;

    @Inject
    ConversationLocks locks;

    @Inject
    ConversationRows rows;

    @Inject
    Notices notices;

    @BeforeEach
    void converse() {
        lead.willSay("Hello.");
        aliceAsks("Hi");
        idle.runUntilIdle();
    }

    @Test
    void a_read_sees_what_its_transaction_has_changed_and_queued() {
        locks.run(id, conversation -> {
            conversation.row.wantSummary(7);
            notices.keep(conversation, 1, "Queued");

            assertThat(rows.get(id).summaryWantedAt()).isEqualTo(7);
            assertThat(sql.list("select text from notice where conversation_id = ?", String.class, id))
                    .contains("Queued");
        });
    }

    @Test
    void a_conversation_is_written_once_for_several_changes_and_not_for_none() {
        locks.run(id, conversation -> {
            long before = updates();
            notices.keep(conversation, 1, "One");
            notices.keep(conversation, 1, "Two");
            conversation.row.wantSummary(7);

            assertThat(updates()).isEqualTo(before + 1);
            assertThat(updates()).isEqualTo(before + 1);
        });
    }

    @Test
    void a_write_that_fails_at_the_commit_takes_the_others_with_it() {
        AtomicBoolean committed = new AtomicBoolean();

        assertThatThrownBy(() -> locks.run(id, conversation -> {
                    conversation.row.wantSummary(7);
                    sql.afterCommit(() -> committed.set(true));
                    sql.queue("update conversation set state = null where id = ?", id);
                }))
                .rootCause()
                .hasMessageContaining("not-null");

        assertThat(rows.get(id).summaryWantedAt()).isZero();
        assertThat(committed).isFalse();
    }

    @Test
    void a_fault_in_what_follows_a_commit_skips_nothing_else() {
        AtomicBoolean ran = new AtomicBoolean();

        locks.run(id, conversation -> {
            sql.afterCommit(() -> {
                throw new IllegalStateException("staged fault");
            });
            sql.afterCommit(() -> ran.set(true));
        });

        assertThat(ran).isTrue();
    }

    private long updates() {
        return sql.list("select pg_stat_get_xact_tuples_updated('conversation'::regclass)", Long.class)
                .get(0);
    }
}
