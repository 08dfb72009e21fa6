package dev.plenum.engine;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.Decision;
import dev.plenum.conversation.Effect;
import dev.plenum.conversation.Event;
import dev.plenum.engine.EarlyArrivals.Early;
import dev.plenum.team.Channel;
import dev.plenum.team.Directory;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The way in for what happens in outside threads. However often and in whatever order it is told, the transcript ends
 * up the same. Each call has committed when it returns.
 */
@Singleton
public class OutsideThreads {
    /** Marks an alert that joined another conversation, and then had its own thread taken up too. */
    private static final String COPY = "/copy";

    private final Locks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final PostRows posts;
    private final EarlyArrivals earlyArrivals;
    private final Queues queues;
    private final FacilitatorRequests facilitatorRequests;
    private final Directory directory;
    private final Clock clock;

    public enum Receipt {
        /** It is new, and in a conversation that is open. */
        HEARD,
        /** It calls on the team in a thread that has no conversation. {@link #recall} the thread, then {@link #adopt}. */
        NEEDS_THREAD,
        NOTHING_TO_DO
    }

    OutsideThreads(
            Locks locks,
            Decisions decisions,
            ConversationRows conversations,
            MessageRows messages,
            PostRows posts,
            EarlyArrivals earlyArrivals,
            Queues queues,
            FacilitatorRequests facilitatorRequests,
            Directory directory,
            Clock clock) {
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.messages = messages;
        this.posts = posts;
        this.earlyArrivals = earlyArrivals;
        this.queues = queues;
        this.facilitatorRequests = facilitatorRequests;
        this.directory = directory;
        this.clock = clock;
    }

    public Receipt receive(Incoming incoming) {
        return QuarkusTransaction.requiringNew().call(() -> {
            Channel channel = directory.current().channel(incoming.channel()).orElse(null);
            if (channel == null) {
                return Receipt.NOTHING_TO_DO;
            }
            ConversationRow known =
                    conversations.lock(channel.id(), incoming.thread()).orElse(null);
            Early early = earlyArrivals.in(channel.id(), incoming.thread());
            Incoming message = early.current(incoming).orElse(null);
            if (message == null || messages.placeOf(message.key()).isPresent()) {
                return Receipt.NOTHING_TO_DO;
            }
            if (known != null) {
                return hear(locks.hold(known), message, early);
            }
            if (message.startsThread()) {
                return start(message, early);
            }
            early.keep(message);
            return message.fromPerson() && channel.roster().addresses(message.text(), message.mentionsBot())
                    ? Receipt.NEEDS_THREAD
                    : Receipt.NOTHING_TO_DO;
        });
    }

    /** A message that opens nothing is not kept, unless its thread is where the channel hears that it has no facilitator. */
    private Receipt start(Incoming root, Early early) {
        Optional<ConversationRow> sameAlert = Optional.ofNullable(root.alert()).flatMap(conversations::lockOpenAlert);
        if (sameAlert.isPresent()) {
            return hear(locks.hold(sameAlert.get()), root, early);
        }
        Locked conversation = locks.hold(new ConversationRow(root, clock.instant()));
        Decision decision = conversation.decide(heard(conversation, root));
        boolean asks = decision.effects().stream().anyMatch(Effect.AskForFacilitator.class::isInstance);
        if (!decision.state().isOpen() && (!asks || facilitatorRequests.wasMade(root.channel()))) {
            return Receipt.NOTHING_TO_DO;
        }
        conversations.persist(conversation.row);
        store(conversation, decision, root, early);
        early.messages().stream()
                .filter(reply -> !reply.startsThread())
                .forEach(reply -> hear(conversation, reply, early));
        return conversation.state().isOpen() ? Receipt.HEARD : Receipt.NOTHING_TO_DO;
    }

    /** Hands over a message that was fetched for a thread which is about to be {@link #adopt adopted}. */
    public void recall(Incoming earlier) {
        QuarkusTransaction.requiringNew().run(() -> {
            if (conversations.lock(earlier.channel(), earlier.thread()).isEmpty()) {
                earlyArrivals.in(earlier.channel(), earlier.thread()).keep(earlier);
            }
        });
    }

