package dev.plenum.engine.outbox;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.schedule.Deliveries;
import dev.plenum.engine.schedule.Lane;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.PostRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.State;
import dev.plenum.team.Channel;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Queues posts in the transaction that decides on them. The {@link PostDelivery} takes them from there. */
@Singleton
public class Outbox {
    // Looked up late, since both are built on this.
    private final Instance<Destination> destinations;
    private final Instance<PostDelivery> delivery;
    private final Deliveries deliveries;

    private final ConversationRows conversations;
    private final MessageRows messages;
    private final PostRows posts;
    private final Tasks tasks;
    private final Sql sql;
    private volatile @Nullable List<Destination> known;

    Outbox(
            Instance<Destination> destinations,
            Instance<PostDelivery> delivery,
            Deliveries deliveries,
            ConversationRows conversations,
            MessageRows messages,
            PostRows posts,
            Tasks tasks,
            Sql sql) {
        this.destinations = destinations;
        this.delivery = delivery;
        this.deliveries = deliveries;
        this.conversations = conversations;
        this.messages = messages;
        this.posts = posts;
        this.tasks = tasks;
        this.sql = sql;
    }

    Optional<Destination> destinationOf(Channel channel) {
        if (known == null) {
            known = destinations.stream().toList();
        }
        return known.stream().filter(destination -> destination.serves(channel)).findFirst();
    }

    /** A conversation that has a thread is owed its posts even while this node has no way to send them. */
    public boolean isShownOutside(LockedConversation conversation) {
        return conversation.row.thread() != null
                || destinationOf(conversation.channel).isPresent();
    }

    /** A person has written or is awaited, so the thread's posts no longer wait behind the alerts. */
    public void putFirst(LockedConversation conversation) {
        if (!conversation.row.hasPerson() && !conversation.row.isBlank()) {
            tasks.hurry(Lane.POST, conversation.id());
        }
        conversation.row.personWrote();
    }

    /** @param former the mark that it has just lost */
    public void show(LockedConversation conversation, @Nullable Mark former) {
        ConversationRow row = conversation.row;
        // With nobody in the thread, only its mark is worth showing.
        if (row.thread() != null && (row.hasPerson() || Mark.of(conversation.state()) != null)) {
            destinationOf(conversation.channel)
                    .ifPresent(
                            destination -> sql.afterCommit(() -> destination.show(row.id(), row.hasPerson(), former)));
        }
    }

    /** As it stands now, on whichever node it last changed. */
    public Progress progressOf(UUID conversation) {
        ConversationRow row = conversations.get(conversation);
        State state = row.state();
        return new Progress(
                row.address(),
                Objects.requireNonNull(row.thread()),
                state.isOpen() && state.isQueued(),
                state.working(),
                state.progress(),
                Mark.of(state));
    }

    public Optional<Message> firstMessageOf(UUID conversation) {
        return messages.one(conversation, 1);
    }

    public void passOver(LockedConversation conversation, int fromSeq, int toSeq) {
        ChannelId channel = conversation.row.address();
        if (conversation.row.hasPerson() && isShownOutside(conversation)) {
            List<String> ids = messages.passOver(conversation.id(), fromSeq, toSeq);
            destinationOf(conversation.channel)
                    .ifPresent(destination -> sql.afterCommit(() -> destination.passOver(channel, ids)));
        }
    }

    public boolean isPassedOver(ChannelId channel, String id) {
        return messages.isPassedOver(channel, id);
    }

    public void addMessage(LockedConversation conversation, int seq, List<EnsName> callsIn) {
        if (seq == 1 && conversation.row.isOpeningHeld()) {
            if (callsIn.isEmpty()) {
                return;
            }
            conversation.row.openingHeld(false);
        }
        add(conversation, seq, null, Post.Notified.humans(callsIn), null);
    }

    public void addNotice(LockedConversation conversation, String text, Post.Notified notified) {
        add(conversation, 0, text, notified, null);
    }

    /** A person must act on it, so it does not wait behind alerts. */
    void addQuestion(
            LockedConversation conversation, String text, Post.Notified notified, Post.@Nullable Approval approval) {
        putFirst(conversation);
        add(conversation, 0, text, notified, approval);
    }

    /** Puts the caption in the place of the call's buttons. */
    void settle(LockedConversation conversation, String text, UUID approval, String caption) {
        posts.discardParked(conversation.id(), approval);
        add(conversation, 0, text, Post.Notified.NOBODY, new Post.Approval(approval, caption, true, null, false));
    }

    private void add(
            LockedConversation conversation,
            int seq,
            @Nullable String notice,
            Post.Notified notified,
            Post.@Nullable Approval approval) {
        ConversationRow row = conversation.row;
        if (row.isOpeningHeld()) {
            row.openingHeld(false);
            addMessage(conversation, 1, List.of());
        }
        if (!isShownOutside(conversation)) {
            return;
        }
        posts.add(row.nextPlace(), seq, notice, notified, approval, conversation.now);
        startDelivering(conversation);
    }

    void startDelivering(LockedConversation conversation) {
        if (conversation.startsDelivering()) {
            deliveries.schedule(
                    conversation.id(), conversation.now, job -> delivery.get().prepare(job, conversation.now));
        }
    }
}
