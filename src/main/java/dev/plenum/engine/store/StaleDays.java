package dev.plenum.engine.store;

import dev.plenum.core.EnsName;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * The days whose totals of ended conversations must be counted again. Whatever changes a total marks its day in the
 * same transaction. For a deleted conversation, a trigger does.
 */
@Singleton
public class StaleDays {
    private static final String MARK =
            "insert into stale_day select distinct (created_at at time zone 'UTC')::date from conversation where ";

    private final Sql sql;

    StaleDays(Sql sql) {
        this.sql = sql;
    }

    public void mark(UUID conversation) {
        sql.queue(MARK + "id = ?", conversation);
    }

    void markPredecessorsOf(Collection<EnsName> agents) {
        sql.change(MARK + "id in (select conversation_id from predecessor where agent = any(?))", agents);
    }

    public List<LocalDate> since(LocalDate first) {
        return sql.list("select distinct day from stale_day where day >= ? order by day desc", LocalDate.class, first);
    }

    /** Others who clear a day wait for this transaction, which must count it. False if one of them just has. */
    public boolean clear(LocalDate day) {
        sql.queue("select pg_advisory_xact_lock(hashtext('stale_day'), ?)", (int) day.toEpochDay());
        return sql.change("delete from stale_day where day = ?", day) > 0;
    }
}
