package dev.plenum.engine.store;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

@Singleton
public class ConversationRows {
    /** A condition on {@code turn}: its agent's owner may read it. */
    public static final String OWNERS_TURN = Predecessors.OWN_TURN
            + " and not exists (select from conversation d where d.id = turn.conversation_id and d.chat is not null)";

    /** The id of the conversation in an outside thread. It takes the address and the thread, and then both again. */
    static final String IN_THREAD = """
            coalesce((select id from conversation where coalesce(chat, channel) = ? and thread = ?),
                     (select conversation_id from direct_message where chat = ? and thread = ? limit 1))""";

    /** A condition on {@code conversation}: a task is there to deliver its posts. */
    static final String DELIVERING =
            "exists (select from post_task where split_part(task_instance, '/', 1) = conversation.id::text)";

    /** For the query that locks a conversation, to spare another: the team's revision and the downtime. */
    static final String SURROUNDINGS = "(select t.revision from team_revision t) as current_team, " + Downtime.COLUMNS;

    private static final String SELECT = "select " + Columns.of(ConversationRow.class);

    private final Sql sql;
    private final KnownRows known;
    private final Downtime downtime;
    private final Clock clock;

    ConversationRows(Sql sql, KnownRows known, Downtime downtime, Clock clock) {
        this.known = known;
        this.downtime = downtime;
        this.clock = clock;
        this.sql = sql;
    }

    /** For reading only. */
    public ConversationRow get(UUID id) {
        return sql.first(SELECT + " from conversation where id = ?", ConversationRow.class, id)
                .orElseThrow(() -> new Missing(id));
    }

    public void add(ConversationRow row) {
        known.track(row, true);
    }

    public void delete(ConversationRow row) {
        // Posts before messages, in the order in which a delivery locks them.
        sql.queue(PostRows.DISCARD_ALL, row.id());
        sql.queue("delete from conversation where id = ?", row.id());
    }

    /** Each lock gives a new object, and one from earlier in the transaction must not be changed after that. */
    public ConversationRow lock(UUID id) {
        return lockIfThere(id).orElseThrow(() -> new Missing(id));
    }

    public Optional<ConversationRow> lockIfThere(UUID id) {
        return lockWhere("id = ?", id);
    }

    /** Locks the thread even if it has no row yet, so that two copies of its root make one conversation. */
    public Optional<ConversationRow> lock(ChannelId channel, String thread) {
        sql.queue("select pg_advisory_xact_lock(hashtext(?), hashtext(?))", channel, thread);
        return lockWhere("id = " + IN_THREAD, channel, thread, channel, thread);
    }

    /** Locks the alert even if it is new, so that two copies at once make one conversation. */
    public Optional<ConversationRow> lockOpenAlert(UUID alert) {
        sql.queue("select pg_advisory_xact_lock(?)", alert.getLeastSignificantBits());
        return lockWhere("alert = ? and closed_at is null order by id limit 1", alert);
    }

    private Optional<ConversationRow> lockWhere(String condition, Object... values) {
        String query = SELECT + ", " + SURROUNDINGS + " from conversation where " + condition + " for no key update";
        Sql.Row<ConversationRow> reader = found -> {
            ConversationRow row = known.track(Columns.read(found, ConversationRow.class), false);
            row.ranWith(found.getLong("current_team"));
            Instant now = clock.instant();
            row.leaveOut(downtime.uncounted(found, now), now);
            return row;
        };
        return sql.list(query, reader, values).stream().findFirst();
    }

    public Optional<UUID> idOf(ChannelId channel, String thread) {
        return sql.first(
                "select id from conversation where id = " + IN_THREAD, UUID.class, channel, thread, channel, thread);
    }

    public boolean isDirect(UUID id) {
        return sql.finds("select from conversation where id = ? and chat is not null", id);
    }

    /** Open, or with posts still to go. */
    public List<UUID> unfinishedIn(ChannelId channel) {
        return sql.list(
                "select id from conversation where channel = ? and (closed_at is null or " + DELIVERING + ")",
                UUID.class,
                channel);
    }

    /** The same, by the outside place in which they stand. */
    public List<UUID> unfinishedAt(ChannelId address) {
        return sql.list(
                "select id from conversation where (chat = ? or (channel = ? and chat is null))"
                        + " and (closed_at is null or " + DELIVERING + ")",
                UUID.class,
                address,
                address);
    }

    public List<String> openThreadsIn(ChannelId channel) {
        return sql.list(
                "select thread from conversation where coalesce(chat, channel) = ? and closed_at is null and thread is not null",
                String.class,
                channel);
    }

    public List<UUID> openIds() {
        return sql.list("select id from conversation where closed_at is null order by id", UUID.class);
    }

    public List<ConversationRow> newestFirst(List<UUID> ids) {
        return sql.list(
                SELECT + " from conversation where id = any(?::uuid[]) order by id desc", ConversationRow.class, ids);
    }

    /** There never was such a conversation, or it has been deleted. */
    public static final class Missing extends Refusal {
        private static final long serialVersionUID = 1L;

        Missing(UUID id) {
            super(Kind.NOT_FOUND, "There is no conversation " + id + ".");
        }
    }
}
