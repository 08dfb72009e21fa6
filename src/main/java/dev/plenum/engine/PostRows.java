package dev.plenum.engine;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

@Singleton
class PostRows implements PanacheRepositoryBase<PostRow, Place> {

    Optional<PostRow> next(UUID conversation) {
        return find("place.conversationId = ?1 and not parked order by place.number", conversation)
                .firstResultOptional();
    }

    void discardAll(UUID conversation) {
        delete("place.conversationId", conversation);
    }
}
