package dev.plenum.engine;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.EnsName;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Queues posts in the transaction that decides on them. The {@link Courier} takes them from there. */
@Singleton
class Outbox {
    // Looked up late, since a destination is built on the engine.
    private final Instance<Destination> destinations;

    private final PostRows posts;
    private final Tasks tasks;

    Outbox(Instance<Destination> destinations, PostRows posts, Tasks tasks) {
        this.destinations = destinations;
        this.posts = posts;
        this.tasks = tasks;
    }

    Optional<Destination> destinationOf(ChannelId channel) {
        return destinations.stream()
                .filter(destination -> destination.serves(channel))
                .findFirst();
    }

    void addMessage(Locked conversation, int seq, List<EnsName> callsIn) {
        add(conversation, seq, null, callsIn);
    }

    void addNotice(Locked conversation, String text, List<EnsName> callsIn) {
        add(conversation, 0, text, callsIn);
    }

    private void add(Locked conversation, int seq, @Nullable String notice, List<EnsName> callsIn) {
        ConversationRow row = conversation.row;
        // A conversation that has a thread is owed its posts even while this node has no way to send them.
        if (row.thread() == null && destinationOf(row.channel()).isEmpty()) {
            return;
        }
        posts.persist(new PostRow(row.nextPlace(), seq, notice, callsIn, conversation.now));
        startDelivering(conversation);
    }

    void startDelivering(Locked conversation) {
        ConversationRow row = conversation.row;
        if (!row.isDelivering()) {
            row.delivering(true);
            tasks.schedule(Lane.POST, row.id(), 0, conversation.now);
        }
    }
}
