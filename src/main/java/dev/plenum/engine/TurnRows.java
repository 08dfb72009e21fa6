package dev.plenum.engine;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

@Singleton
class TurnRows implements PanacheRepositoryBase<TurnRow, Place> {

    TurnRow get(UUID conversation, int number) {
        return findByIdOptional(new Place(conversation, number)).orElseThrow();
    }

    TurnRow get(Locked conversation, int number) {
        return conversation.unsaved(number).orElseGet(() -> get(conversation.id(), number));
    }

    List<TurnRow> all(UUID conversation) {
        return list("place.conversationId = ?1 order by place.number", conversation);
    }
}
