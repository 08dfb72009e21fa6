package dev.plenum.engine.store;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Storable;
import dev.plenum.core.Wording;
import dev.plenum.engine.outbox.Destination;
import dev.plenum.engine.outbox.Post;
import dev.plenum.engine.outbox.Undelivered;
import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.sql.Statement;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The messages and notices that have yet to reach their outside threads. */
@Singleton
public class PostRows {
    /** Takes the job's id and version. */
    private static final String OURS = "from post_task where task_name = 'post' and task_instance = ? and version = ?";

    /** Takes the conversation's id. */
    private static final String UNSENT = """
            left join message m on m.conversation_id = p.conversation_id and m.number = p.seq
            where p.conversation_id = ? and coalesce(p.notice, m.text) is not null""";

    private static final String WAITING = """
            select p.conversation_id, p.number, c.channel, coalesce(c.chat, c.channel) as address, c.person, c.thread, c.has_person, coalesce(p.notice, m.text) as text,
                p.calls_in, p.parts_sent, p.unsure, p.created_at, coalesce(m.author_kind, 'PLENUM') as author_kind,
                m.author_id, m.author_name, m.author_agent, m.author_zone, m.attachments, c.team_revision, p.approval, p.notifies, p.caption,
                p.settles, (select posted_as from step where approval = p.approval) as asked_in,
                exists (select from step where approval = p.approval and kind = 'SIGN_IN') as sign_in
            from post p join conversation c on c.id = p.conversation_id %s and exists (select %s)
            order by p.number limit 10""".formatted(UNSENT, OURS);

    /** Takes the conversation's id. It locks the posts in order, as a delivery does. */
    static final String DISCARD_ALL = "delete from post where (conversation_id, number) in"
            + " (select conversation_id, number from post where conversation_id = ? order by number for update)";

    private final Sql sql;

    PostRows(Sql sql) {
        this.sql = sql;
    }

    public record PendingPost(RowKey place, ChannelId channel, Post post, Instant since, long teamRevision) {}

    /** @param seq the message to post, or 0 for a notice */
    public void add(
            RowKey place,
            int seq,
            @Nullable String notice,
            Post.Notified notified,
            Post.@Nullable Approval approval,
            Instant now) {
        sql.queue(
                "insert into post values (?, ?, ?, ?, ?, 0, false, false, null, ?, ?, ?, ?, ?)",
                place.conversationId(),
                place.number(),
                seq,
                notice,
                notified.humans(),
                now,
                approval == null ? null : approval.id(),
                notified.people(),
                approval == null ? "" : approval.caption(),
                approval != null && approval.settled());
    }

    /** The next few, in order and parked or not; none if the job has been handed on. One statement, so it needs no transaction. */
    public List<PendingPost> waiting(PickedTask job) {
        return sql.listAfter(List.of(), waitingFor(job), PostRows::pendingPost);
    }

    /** The same, as the caller's transaction leaves them. */
    public void waitingAtEnd(PickedTask job, Consumer<List<PendingPost>> posts) {
        sql.listAtEnd(waitingFor(job), PostRows::pendingPost, posts);
    }

    /**
     * Takes those posts off the list and gives the next, or ends the job if none is left. It is one round trip outside any
     * transaction. It does not wait for the disk, since a job that a crash brings back looks for its posts in the thread.
     */
    public List<PendingPost> settle(PickedTask job, Map<RowKey, Destination.Delivered> sent) {
        List<Statement> statements = new ArrayList<>();
        sent.forEach((place, delivered) -> statements.add(delivered(job, place, delivered)));
        // With the task's lock, a post that is added at this moment is either seen here or starts its own task.
        statements.add(Statement.of(
                "select set_config('synchronous_commit', 'off', true) " + OURS + " for update",
                job.id(),
                job.version()));
        statements.add(Statement.of(
                "delete " + OURS + " and not exists (select from post p " + UNSENT + ")",
                job.id(),
                job.version(),
                job.conversation()));
        return sql.listAfter(statements, waitingFor(job), PostRows::pendingPost);
    }

    /**
     * What is known of the messages for an outside thread: the outside id of each that is there, and the
     * {@link Post#id} of each that is on its way. One statement, so a delivery cannot slip between the two.
     */
    public Set<String> knownIn(ChannelId channel, String thread) {
        return Set.copyOf(sql.list(
                """
                with c as (select id from conversation where id = %s)
                select id as conversation_id, number, coalesce(posted_as, split_part(outside_key, '/', 2)) as outside_id
                from c join message on conversation_id = id where posted_as is not null or outside_key is not null
                union all select id, number, null from c join post on conversation_id = id where seq > 0""".formatted(ConversationRows.IN_THREAD),
                (ResultSet row) -> Objects.requireNonNullElse(
                        row.getString("outside_id"),
                        Columns.read(row, RowKey.class).asId("post").toString()),
                channel,
                thread,
                channel,
                thread));
    }

