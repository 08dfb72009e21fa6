package dev.plenum.history.quality;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Reads the totals of the conversations that have ended, as they are now. */
@Singleton
public class Resolutions {
    private static final String READ = """
        select day, channel, agents, answered, forced, unanswered, rated_up, rated_down, millis from day_resolution
        where day >= ? and channel = coalesce(?, channel) and (? or not direct)
          and (?::text[] is null or agents && ?::text[])""";

    private final DailyTotals totals;
    private final Sql sql;

    Resolutions(DailyTotals totals, Sql sql) {
        this.totals = totals;
        this.sql = sql;
    }

    /** A conversation counts as rated down if any of its ratings is. */
    public record Counts(long answered, long forced, long unanswered, long ratedUp, long ratedDown) {}

    /**
     * Conversations that began on one day (UTC), in one channel, with the same agents.
     *
     * @param agents those of the scope, without any whose name a removed agent had there
     */
    public record Batch(
            LocalDate day, ChannelId channel, List<EnsName> agents, Counts counts, DoubleBuffer millisToAnswer) {}

    /** Call it outside a transaction, or it needs a second connection. */
    public List<Batch> of(QualityScope scope, boolean withDirect) {
        LocalDate first = LocalDate.ofInstant(scope.since(), ZoneOffset.UTC);
        totals.refresh(first);
        return sql.list(
                READ, row -> batch(row, scope), first, scope.channel(), withDirect, scope.agents(), scope.agents());
    }

    private static Batch batch(ResultSet row, QualityScope scope) throws SQLException {
        return new Batch(
                row.getObject("day", LocalDate.class),
                new ChannelId(row.getString("channel")),
                Stream.of((String[]) row.getArray("agents").getArray())
                        .map(EnsName::new)
                        .filter(scope::covers)
                        .toList(),
                Columns.read(row, Counts.class),
                ByteBuffer.wrap(row.getBytes("millis")).asDoubleBuffer());
    }
}
