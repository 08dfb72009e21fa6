package dev.plenum.engine.intake;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.intake.EarlyArrivals.Early;
import dev.plenum.engine.outbox.Outbox;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.StaleDays;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.settings.Setting;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The way in for what people write in their own chats with the app. Edits and deletions go to {@link OutsideThreads}.
 * Each call has committed when it returns.
 */
@Singleton
public class DirectChats {
    private final ConversationLocks locks;
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final EarlyArrivals earlyArrivals;
    private final OutsideThreads threads;
    private final Outbox outbox;
    private final StaleDays staleDays;
    private final Sql sql;
    private final Clock clock;

    public enum Result {
        HEARD,
        /** Its person has their limit of conversations running. It is not heard later either. */
        OVER_LIMIT,
        NOTHING_TO_DO
    }

    DirectChats(
            ConversationLocks locks,
            ConversationRows conversations,
            MessageRows messages,
            EarlyArrivals earlyArrivals,
            OutsideThreads threads,
            Outbox outbox,
            StaleDays staleDays,
            Sql sql,
            Clock clock) {
        this.locks = locks;
        this.conversations = conversations;
        this.messages = messages;
        this.earlyArrivals = earlyArrivals;
        this.threads = threads;
        this.outbox = outbox;
        this.staleDays = staleDays;
        this.sql = sql;
        this.clock = clock;
    }

    /**
     * The conversation moves to the message's thread, so that the answer appears where the person is looking.
     *
     * @param channel the one that answers direct messages
     */
    public Result receive(IncomingMessage incoming, Instant writtenAt, Channel channel) {
        return sql.inTransaction(() -> {
            ChannelId chat = incoming.channel();
            // Taken before the thread's lock, so that two messages at once make one conversation.
            sql.queue("select pg_advisory_xact_lock(hashtext(?), 0)", chat);
            Optional<ConversationRow> known = conversations.lock(chat, incoming.thread());
            Early early = earlyArrivals.in(chat, incoming.thread());
            IncomingMessage message = early.current(incoming).orElse(null);
            if (message == null
                    || messages.placeOf(message.key()).isPresent()
                    || known.filter(row -> !row.isDirect()).isPresent()) {
                return Result.NOTHING_TO_DO;
            }
            Optional<ConversationRow> earlier =
                    known.isEmpty() && message.startsThread() ? recent(chat, writtenAt, channel) : known;
            if (earlier.filter(row -> row.state().isOpen()).isEmpty() && isAtLimit(chat, channel)) {
                early.keepDeletion(message.id());
                return Result.OVER_LIMIT;
            }
            ConversationRow row = earlier.orElseGet(
                    () -> add(channel, chat, message.thread(), message.author().id()));
            if (!row.channel().equals(channel.id())) {
                row.passTo(channel.id());
                staleDays.mark(row.id());
            }
            row.livesIn(message.thread());
            sql.queue("insert into direct_message values (?, ?, ?, ?)", chat, message.thread(), message.id(), row.id());
            sql.queue("delete from direct_notice where chat = ?", chat);
            LockedConversation conversation = locks.hold(row);
            // Work that is under way shows in the new thread from now on.
            outbox.show(conversation, null);
            return threads.hear(conversation, message, early) == OutsideThreads.Receipt.HEARD
                    ? Result.HEARD
                    : Result.NOTHING_TO_DO;
        });
    }

    /** Gives the thread a conversation if it has none, for {@link OutsideThreads#recover} to fill. False if it cannot. */
    public boolean prepare(ChannelId chat, String thread, List<IncomingMessage> forgotten, Team team) {
        return sql.inTransaction(() -> conversations
                .lock(chat, thread)
                .or(() -> team.forDirectMessages()
                        .flatMap(channel -> forgotten.stream()
                                .filter(IncomingMessage::fromPerson)
                                .findFirst()
                                .map(message -> add(
                                        channel, chat, thread, message.author().id()))))
                .isPresent());
    }

    /** The ids of what the person wrote in that thread alone. */
    public List<String> storedIn(ChannelId chat, String thread) {
        return sql.list("select id from direct_message where chat = ? and thread = ?", String.class, chat, thread);
    }

    /** Those with an open conversation first, and then by their latest. */
    public List<ChannelId> latest(int most) {
        return sql.list("""
                select chat from conversation where chat is not null
                group by chat order by max(coalesce(closed_at, 'infinity')) desc limit ?""", ChannelId.class, most);
    }

    /** Records why nobody answers in the chat, and says whether that is news there. */
    public boolean tell(ChannelId chat, String reason) {
        return sql.change("""
                insert into direct_notice values (?, ?)
                on conflict (chat) do update set reason = excluded.reason where direct_notice.reason <> excluded.reason""", chat, reason) == 1;
    }

    /** The notice did not arrive, so the next message gets it. */
    public void untell(ChannelId chat) {
        sql.change("delete from direct_notice where chat = ?", chat);
    }

    private ConversationRow add(Channel channel, ChannelId chat, String thread, String person) {
        ConversationRow row = ConversationRow.direct(channel.id(), chat, thread, person, clock.instant());
        conversations.add(row);
        return row;
    }

    /** The conversation in which the person last wrote, if anyone has spoken there lately. */
    private Optional<ConversationRow> recent(ChannelId chat, Instant writtenAt, Channel channel) {
        Duration within = channel.settings().duration(Setting.DIRECT_FOLLOW_UP);
        if (within.isZero()) {
            return Optional.empty();
        }
        return sql.first("""
                select conversation_id
                from (select conversation_id from direct_message where chat = ? order by id collate "C" desc limit 1) latest
                where exists (select from message m where m.conversation_id = latest.conversation_id and m.created_at > ?)""", UUID.class, chat, writtenAt.minus(within)).flatMap(conversations::lockIfThere);
    }

    /** As in a channel, one that only waits for a person does not count. */
    private boolean isAtLimit(ChannelId chat, Channel channel) {
        return sql.finds(
                "select from conversation where chat = ? and closed_at is null and not only_waits offset ? limit 1",
                chat,
                channel.settings().count(Setting.MAX_OPEN_DIRECT_CONVERSATIONS) - 1);
    }
}