    /** Gives the thread a conversation. Its messages before the id {@code from} are history, and wake nobody. */
    public void adopt(ChannelId channel, String thread, String from) {
        QuarkusTransaction.requiringNew().run(() -> {
            ConversationRow known = conversations.lock(channel, thread).orElse(null);
            Early early = earlyArrivals.in(channel, thread);
            if (early.messages().isEmpty()) {
                return;
            }
            Locked conversation =
                    locks.hold(known != null ? known : new ConversationRow(channel, thread, clock.instant()));
            conversations.persist(conversation.row);
            for (Incoming message : early.messages()) {
                Optional<Place> stored = messages.placeOf(message.key());
                if (stored.isEmpty() || known == null) {
                    Event event = message.id().compareTo(from) < 0
                            ? new Event.Recalled(message.author(), message.text())
                            : heard(conversation, message);
                    decisions.store(
                            conversation,
                            conversation.decide(event),
                            new Origin(message.key() + (stored.isEmpty() ? "" : COPY), message.version()));
                }
                early.forget(message.id());
            }
        });
    }

    /** Later prompts get the new text. It wakes nobody and moves no timer. */
    public void edit(Incoming edited) {
        change(
                edited.channel(),
                edited.thread(),
                edited.id(),
                early -> early.keepEdit(edited),
                (conversation, place) -> messages.edit(conversation.row, place, edited));
    }

    /** Erases a message from the transcript and the traces. Without its root a conversation has nowhere to go on. */
    public void delete(ChannelId channel, String thread, String id) {
        change(channel, thread, id, early -> early.keepDeletion(id), (conversation, place) -> {
            messages.erase(place);
            decisions.apply(conversation, new Event.Deleted(place.number()));
        });
        if (id.equals(thread)) {
            QuarkusTransaction.requiringNew()
                    .run(() ->
                            conversations.lock(channel, thread).map(locks::hold).ifPresent(this::lose));
        }
    }

    /** For a channel that Plenum can no longer hear or post in. */
    public void closeAll(ChannelId channel) {
        for (UUID id : QuarkusTransaction.requiringNew().call(() -> conversations.unfinishedIn(channel))) {
            locks.run(id, this::lose);
        }
    }

    /** The threads of the channel's open conversations. */
    public List<String> openIn(ChannelId channel) {
        return QuarkusTransaction.joiningExisting().call(() -> conversations.openThreadsIn(channel));
    }

    public void dropOldEarlyArrivals() {
        QuarkusTransaction.requiringNew().run(earlyArrivals::dropOld);
    }

    private void lose(Locked conversation) {
        decisions.apply(conversation, new Event.ThreadLost());
        posts.discardAll(conversation.id());
    }

    private void change(
            ChannelId channel, String thread, String id, Consumer<Early> ifUnknown, BiConsumer<Locked, Place> change) {
        QuarkusTransaction.requiringNew().run(() -> {
            conversations.lock(channel, thread);
            String key = MessageRows.outsideKey(channel, id);
            List<Place> places = Stream.of(key, key + COPY)
                    .flatMap(one -> messages.placeOf(one).stream())
                    .toList();
            if (places.isEmpty()) {
                ifUnknown.accept(earlyArrivals.in(channel, thread));
            }
            places.forEach(place -> change.accept(locks.hold(conversations.lock(place.conversationId())), place));
        });
    }

    private Receipt hear(Locked conversation, Incoming message, Early early) {
        store(conversation, conversation.decide(heard(conversation, message)), message, early);
        return conversation.state().isOpen() ? Receipt.HEARD : Receipt.NOTHING_TO_DO;
    }

    private void store(Locked conversation, Decision decision, Incoming message, Early early) {
        decisions.store(conversation, decision, new Origin(message.key(), message.version()));
        early.forget(message.id());
    }

    private Event heard(Locked conversation, Incoming message) {
        boolean full = !conversation.state().isOpen() && queues.isFull(conversation.channel);
        return new Event.Heard(message.author(), message.text(), message.mentionsBot(), full);
    }
}
