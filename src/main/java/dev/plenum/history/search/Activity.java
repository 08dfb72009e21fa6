package dev.plenum.history.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.engine.store.Predecessors;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Figures about many conversations at once. It checks no rights. */
@Singleton
@Transactional
public class Activity {
    private static final String DAY = """
            select ?::date as date, count(*) as opened,
                   count(*) filter (where outcome = 'CONCLUDED') as concluded,
                   count(*) filter (where outcome = 'EXPIRED') as expired,
                   count(*) filter (where outcome = 'CANCELLED') as cancelled,
                   count(*) filter (where outcome = 'IGNORED') as ignored,
                   count(*) filter (where outcome = 'UNANSWERED') as unanswered,
                   percentile_cont(0.5) within group (order by extract(epoch from closed_at - created_at))
                       filter (where outcome = 'CONCLUDED') as seconds_to_conclude,
                   (select cast(coalesce(sum(input_tokens + output_tokens), 0) as bigint) from day_cost
                     where day = ? and channel = any(?)) as tokens
              from conversation
             where created_at >= ? and created_at < ? and phase <> 'UNOPENED' and channel = any(?)""";

    // With "agent = name" the planner may walk the primary key instead, which reads every turn for an idle agent.
    // A range keeps the agent in the order, and only the agent's index gives that.
    private static final String LAST_TURNS = """
            select name as agent, conversation_id as conversation, finished_at as at,
                   split_part(errors[cardinality(errors)], ':', 1) as cause
              from unnest(?::text[]) as name,
                   lateral (select * from turn
                             where agent between name and name and ending not in ('DROPPED', 'ABANDONED')
                             order by agent desc, conversation_id desc, number desc limit 1) as turn
             where ending in ('FAILED', 'SKIPPED') and finished_at > ? and %s
             order by finished_at desc""".formatted(Predecessors.OWN_TURN);

    /** Past days hardly change, so a view costs one day's rows however many it shows. */
    private final Cache<Key, Day> pastDays = Caffeine.newBuilder()
            .maximumSize(200)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    private final Sql sql;
    private final Clock clock;

    Activity(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    private record Key(LocalDate date, Set<ChannelId> channels) {}

    /**
     * The conversations that opened on one day (UTC), by outcome, and the tokens that the day's turns used.
     *
     * @param secondsToConclude the median; null if none concluded
     */
    public record Day(
            LocalDate date,
            long opened,
            long concluded,
            long expired,
            long cancelled,
            long ignored,
            long unanswered,
            @Nullable Double secondsToConclude,
            long tokens) {}

    /** An agent whose latest turn gave no reply. */
    public record Failing(EnsName agent, UUID conversation, String cause, Instant at) {}

    /** Oldest first, ending with today. */
    public List<Day> days(int count, Set<ChannelId> channels) {
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        return today.minusDays(count - 1)
                .datesUntil(today.plusDays(1))
                .map(date -> new Key(date, channels))
                .map(key -> key.date().equals(today) ? day(key) : pastDays.get(key, this::day))
                .toList();
    }

    private Day day(Key key) {
        Instant start = key.date().atStartOfDay(ZoneOffset.UTC).toInstant();
        return sql.list(
                        DAY,
                        Day.class,
                        key.date(),
                        key.date(),
                        key.channels(),
                        start,
                        start.plus(Duration.ofDays(1)),
                        key.channels())
                .get(0);
    }

    public long openIn(Set<ChannelId> channels, boolean withDirect) {
        return sql.list(
                        "select count(*) from conversation where closed_at is null and channel = any(?) and (? or chat is null)",
                        Long.class,
                        channels,
                        withDirect)
                .get(0);
    }

    public List<UUID> newestOpenIn(Set<ChannelId> channels, boolean withDirect, int limit) {
        return sql.list(
                "select id from conversation where closed_at is null and channel = any(?)"
                        + " and (? or chat is null) order by id desc limit ?",
                UUID.class,
                channels,
                withDirect,
                limit);
    }

    /** Whether a conversation has stood in a thread outside Plenum. */
    public boolean anyThreadIn(ChannelId channel) {
        // A range, for the same reason as in LAST_TURNS.
        return sql.finds(
                "select from conversation where coalesce(chat, channel) between ? and ? and thread is not null and phase <> 'UNOPENED'"
                        + " order by coalesce(chat, channel) desc, thread desc limit 1",
                channel,
                channel);
    }

    /** Those of the agents that failed last in the past day, newest first. */
    public List<Failing> failing(Set<EnsName> agents) {
        return sql.list(LAST_TURNS, Failing.class, agents, clock.instant().minus(Duration.ofDays(1)));
    }
}
