package dev.plenum.engine.memory;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Opening;
import dev.plenum.core.Role;
import dev.plenum.core.Storable;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.ContextWindow;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Hosted agents' sessions. Each is the threads in which the agent used it, read afresh every time. It checks no rights. */
@Singleton
public class MemorySessions {
    private static final int MOST_THREADS = 20;
    private static final int LATEST_COMPARED = 500;
    private static final int OLDER_COMPARED = 50;
    /** Joins to a row {@code l} of memory the messages {@code m} that asked the agent something. */
    private static final String QUESTIONS = """
            join message m on m.conversation_id = l.conversation_id and m.number <= l.up_to and m.audience = 'THREAD'
                and m.author_agent is distinct from l.agent and strpos(lower(m.text), l.agent) > 0
            """;

    private static final String SUMMED = """
            select agent, session, coalesce(max(name), (select left(m.text, 1000) from memory l %s
                    where l.agent = memory.agent and l.session = memory.session and l.person is null
                    order by m.created_at, m.conversation_id, m.number limit 1), '') as name,
                array_agg(distinct channel) as channels, count(*) as threads, max(used_at) as used_at
            from memory where agent = ? and person is null""".formatted(QUESTIONS);

    private final Sql sql;
    private final MessageRows messages;

    /**
     * Which of an agent's threads a turn may draw on.
     *
     * @param channel null for every channel
     * @param person whose direct conversations; null for all other conversations
     */
    record Reach(@Nullable ChannelId channel, @Nullable String person) {}

    /** @param name the one that is stored, else its first question; empty if that is gone */
    public record Session(UUID id, String name, List<ChannelId> channels, int threads, Instant usedAt) {}

    MemorySessions(Sql sql, MessageRows messages) {
        this.sql = sql;
        this.messages = messages;
    }

    /**
     * What the agent was asked in its latest threads, and in older ones that hold one of the question's numbers. Most
     * recently used first.
     */
    List<Topic.Asked> asked(EnsName agent, Reach reach, String question) {
        String numbers = Stream.of(StringUtils.split(Storable.text(question).replace('"', ' ')))
                .filter(word -> word.length() <= 100 && word.matches("[^-].*") && word.matches(".*\\d{3}.*"))
                .limit(10)
                .collect(Collectors.joining(" or "));
        return sql.list(
                """
                with link as not materialized
                    (select * from memory where agent = ? and channel = coalesce(cast(? as text), channel)
                                                and person is not distinct from cast(? as text)),
                compared as ((select * from link order by used_at desc limit ?)
                    union (select * from link where conversation_id in
                        (select conversation_id from message where words @@ websearch_to_tsquery('message_words', searchable(?)))
                        order by used_at desc limit ?))
                select l.session, concat_ws(' ', l.name, left(string_agg(m.text, ' ' order by m.number), 2000)) as text
                from compared l %s
                group by l.conversation_id, l.session, l.name, l.used_at order by l.used_at desc, l.conversation_id desc""".formatted(QUESTIONS),
                row -> new Topic.Asked(row.getObject("session", UUID.class), Topic.of(row.getString("text"))),
                agent,
                reach.channel(),
                reach.person(),
                LATEST_COMPARED,
                numbers,
                OLDER_COMPARED);
    }

    /** Of every channel, most recently used first, from after the session with this time and id. */
    public List<Session> after(EnsName agent, Instant usedAt, UUID id, int limit) {
        return sql.list(
                SUMMED
                        + " group by agent, session having (max(used_at), session) < (?, ?) order by used_at desc, session desc limit ?",
                MemorySessions::read,
                agent,
                usedAt,
                id,
                limit);
    }

    public Optional<Session> find(EnsName agent, UUID id) {
        return sql.list(SUMMED + " and session = ? group by agent, session", MemorySessions::read, agent, id).stream()
                .findFirst();
    }

    /** Its latest threads, oldest first, each with the last message that the agent knows of. */
    public Map<UUID, Integer> threadsOf(EnsName agent, UUID session) {
        return threadsOf(agent, new Reach(null, null), session);
    }

    Map<UUID, Integer> threadsOf(EnsName agent, Reach reach, UUID session) {
        Map<UUID, Integer> threads = new TreeMap<>();
        sql.list(
                        """
                select conversation_id, up_to from memory
                where agent = ? and session = ? and channel = coalesce(cast(? as text), channel)
                        and person is not distinct from cast(? as text) order by used_at desc limit ?""",
                        row -> Map.entry(row.getObject("conversation_id", UUID.class), row.getInt("up_to")),
                        agent,
                        session,
                        reach.channel(),
                        reach.person(),
                        MOST_THREADS)
                .forEach(thread -> threads.put(thread.getKey(), thread.getValue()));
        return threads;
    }

    /** What it was shown in those threads, and what it said there. */
    public List<ContextWindow.Memory> messagesIn(EnsName agent, Map<UUID, Integer> threads) {
        return new TreeMap<>(threads)
                .entrySet().stream()
                        .flatMap(thread -> messages.all(thread.getKey()).stream()
                                .filter(message -> message.seq() <= thread.getValue())
                                .filter(message ->
                                        message.author().is(agent) || message.isVisibleTo(agent, Role.EXPERT))
                                .map(message -> new ContextWindow.Memory(thread.getKey(), message)))
                        .toList();
    }

    /** The threads themselves stay. Gives whether there was such a session. */
    public boolean delete(EnsName agent, UUID session) {
        return sql.change("delete from memory where agent = ? and session = ? and person is null", agent, session) > 0;
    }

    /** Not once a person's own account has been used there: any later message may quote what it fetched. */
    public void link(LockedConversation conversation, EnsName agent, UUID session, int upTo) {
        sql.queue(
                """
                insert into memory select ?, id, ?, ?, null, ?, ?, ? from conversation where id = ? and not used_account
                on conflict (conversation_id, agent) do update
                set session = excluded.session, up_to = excluded.up_to, used_at = excluded.used_at""",
                agent,
                session,
                conversation.channel.id().value(),
                upTo,
                conversation.now,
                conversation.channel.person(),
                conversation.id());
    }

    private static Session read(ResultSet row) throws SQLException {
        return new Session(
                row.getObject("session", UUID.class),
                Opening.of("", new EnsName(row.getString("agent")).removedFrom(row.getString("name")))
                        .text(),
                Stream.of((String[]) row.getArray("channels").getArray())
                        .map(ChannelId::new)
                        .toList(),
                row.getInt("threads"),
                row.getTimestamp("used_at").toInstant());
    }
}
