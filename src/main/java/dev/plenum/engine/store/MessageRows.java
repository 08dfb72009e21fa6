package dev.plenum.engine.store;

import dev.plenum.core.Attachment;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.core.Storable;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Singleton
public class MessageRows {
    private static final String SELECT =
            "select " + Columns.of(MessageRow.class) + " from message where conversation_id = ";

    private final Sql sql;

    MessageRows(Sql sql) {
        this.sql = sql;
    }

    /** What a message said before an edit, kept for the traces that refer to it. */
    private record Revision(
            RowKey place, int seq, String text, @Nullable String attachments) {}

    public static String outsideKey(ChannelId channel, String id) {
        return channel + "/" + id;
    }

    /** Gives it as it will be read. */
    public Message add(UUID conversation, Message message, @Nullable Origin origin) {
        MessageRow row = new MessageRow(
                new RowKey(conversation, message.seq()),
                MessageRow.Writer.of(message.author()),
                message.audience(),
                Storable.text(message.text()),
                null,
                origin == null ? null : origin.key(),
                null,
                origin == null ? null : origin.version(),
                message.createdAt());
        sql.insert("message", row);
        return row.message().orElseThrow();
    }

    public Optional<RowKey> placeOf(String outsideKey) {
        return sql.first("select conversation_id, number from message where outside_key = ?", RowKey.class, outsideKey);
    }

    /** For a message that another conversation holds too: an alert that joined it, or one of a removed channel. */
    public static String keyOfCopy(String outsideKey, UUID holder) {
        return outsideKey + "/copy1/" + holder;
    }

    /** Its own and those of its copies. The digit bounds a range that the index serves in any collation. */
    public List<RowKey> placesOf(String outsideKey) {
        String copy = outsideKey + "/copy";
        return sql.list("""
        select conversation_id, number from message
        where outside_key = ? or (outside_key between ? and ? and starts_with(outside_key, ?))
        order by conversation_id""", RowKey.class, outsideKey, copy, copy + "2", copy);
    }

    public boolean personWroteAfter(UUID conversation, String outsideKey) {
        return sql.finds(
                "select from message where conversation_id = ? and author_kind = 'PERSON' and outside_key collate \"C\" > ? limit 1",
                conversation,
                outsideKey);
    }

    /** Of those that are not deleted. What the app of an alert wrote may stand in other threads, and is left out. */
    public List<String> outsideIds(UUID conversation) {
        return sql.list("""
        select distinct split_part(m.outside_key, '/', 2) from message m
        join message root on root.conversation_id = m.conversation_id and root.number = 1
        where m.conversation_id = ? and m.outside_key is not null and m.text is not null
            and not (m.author_kind = 'APP' and m.author_id = root.author_id)""", String.class, conversation);
    }

    /** In the order of arrival, deleted ones included. */
    public List<MessageRow> rows(UUID conversation) {
        return sql.list(SELECT + "? order by number", MessageRow.class, conversation);
    }

    public List<MessageRow> firstRows(List<UUID> conversations, int count) {
        return sql.list(
                SELECT + "any(?::uuid[]) and number <= ? order by number", MessageRow.class, conversations, count);
    }

    private Optional<MessageRow> row(UUID conversation, int seq) {
        return sql.first(SELECT + "? and number = ?", MessageRow.class, conversation, seq);
    }

    public Optional<Message> one(UUID conversation, int seq) {
        return row(conversation, seq).flatMap(MessageRow::message);
    }

    /** The author id of the latest person to write, up to that message. */
    public Optional<String> lastPerson(UUID conversation, int seq) {
        return sql.first("""
                select author_id from message
                where conversation_id = ? and number <= ? and author_kind = 'PERSON' and audience = 'THREAD' and text is not null
                order by number desc limit 1""", String.class, conversation, seq);
    }

    /** Gives the outside ids of those among them that people wrote there. */
    public List<String> passOver(UUID conversation, int fromSeq, int toSeq) {
        return sql.list("""
                update message set passed_over = true
                where conversation_id = ? and number between ? and ? and author_kind = 'PERSON' and outside_key is not null
                returning split_part(outside_key, '/', 2)""", String.class, conversation, fromSeq, toSeq);
    }

    public boolean isPassedOver(ChannelId channel, String id) {
        return sql.finds("select from message where outside_key = ? and passed_over", outsideKey(channel, id));
    }

    /** As they read now, notes included. */
    public List<Message> all(UUID conversation) {
        return inThreadOrder(rows(conversation)).stream()
                .flatMap(row -> row.message().stream())
                .toList();
    }

