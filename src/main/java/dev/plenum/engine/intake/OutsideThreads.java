package dev.plenum.engine.intake;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.InputWaits;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.files.MessageFiles;
import dev.plenum.engine.intake.EarlyArrivals.Early;
import dev.plenum.engine.store.ChannelNotices;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.Origin;
import dev.plenum.engine.store.PostRows;
import dev.plenum.engine.store.RowKey;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.Roster;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The way in for what happens in outside threads. However often and in whatever order it is told, the transcript ends
 * up the same. Each call has committed when it returns.
 */
@Singleton
public class OutsideThreads {

    private final InputWaits waits;
    private final MessageFiles files;
    private final ConversationLocks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final PostRows posts;
    private final EarlyArrivals earlyArrivals;
    private final ChannelQueues queues;
    private final ChannelNotices channelNotices;
    private final TeamDirectory directory;
    private final Clock clock;
    private final Sql sql;

    public enum Receipt {
        /** It is new, and in a conversation that is open. */
        HEARD,
        /** It calls on the team in a thread that has no conversation. {@link #recall} the thread, then {@link #adopt}. */
        NEEDS_THREAD,
        NOTHING_TO_DO
    }

    OutsideThreads(
            ConversationLocks locks,
            Decisions decisions,
            ConversationRows conversations,
            MessageRows messages,
            PostRows posts,
            EarlyArrivals earlyArrivals,
            ChannelQueues queues,
            ChannelNotices channelNotices,
            TeamDirectory directory,
            Clock clock,
            MessageFiles files,
            InputWaits waits,
            Sql sql) {
        this.waits = waits;
        this.files = files;
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.messages = messages;
        this.posts = posts;
        this.earlyArrivals = earlyArrivals;
        this.queues = queues;
        this.channelNotices = channelNotices;
        this.directory = directory;
        this.clock = clock;
        this.sql = sql;
    }

    public Receipt receive(IncomingMessage incoming) {
        return receive(incoming, false);
    }

    /** @param awaitsDetails the channel's name and purpose are being fetched, so turns wait for {@link #detailsCame} */
    public Receipt receive(IncomingMessage incoming, boolean awaitsDetails) {
        return sql.inTransaction(() -> {
            Channel channel = directory.current().channel(incoming.channel()).orElse(null);
            if (channel == null) {
                return Receipt.NOTHING_TO_DO;
            }
            ConversationRow known =
                    conversations.lock(channel.id(), incoming.thread()).orElse(null);
            Early early = earlyArrivals.in(channel.id(), incoming.thread());
            IncomingMessage message = early.current(incoming).orElse(null);
            if (message == null || messages.placeOf(message.key()).isPresent()) {
                return Receipt.NOTHING_TO_DO;
            }
            if (known != null) {
                LockedConversation conversation = locks.hold(known);
                if (awaitsDetails) {
                    waits.awaitDetails(conversation);
                }
                return hear(conversation, message, early);
            }
            if (message.startsThread()) {
                return start(message, early, awaitsDetails);
            }
            early.keep(message);
            return callsOnTeam(channel, message) ? Receipt.NEEDS_THREAD : Receipt.NOTHING_TO_DO;
        });
    }

    /** In a thread with no conversation. Its root is stored if it is an alert that joined another. */
    private boolean callsOnTeam(Channel channel, IncomingMessage reply) {
        Roster roster = channel.roster();
        return reply.fromPerson()
                && (roster.addresses(reply.text(), reply.mentionsBot())
                        || (roster.admits(reply.author(), reply.text(), reply.mentionsBot())
                                && messages.placeOf(MessageRows.outsideKey(channel.id(), reply.thread()))
                                        .isPresent()));
    }

    /** A message that opens nothing is not kept, unless its thread is where the channel hears that it has no facilitator. */
    private Receipt start(IncomingMessage root, Early early, boolean awaitsDetails) {
        Optional<ConversationRow> sameAlert = Optional.ofNullable(root.alert()).flatMap(conversations::lockOpenAlert);
        if (sameAlert.isPresent() && early.messages().stream().noneMatch(IncomingMessage::fromPerson)) {
            return hear(locks.hold(sameAlert.get()), root, early);
        }
        LockedConversation conversation = locks.hold(new ConversationRow(root, clock.instant()));
        Decision decision = conversation.decide(heard(conversation, root));
        boolean asks = decision.effects().stream().anyMatch(Effect.AskForFacilitator.class::isInstance);
        if (!decision.state().isOpen() && (!asks || channelNotices.wasAskedForFacilitator(root.channel()))) {
            return Receipt.NOTHING_TO_DO;
        }
        if (awaitsDetails) {
            waits.awaitDetails(conversation);
        }
        conversations.add(conversation.row);
        store(conversation, decision, root, early);
        early.messages().stream()
                .filter(reply -> !reply.startsThread())
                .forEach(reply -> hear(conversation, reply, early));
        return conversation.state().isOpen() ? Receipt.HEARD : Receipt.NOTHING_TO_DO;
    }

