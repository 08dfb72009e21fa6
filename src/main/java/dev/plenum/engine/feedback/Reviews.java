package dev.plenum.engine.feedback;

import dev.plenum.engine.store.RowKey;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;

/** Marks what someone has dealt with, in the caller's transaction. A later complaint about the same answer counts afresh. */
@Singleton
public class Reviews {
    private final Sql sql;
    private final Clock clock;

    Reviews(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** @param places messages, or with the number 0 whole threads */
    public void add(List<RowKey> places) {
        sql.queue(
                """
        insert into reviewed select distinct id, seq, ?::timestamptz from unnest(?::uuid[], ?::int[]) as place (id, seq)
        on conflict (conversation_id, seq) do update set reviewed_at = excluded.reviewed_at""",
                clock.instant(),
                places.stream().map(RowKey::conversationId).toList(),
                places.stream().map(RowKey::number).toList());
    }
}