    /** A message that came late goes where its thread has it. */
    private static List<MessageRow> inThreadOrder(List<MessageRow> byArrival) {
        List<MessageRow> ordered = new ArrayList<>();
        MessageRow newest = null;
        for (MessageRow row : byArrival) {
            if (newest != null && newest.follows(row)) {
                ordered.add(
                        (int) ordered.stream()
                                .takeWhile(other -> !other.follows(row))
                                .count(),
                        row);
            } else {
                ordered.add(row);
                newest = row.outsideKey() != null ? row : newest;
            }
        }
        return ordered;
    }

    /** As they read at an earlier revision of the conversation, but for the messages and files deleted since. */
    public List<Message> asOf(ConversationRow conversation, int lastSeq, int revision) {
        Map<Integer, Revision> earlier = new HashMap<>();
        if (conversation.revision() > revision) {
            sql.list(
                            "select * from message_revision where conversation_id = ? and number > ? order by number",
                            Revision.class,
                            conversation.id(),
                            revision)
                    .forEach(row -> earlier.putIfAbsent(row.seq(), row));
        }
        return all(conversation.id()).stream()
                .filter(message -> message.seq() <= lastSeq)
                .map(message -> {
                    Revision then = earlier.get(message.seq());
                    return then == null
                            ? message
                            : new Message(
                                    message.seq(),
                                    message.author(),
                                    then.text(),
                                    message.createdAt(),
                                    message.audience(),
                                    stillThere(MessageRow.attachmentsIn(then.attachments()), message));
                })
                .toList();
    }

    private static List<Attachment> stillThere(List<Attachment> then, Message now) {
        return then.stream()
                .filter(file ->
                        now.attachments().stream().anyMatch(kept -> kept.id().equals(file.id())))
                .toList();
    }

    /** False if the message is deleted, or has a later edit. */
    public boolean edit(ConversationRow conversation, int seq, IncomingMessage edited) {
        MessageRow row = row(conversation.id(), seq).orElseThrow();
        if (row.text() == null || (row.version() != null && row.version().compareTo(edited.version()) >= 0)) {
            return false;
        }
        String text = Storable.text(edited.text());
        if (!row.text().equals(text)) {
            sql.insert(
                    "message_revision", new Revision(conversation.nextRevision(), seq, row.text(), row.attachments()));
        }
        sql.queue(
                "update message set text = ?, version = ? where conversation_id = ? and number = ?",
                text,
                edited.version(),
                conversation.id(),
                seq);
        return true;
    }

    /** For a message that this transaction has stored, and so no turn has seen. */
    public void attach(UUID conversation, int seq, List<Attachment> files) {
        sql.queue(
                "update message set attachments = ? where conversation_id = ? and number = ?",
                files.isEmpty() ? null : Json.write(files),
                conversation,
                seq);
    }

    /** Turns that have begun keep the files as they were, unless those are deleted. */
    public void reattach(ConversationRow conversation, int seq, UnaryOperator<List<Attachment>> change) {
        MessageRow row = row(conversation.id(), seq).orElseThrow();
        sql.insert(
                "message_revision",
                new Revision(conversation.nextRevision(), seq, Objects.requireNonNull(row.text()), row.attachments()));
        attach(conversation.id(), seq, change.apply(MessageRow.attachmentsIn(row.attachments())));
    }

    /** Of all its messages. */
    public List<Attachment> attachments(UUID conversation) {
        return sql
                .list(
                        "select attachments from message where conversation_id = ? and attachments is not null",
                        String.class,
                        conversation)
                .stream()
                .flatMap(json -> MessageRow.attachmentsIn(json).stream())
                .toList();
    }

    public void erase(ConversationRow conversation, int seq) {
        // Tells whoever has the transcript in memory that it is out of date.
        conversation.nextRevision();
        // The post before its message, in the order in which a delivery locks them.
        sql.queue("delete from post where conversation_id = ? and seq = ?", conversation.id(), seq);
        sql.queue("delete from attachment where conversation_id = ? and seq = ?", conversation.id(), seq);
        sql.queue(
                "update message set text = null, attachments = null where conversation_id = ? and number = ?",
                conversation.id(),
                seq);
        forgetCopies(conversation.id(), seq);
        // A reason may quote the word that stood in the place of a full name.
        sql.queue("""
        update decision set reasons = (
            select jsonb_agg(case when reason ->> 'why' = 'NOT_NAMED' and (reason ->> 'seq')::int = ?
                then reason - 'detail' else reason end order by place)
            from jsonb_array_elements(reasons::jsonb) with ordinality as all_reasons (reason, place))::text
        where conversation_id = ? and reasons like '%"NOT_NAMED"%'""", seq, conversation.id());

        sql.queue("delete from message_revision where conversation_id = ? and seq = ?", conversation.id(), seq);
    }

    /** Drops the text that the traces of turns which saw the message hold by value. */
    public void forgetCopies(UUID conversation, int seq) {
        sql.queue(
                "update turn set sent_copies = null where conversation_id = ? and seen_up_to >= ? and sent_copies is not null",
                conversation,
                seq);
    }
}
