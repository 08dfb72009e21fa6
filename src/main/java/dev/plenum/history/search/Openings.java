package dev.plenum.history.search;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Opening;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRow;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Reads how the conversations of a list began, with one query for all of them. It checks no rights. */
@Singleton
@Transactional
public class Openings {
    private static final int EARLY_MESSAGES = 6;

    private final Sql sql;
    private final MessageRows messages;

    Openings(Sql sql, MessageRows messages) {
        this.sql = sql;
        this.messages = messages;
    }

    record Start(UUID conversation, String author, String authorId, String text) {}

    record Participant(UUID conversation, EnsName agent) {}

    /** Leaves out a direct conversation, and one whose first message was deleted. */
    public Map<UUID, Opening> of(List<UUID> ids) {
        return sql.list("""
                select conversation_id as conversation, coalesce(author_name, author_agent) as author, coalesce(author_id, '') as author_id,
                       left(coalesce(nullif(text, ''), (select string_agg(file ->> 'name', ', ') from json_array_elements(attachments::json) file), ''), ?) as text
                from message where conversation_id = any(?::uuid[]) and number = 1 and text is not null
                and not exists (select from conversation c where c.id = conversation_id and c.chat is not null)""", Start.class, Opening.LONGEST + 1, ids).stream()
                .collect(toMap(
                        Start::conversation,
                        start -> Opening.of(start.author(), start.text()).by(start.authorId())));
    }

    /** The first few messages of each, for a reader who may not see the very first. */
    public Map<UUID, List<Message>> earlyMessages(List<UUID> ids) {
        Map<UUID, List<Message>> early = new HashMap<>();
        for (MessageRow row : messages.firstRows(ids, EARLY_MESSAGES)) {
            row.message()
                    .filter(message -> !message.isNote())
                    .ifPresent(early.computeIfAbsent(row.place().conversationId(), id -> new ArrayList<>())::add);
        }
        return early;
    }

    /** Of each conversation, those of the agents that took a turn in it. */
    public Map<UUID, Set<EnsName>> takingPart(Set<EnsName> agents, List<UUID> ids) {
        return sql
                .list(
                        "select distinct conversation_id as conversation, agent from turn"
                                + " where conversation_id = any(?::uuid[]) and agent = any(?) and "
                                + ConversationRows.OWNERS_TURN,
                        Participant.class,
                        ids,
                        agents)
                .stream()
                .collect(groupingBy(Participant::conversation, mapping(Participant::agent, toSet())));
    }

    /** Those of the conversations that the account wrote in. */
    public Set<UUID> writtenInBy(String authorId, List<UUID> ids) {
        return Set.copyOf(sql.list(
                "select distinct conversation_id from message"
                        + " where author_id = ? and conversation_id = any(?::uuid[]) and text is not null",
                UUID.class,
                authorId,
                ids));
    }
}