    /** Hands over messages that were fetched for a thread which is about to be {@link #adopt adopted}. */
    public void recall(ChannelId channel, String thread, List<IncomingMessage> earlier) {
        sql.runInTransaction(() -> {
            if (conversations.lock(channel, thread).isEmpty()) {
                earlier.forEach(earlyArrivals.in(channel, thread)::keep);
            }
        });
    }

    /** Gives the thread a conversation. Its messages before the id {@code from} are history, and wake nobody. */
    public void adopt(ChannelId channel, String thread, String from) {
        sql.runInTransaction(() -> {
            ConversationRow known = conversations.lock(channel, thread).orElse(null);
            Early early = earlyArrivals.in(channel, thread);
            // The message that called on the team may have been deleted since.
            if (early.messages().stream()
                    .allMatch(message -> known == null && message.id().compareTo(from) < 0)) {
                return;
            }
            LockedConversation conversation =
                    locks.hold(known != null ? known : new ConversationRow(channel, thread, clock.instant()));
            if (known == null) {
                conversations.add(conversation.row);
            }
            for (IncomingMessage message : early.messages()) {
                Optional<RowKey> stored = messages.placeOf(message.key());
                if (stored.isEmpty() || known == null) {
                    Event event = message.id().compareTo(from) < 0
                            ? new Event.Recalled(message.author(), message.text())
                            : heard(conversation, message);
                    storeAs(
                            stored.isEmpty() ? message.key() : MessageRows.keyOfCopy(message.key(), conversation.id()),
                            conversation,
                            conversation.decide(event),
                            message);
                }
                early.forget(message.id());
            }
        });
    }

    /**
     * For what was said and answered after the backup that the database was restored from. It is stored as history, and
     * what the conversation was doing at the time of the backup is not done again, unless someone has written since.
     *
     * @param lastPost the id of Plenum's last post in that time
     */
    public void recover(ChannelId channel, String thread, List<IncomingMessage> forgotten, String lastPost) {
        sql.runInTransaction(() -> {
            ConversationRow known = conversations.lock(channel, thread).orElse(null);
            Early early = earlyArrivals.in(channel, thread);
            List<IncomingMessage> missing = forgotten.stream()
                    .flatMap(message -> early.current(message).stream())
                    .filter(message -> messages.placeOf(message.key()).isEmpty())
                    .toList();
            if (known == null && missing.isEmpty()) {
                return;
            }
            LockedConversation conversation =
                    locks.hold(known != null ? known : new ConversationRow(channel, thread, clock.instant()));
            if (known == null) {
                conversations.add(conversation.row);
            } else if (!messages.personWroteAfter(conversation.id(), MessageRows.outsideKey(channel, lastPost))) {
                decisions.apply(conversation, new Event.Overtaken());
                posts.discardAll(conversation.id());
            }
            for (IncomingMessage message : missing) {
                store(
                        conversation,
                        conversation.decide(new Event.Recalled(message.author(), message.text())),
                        message,
                        early);
            }
        });
    }

    /** The ids of the thread's messages that are stored and not deleted. */
    public List<String> storedIn(ChannelId channel, String thread) {
        return conversations.idOf(channel, thread).map(messages::outsideIds).orElse(List.of());
    }

    /** All that was missed in the thread has been told, so its turns need wait no longer. */
    public void caughtUp(ChannelId channel, String thread) {
        sql.runInTransaction(() -> conversations.lock(channel, thread).ifPresent(ConversationRow::wasReadBack));
    }

    /** The channel's name and purpose are known, or cannot be had. */
    public void detailsCame(ChannelId channel, String thread) {
        sql.runInTransaction(
                () -> conversations.lock(channel, thread).map(locks::hold).ifPresent(waits::detailsCame));
    }

    /** For a channel that Plenum can no longer hear or post in. */
    public void closeAll(ChannelId channel) {
        for (UUID id : conversations.unfinishedAt(channel)) {
            locks.run(id, this::lose);
        }
    }

    /** The threads of the channel's open conversations. */
    public List<String> openIn(ChannelId channel) {
        return conversations.openThreadsIn(channel);
    }

    public void dropOldEarlyArrivals() {
        earlyArrivals.dropOld();
    }

    void lose(LockedConversation conversation) {
        decisions.apply(conversation, new Event.ThreadLost());
        posts.discardAll(conversation.id());
    }

    Receipt hear(LockedConversation conversation, IncomingMessage message, Early early) {
        store(conversation, conversation.decide(heard(conversation, message)), message, early);
        return conversation.state().isOpen() ? Receipt.HEARD : Receipt.NOTHING_TO_DO;
    }

    private void store(LockedConversation conversation, Decision decision, IncomingMessage message, Early early) {
        storeAs(message.key(), conversation, decision, message);
        early.forget(message.id());
    }

    private void storeAs(String key, LockedConversation conversation, Decision decision, IncomingMessage message) {
        decisions.store(conversation, decision, new Origin(key, message.version()));
        conversation.lastStoredBy(message.author()).ifPresent(seq -> files.expect(conversation, seq, message.files()));
    }

    private Event heard(LockedConversation conversation, IncomingMessage message) {
        boolean full = !conversation.state().isOpen() && queues.isFull(conversation.channel);
        return new Event.Heard(
                message.author(), message.text(), message.mentionsBot() || conversation.row.isDirect(), full);
    }
}
