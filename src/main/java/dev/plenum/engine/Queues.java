package dev.plenum.engine;

import dev.plenum.conversation.ChannelId;
import dev.plenum.team.Channel;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.Session;

/**
 * Each channel's line of conversations that wait for room. Whoever takes a place holds the channel's lock, and whoever
 * gives one up shares it, so no conversation joins the line unseen just as the last one ahead of it closes. The lock
 * is always taken after the conversation's.
 */
@Singleton
class Queues {
    /** A line that forms again within this time is the same storm, and gets no second notice. */
    private static final Duration ONE_STORM = Duration.ofMinutes(10);

    private final Session session;

    Queues(Session session) {
        this.session = session;
    }

    /** Those that wait count too, so that nobody passes them. */
    boolean isFull(Channel channel) {
        return hasNoRoom(channel, "");
    }

    boolean canAdmit(Channel channel) {
        return !hasNoRoom(channel, "and not queued");
    }

    /** Asked when a conversation gives up its place. */
    boolean anyWaitIn(ChannelId channel) {
        lock("pg_advisory_xact_lock_shared", channel);
        return first(channel).isPresent();
    }

    boolean isNewStorm(Locked conversation) {
        return session.createSelectionQuery(
                        "select id from ConversationRow where channel = ?1 and id <> ?2 and (queued or queuedAt > ?3)",
                        UUID.class)
                .setParameter(1, conversation.channel.id().value())
                .setParameter(2, conversation.id())
                .setParameter(3, conversation.now.minus(ONE_STORM))
                .setMaxResults(1)
                .getResultList()
                .isEmpty();
    }

    Optional<UUID> first(ChannelId channel) {
        return session.createSelectionQuery(
                        "select id from ConversationRow where channel = ?1 and queued order by hasPerson desc, queuedAt, id",
                        UUID.class)
                .setParameter(1, channel.value())
                .setMaxResults(1)
                .uniqueResultOptional();
    }

    List<ChannelId> channelsWithALine() {
        return session
                .createSelectionQuery("select distinct channel from ConversationRow where queued", String.class)
                .getResultList()
                .stream()
                .map(ChannelId::new)
                .toList();
    }

    private boolean hasNoRoom(Channel channel, String condition) {
        lock("pg_advisory_xact_lock", channel.id());
        return !session.createNativeQuery(
                        "select 1 from conversation where channel = ?1 and closed_at is null %s offset ?2 limit 1"
                                .formatted(condition),
                        Integer.class)
                .setParameter(1, channel.id().value())
                .setParameter(2, channel.openLimit() - 1)
                .getResultList()
                .isEmpty();
    }

    private void lock(String function, ChannelId channel) {
        session.createNativeQuery("select 1 from %s(hashtextextended(?1, 0))".formatted(function), Integer.class)
                .setParameter(1, channel.value())
                .getSingleResult();
    }
}
