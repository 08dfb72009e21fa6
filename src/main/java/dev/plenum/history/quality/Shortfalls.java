package dev.plenum.history.quality;

import dev.plenum.core.EnsName;
import dev.plenum.engine.store.Predecessors;
import dev.plenum.engine.store.RowKey;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what fell short, and then its text. Of a direct conversation it finds only an answer that its person shared. */
@Singleton
@Transactional
public class Shortfalls {
    /** Of each kind, the newest. */
    public static final int MOST = 1000;

    // Each kind comes newest first, so that no more conversations are looked up than the list needs.
    // The limit keeps the planner from reading every conversation to join a few.
    private static final String FIND = """
        select f.*, c.channel, c.chat is not null as direct, %s as agents
        from (%s) f (conversation_id, number, agent, author, times, at, shared),
             lateral (select id, channel, chat, agents from conversation where id = f.conversation_id limit 1) c
        where (c.chat is null or f.shared) and\s""";

    // Asked in this way, the channel sifts the rows before anything is looked up for them.
    private static final String OPEN = """
        f.at >= ?
        and (?::text is null or exists (select from conversation where id = f.conversation_id and channel = ?))
        and (?::text[] is null or (c.agents || f.agent) && ?::text[])
        and not exists (select from reviewed r
                        where r.conversation_id = f.conversation_id and r.seq = f.number and r.reviewed_at >= f.at)
        order by f.at desc, f.conversation_id desc, f.number desc limit\s""" + MOST;

    private static final String QUESTIONS = """
        select coalesce(q.number, 0) as seq, left(q.text, ?) as text
        from unnest(?::uuid[], ?::int[], ?::text[]) with ordinality w (id, seq, reader, place)
        left join lateral (
            select number, text from message
            where conversation_id = w.id and (w.seq = 0 or number < w.seq) and audience = 'THREAD'
              and case when reader = '' then author_kind in ('PERSON', 'APP')
                       else author_agent is distinct from reader and strpos(lower(text), reader) > 0 end
            order by number desc limit 1) q on true
        order by place""";

    private static final String ANSWERS = """
        select (select text from message where conversation_id = w.id and number = w.seq) as text,
               array(select comment from rating r where conversation_id = w.id and r.seq = w.seq and not up and comment <> ''
                     order by rated_at desc limit 20) as comments
        from unnest(?::uuid[], ?::int[]) with ordinality w (id, seq, place) order by place""";

    private final Sql sql;

    Shortfalls(Sql sql) {
        this.sql = sql;
    }

    public enum Kind {
        RATED_DOWN,
        GAP,
        UNANSWERED
    }

    /** @param through the agent that must have been able to see the question; null if the reader sees all */
    public record Wanted(Shortfall shortfall, @Nullable EnsName through) {}

    /** @param text null if there is none that the reader may see */
    public record Asked(int seq, @Nullable String text) {}

    public record RatedAnswer(@Nullable String text, List<String> comments) {}

    /** Those that nobody has dealt with, newest first. */
    public List<Shortfall> open(Kind kind, QualityScope scope) {
        sql.planForEachValue();
        // Starting a worker takes longer than reading these few rows.
        sql.queue("set local max_parallel_workers_per_gather = 0");
        return sql.list(
                find(kind) + OPEN,
                Shortfall.class,
                scope.since(),
                scope.channel(),
                scope.channel(),
                scope.agents(),
                scope.agents());
    }

    public List<Shortfall> at(Kind kind, RowKey place) {
        return sql.list(
                find(kind) + "f.conversation_id = ? and f.number = ?",
                Shortfall.class,
                place.conversationId(),
                place.number());
    }

    /** For each, the last message before the answer from a person or an app, or else the last that named the agent. */
    public List<Asked> questions(List<Wanted> wanted, int longest) {
        List<Asked> found = sql.list(
                QUESTIONS,
                Asked.class,
                longest,
                ids(wanted),
                numbers(wanted),
                wanted.stream().map(one -> Objects.toString(one.through(), "")).toList());
        return IntStream.range(0, found.size())
                .mapToObj(i -> ifVisible(found.get(i), wanted.get(i).through()))
                .toList();
    }

    public List<RatedAnswer> answers(List<Wanted> wanted) {
        return sql.list(ANSWERS, RatedAnswer.class, ids(wanted), numbers(wanted));
    }

    /** The query also matches a name that is a part of a longer one. */
    private static Asked ifVisible(Asked asked, @Nullable EnsName through) {
        return through == null || (asked.text() != null && through.isIn(asked.text())) ? asked : new Asked(0, null);
    }

    private static String find(Kind kind) {
        return FIND.formatted(
                Predecessors.OWN_AGENTS,
                switch (kind) {
                    case RATED_DOWN -> """
        select conversation_id, seq, author_agent, author_agent, times, at, shared
        from (select conversation_id, seq, count(*) as times, max(rated_at) as at, count(comment) > 0 as shared
              from rating where not up group by 1, 2 order by at desc, 1 desc, 2 desc) r,
             lateral (select author_agent from message m
                      where m.conversation_id = r.conversation_id and m.number = r.seq limit 1) m""";
                    case GAP ->
                        "select conversation_id, seq, agent, author, 1, found_at, false from gap order by 6 desc, 1 desc, 2 desc";
                    case UNANSWERED ->
                        "select id, 0, null::text, null::text, 1, closed_at, false from conversation"
                                + " where resolution = 'UNANSWERED' order by 6 desc, 1 desc";
                });
    }

    private static List<UUID> ids(List<Wanted> wanted) {
        return wanted.stream()
                .map(one -> one.shortfall().place().conversationId())
                .toList();
    }

    private static List<Integer> numbers(List<Wanted> wanted) {
        return wanted.stream().map(one -> one.shortfall().place().number()).toList();
    }
}
