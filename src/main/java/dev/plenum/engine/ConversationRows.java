package dev.plenum.engine;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Refusal;
import dev.plenum.conversation.State;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Singleton
class ConversationRows implements PanacheRepositoryBase<ConversationRow, UUID> {

    ConversationRow get(UUID id) {
        return findByIdOptional(id).orElseThrow(() -> missing(id));
    }

    ConversationRow lock(UUID id) {
        return findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE).orElseThrow(() -> missing(id));
    }

    private static Refusal missing(UUID id) {
        return Refusal.notFound("There is no conversation " + id + ".");
    }

    /** Locks the thread even if it has no row yet, so that two copies of its root make one conversation. */
    Optional<ConversationRow> lock(ChannelId channel, String thread) {
        getEntityManager()
                .createNativeQuery("select 1 from pg_advisory_xact_lock(hashtext(?1), hashtext(?2))")
                .setParameter(1, channel.value())
                .setParameter(2, thread)
                .getSingleResult();
        return find("channel = ?1 and thread = ?2", channel.value(), thread)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .singleResultOptional();
    }

    boolean exists(ChannelId channel, String thread) {
        return count("channel = ?1 and thread = ?2", channel.value(), thread) > 0;
    }

    List<UUID> openIds() {
        return getEntityManager()
                .createQuery("select id from ConversationRow where closedAt is null order by id", UUID.class)
                .getResultList();
    }

    List<ConversationRow> newestFirst(@Nullable Reader reader, @Nullable UUID before, int limit) {
        StringBuilder query = new StringBuilder("from ConversationRow c where c.phase <> :unopened");
        Map<String, Object> values = new HashMap<>(Map.of("unopened", State.Phase.UNOPENED));
        if (before != null) {
            query.append(" and c.id < :before");
            values.put("before", before);
        }
        if (reader != null) {
            query.append(" and ").append("""
                     (c.channel in :channels
                      or exists (from MessageRow m where m.place.conversationId = c.id and m.authorId in :authors)
                      or exists (from TurnRow t where t.place.conversationId = c.id and t.agent in :agents))""");
            values.put(
                    "channels", reader.channels().stream().map(ChannelId::value).toList());
            values.put("authors", reader.authorIds());
            values.put("agents", reader.agents().stream().map(EnsName::value).toList());
        }
        return find(query + " order by c.id desc", values).page(0, limit).list();
    }
}