    /** After a crash, any of them may have been sent. */
    public void doubtAll(UUID conversation) {
        sql.queue("update post set unsure = true where conversation_id = ?", conversation);
    }

    public void delivered(PickedTask job, Map<RowKey, Destination.Delivered> sent) {
        sent.forEach((place, delivered) -> sql.queue(delivered(job, place, delivered)));
    }

    /** A call to approve keeps the outside id of the part with its buttons. */
    public void keepButtons(Post post, Destination.Delivered delivered) {
        Post.Approval approval = post.approval();
        if (approval != null && !approval.settled()) {
            sql.queue("update step set posted_as = ? where approval = ?", delivered.lastId(), approval.id());
        }
    }

    /** A question that has become moot must not be sent by a retry. */
    public void discardParked(UUID conversation, UUID approval) {
        sql.queue("delete from post where conversation_id = ? and approval = ? and parked", conversation, approval);
    }

    public void discardAll(UUID conversation) {
        sql.queue(DISCARD_ALL, conversation);
    }

    public void postpone(RowKey place, Destination.Later later) {
        sql.queue(
                "update post set parts_sent = ?, unsure = ?, parked = false, cause = ? where conversation_id = ? and number = ?",
                later.partsSent(),
                later.unsure(),
                Storable.text(later.cause()),
                place.conversationId(),
                place.number());
    }

    public void park(RowKey place, Destination.Parked parked) {
        sql.queue(
                "update post set parts_sent = ?, unsure = true, parked = true, cause = ? where conversation_id = ? and number = ?",
                parked.partsSent(),
                Storable.text(parked.cause()),
                place.conversationId(),
                place.number());
    }

    /** Gives whether any was parked. */
    public boolean unparkAll(UUID conversation) {
        return sql.change(
                        "update post set parked = false, cause = null where conversation_id = ? and parked",
                        conversation)
                > 0;
    }

    /** Those that are parked, or have failed and are older than the time. Newest first. */
    public List<Undelivered.Stuck> stuck(Instant before, int limit) {
        return sql.list("""
                select conversation_id as conversation, number, parked, cause, created_at as since from post
                where parked or (cause is not null and created_at < ?) order by created_at desc limit ?""", Undelivered.Stuck.class, before, limit);
    }

    private static Statement waitingFor(PickedTask job) {
        return Statement.of(WAITING, job.conversation(), job.id(), job.version());
    }

    /** Its message keeps the outside id. */
    private static Statement delivered(PickedTask job, RowKey place, Destination.Delivered delivered) {
        return Statement.of(
                "with gone as (delete from post where conversation_id = ? and number = ? and exists (select " + OURS
                        + ") returning conversation_id, seq)"
                        + " update message set posted_as = ? from gone where message.conversation_id = gone.conversation_id and message.number = gone.seq",
                place.conversationId(),
                place.number(),
                job.id(),
                job.version(),
                delivered.id());
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private static PendingPost pendingPost(ResultSet row) throws SQLException {
        RowKey place = Columns.read(row, RowKey.class);
        Author author = Columns.read(row, MessageRow.Writer.class).author();
        Post.Notified notified = new Post.Notified(
                texts(row, "calls_in").stream().map(EnsName::new).toList(), texts(row, "notifies"));
        UUID approval = row.getObject("approval", UUID.class);
        Post post = new Post(
                place.asId("post"),
                new ChannelId(row.getString("address")),
                row.getString("person"),
                row.getString("thread"),
                author,
                withFileNames(row.getString("text"), MessageRow.attachmentsIn(row.getString("attachments"))),
                notified,
                row.getInt("parts_sent"),
                row.getBoolean("unsure"),
                row.getBoolean("has_person"),
                approval == null
                        ? null
                        : new Post.Approval(
                                approval,
                                row.getString("caption"),
                                row.getBoolean("settles"),
                                row.getString("asked_in"),
                                row.getBoolean("sign_in")));
        return new PendingPost(
                place,
                new ChannelId(row.getString("channel")),
                post,
                row.getTimestamp("created_at").toInstant(),
                row.getLong("team_revision"));
    }

    /** An uploaded file stays in Plenum, so the outside thread gets its name. */
    private static String withFileNames(String text, List<Attachment> files) {
        return files.isEmpty()
                ? text
                : (text + "\n\n"
                                + Wording.of(
                                        "file.uploaded",
                                        files.stream()
                                                .map(Attachment::quotedName)
                                                .collect(Collectors.joining(", "))))
                        .strip();
    }
}
