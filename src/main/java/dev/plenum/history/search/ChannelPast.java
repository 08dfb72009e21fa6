package dev.plenum.history.search;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.PastConversations;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A channel's conversations, for its agents. */
@Singleton
@Transactional
class ChannelPast implements PastConversations {
    /** Far more than a page, since some are then left out. */
    private static final int CANDIDATES = 1000;

    private static final String SHOWN =
            "c.channel = ? and c.chat is null and not c.used_account and not c.opening_held";

    private static final String FOUND = """
            select c.id, c.created_at, lower(coalesce(c.outcome, 'open')) as standing,
                coalesce(root.author_name, root.author_agent, '') as author, coalesce(left(root.text, 1000), '') as opening,
                coalesce((select left(m.text, 1000) from message m
                          where m.conversation_id = c.id and m.author_kind = 'AGENT' and m.audience = 'THREAD'
                              and m.text is not null
                          order by m.number desc limit 1), '') as last_reply
            from conversation c
            left join message root on root.conversation_id = c.id and root.number = 1 and root.audience = 'THREAD'
                and root.text is not null
            where c.id = any(?::uuid[]) and c.id <> ? and c.created_at >= ? and %s
            order by c.id desc limit ?""".formatted(SHOWN);

    private final ConversationSearch finder;
    private final Transcripts transcripts;
    private final Sql sql;

    ChannelPast(ConversationSearch finder, Transcripts transcripts, Sql sql) {
        this.finder = finder;
        this.transcripts = transcripts;
        this.sql = sql;
    }

    @Override
    public List<Found> search(Query query, int limit) {
        List<UUID> ids = finder.find(
                new ReadScope(Set.of(query.channel()), Set.of(), Set.of()),
                new ConversationFilter(query.words(), null, null, null, null),
                query.before(),
                CANDIDATES);
        return sql.list(FOUND, Found.class, ids, query.asking(), query.since(), query.channel(), limit);
    }

    @Override
    public List<Message> read(ChannelId channel, UUID id) {
        return sql.finds("select from conversation c where c.id = ? and " + SHOWN, id, channel)
                ? transcripts.messages(id)
                : List.of();
    }
}
