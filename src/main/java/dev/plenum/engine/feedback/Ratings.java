package dev.plenum.engine.feedback;

import dev.plenum.core.Thumb;
import dev.plenum.engine.store.RowKey;
import dev.plenum.engine.store.StaleDays;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One rating for each person and message, stored in the caller's transaction. */
@Singleton
public class Ratings {
    private final Sql sql;
    private final StaleDays staleDays;
    private final Clock clock;

    Ratings(Sql sql, StaleDays staleDays, Clock clock) {
        this.sql = sql;
        this.staleDays = staleDays;
        this.clock = clock;
    }

    /** @param ids all under which the person may have rated */
    public record Rater(String id, Set<String> ids) {}

    /**
     * A thumb in an outside thread, as it was added or taken back.
     *
     * @param post the outside id of the part of the message that it is on
     * @param version sorts as the events happened
     */
    public record Reaction(String account, String post, String emoji, Thumb thumb, boolean present, String version) {}

    /** A reaction that has not been taken back. */
    public record CurrentReaction(String account, String post, String emoji) {}

    public record Rating(
            int seq, String rater, boolean up, @Nullable String comment) {}

    /** @param comment null keeps the one that they gave with the same thumb */
    public void put(RowKey message, Rater rater, Thumb thumb, @Nullable String comment) {
        // This also marks the day.
        remove(
                message,
                rater.ids().stream().filter(id -> !id.equals(rater.id())).toList());
        sql.queue(
                """
        insert into rating as old values (?, ?, ?, ?, ?, ?)
        on conflict (conversation_id, seq, rater) do update set up = excluded.up, rated_at = excluded.rated_at,
            comment = coalesce(excluded.comment, case when old.up = excluded.up then old.comment end)""",
                message.conversationId(),
                message.number(),
                rater.id(),
                thumb == Thumb.UP,
                comment,
                clock.instant());
    }

    public void remove(RowKey message, Collection<String> raters) {
        sql.queue(
                "delete from rating where conversation_id = ? and seq = ? and rater = any(?)",
                message.conversationId(),
                message.number(),
                raters);
        staleDays.mark(message.conversationId());
    }

    /** The latest thumb that still stands is the person's rating. False for an event that is late or repeated. */
    public boolean react(RowKey message, Rater rater, Reaction reaction) {
        UUID id = message.conversationId();
        sql.queue(
                "select from message where conversation_id = ? and number = ? for no key update", id, message.number());
        int changed = sql.change(
                """
        insert into reaction as old values (?, ?, ?, ?, ?, ?, ?)
        on conflict (conversation_id, seq, account, name) do update
        set present = excluded.present, version = excluded.version where old.version < excluded.version""",
                id,
                message.number(),
                reaction.account(),
                reaction.post() + " " + reaction.emoji(),
                reaction.thumb() == Thumb.UP,
                reaction.present(),
                reaction.version());
        if (changed == 0) {
            return false;
        }
        sql.first(
                        "select up from reaction where conversation_id = ? and seq = ? and account = ? and present"
                                + " order by version desc, up limit 1",
                        Boolean.class,
                        id,
                        message.number(),
                        reaction.account())
                .ifPresentOrElse(
                        up -> put(message, rater, up ? Thumb.UP : Thumb.DOWN, null),
                        () -> remove(message, rater.ids()));
        return true;
    }

    public List<CurrentReaction> standingIn(UUID conversation) {
        return sql.list(
                "select account, split_part(name, ' ', 1) as post, split_part(name, ' ', 2) as emoji"
                        + " from reaction where conversation_id = ? and present",
                CurrentReaction.class,
                conversation);
    }

    public List<Rating> in(UUID conversation) {
        return sql.list(
                "select seq, rater, up, comment from rating where conversation_id = ?", Rating.class, conversation);
    }
}
