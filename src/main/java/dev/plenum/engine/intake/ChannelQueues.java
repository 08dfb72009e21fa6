package dev.plenum.engine.intake;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.LockedConversation;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Channel;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Each channel's line of conversations that wait for room. Whoever takes a place holds the channel's lock, and whoever
 * gives one up shares it, so no conversation joins the line unseen just as the last one ahead of it closes. The lock
 * is always taken after the conversation's.
 */
@Singleton
public class ChannelQueues {
    /** A line that forms again within this time is the same storm, and gets no second notice. */
    private static final Duration ONE_STORM = Duration.ofMinutes(10);

    /** More than can be opening at one moment. With this much room, nobody need wait for the lock. */
    private static final int PLENTY = 32;

    private static final String FIRST =
            "select id from conversation where channel = ? and queued order by has_person desc, queued_at, id limit 1";

    private final Sql sql;

    ChannelQueues(Sql sql) {
        this.sql = sql;
    }

    /** Those in the line count too, so that nobody passes them. Those that only wait for people do not. */
    boolean isFull(Channel channel) {
        if (channel.openLimit() > PLENTY && !holds(channel.id(), "", channel.openLimit() - PLENTY)) {
            return false;
        }
        lock("pg_advisory_xact_lock", channel.id());
        return holds(channel.id(), "", channel.openLimit());
    }

    public boolean canAdmit(Channel channel) {
        lock("pg_advisory_xact_lock", channel.id());
        return !holds(channel.id(), "and not queued", channel.openLimit());
    }

    /** Asked when a conversation gives up its place. */
    public boolean anyWaitIn(ChannelId channel) {
        lock("pg_advisory_xact_lock_shared", channel);
        return first(channel).isPresent();
    }

    public boolean isNewStorm(LockedConversation conversation) {
        return !sql.finds(
                "select from conversation where channel = ? and id <> ? and (queued or queued_at > ?) limit 1",
                conversation.channel.id().value(),
                conversation.id(),
                conversation.now.minus(ONE_STORM));
    }

    public Optional<UUID> first(ChannelId channel) {
        return sql.first(FIRST, UUID.class, channel);
    }

    public List<ChannelId> channelsWithALine() {
        return sql.list("select distinct channel from conversation where queued", ChannelId.class);
    }

    private boolean holds(ChannelId channel, String condition, int count) {
        return sql.finds(
                "select from conversation where channel = ? and closed_at is null and not only_waits " + condition
                        + " offset ? limit 1",
                channel.value(),
                count - 1);
    }

    private void lock(String function, ChannelId channel) {
        sql.queue("select " + function + "(hashtextextended(?, 0))", channel.value());
    }
}
