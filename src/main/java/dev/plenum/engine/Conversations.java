package dev.plenum.engine;

import dev.plenum.conversation.Author;
import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.Decision;
import dev.plenum.conversation.Effect;
import dev.plenum.conversation.Event;
import dev.plenum.conversation.Message;
import dev.plenum.conversation.Nearest;
import dev.plenum.conversation.Refusal;
import dev.plenum.conversation.Storable;
import dev.plenum.conversation.Wording;
import dev.plenum.team.Directory;
import dev.plenum.team.Team;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The way in for every front end. Each call has committed when it returns. It checks no rights. */
@Singleton
public class Conversations {
    private static final Pattern BOT_MENTION = Pattern.compile("(?<!\\w)@plenum\\b", Pattern.CASE_INSENSITIVE);

    private final Locks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final PostRows posts;
    private final FacilitatorRequests facilitatorRequests;
    private final Directory directory;
    private final Clock clock;

    Conversations(
            Locks locks,
            Decisions decisions,
            ConversationRows conversations,
            MessageRows messages,
            PostRows posts,
            FacilitatorRequests facilitatorRequests,
            Directory directory,
            Clock clock) {
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.messages = messages;
        this.posts = posts;
        this.facilitatorRequests = facilitatorRequests;
        this.directory = directory;
        this.clock = clock;
    }

    /** Asking Plenum directly counts as mentioning it, so this opens in any channel that has a facilitator. */
    public UUID open(ChannelId channel, Author author, String text) {
        return QuarkusTransaction.requiringNew().call(() -> {
            Team team = directory.current();
            if (team.channel(channel).isEmpty()) {
                throw Refusal.notFound("There is no channel " + channel + "."
                        + Nearest.to(channel.value(), team.channels().keySet())
                                .map(nearest -> " The nearest is " + nearest + ".")
                                .orElse(""));
            }
            Locked conversation = locks.hold(new ConversationRow(channel, null, clock.instant()));
            Decision decision = conversation.decide(new Event.Heard(author, text, true));
            if (!decision.state().isOpen()) {
                throw Refusal.invalid(Wording.of("notice.no-facilitator"));
            }
            conversations.persist(conversation.row);
            decisions.store(conversation, decision, null);
            return conversation.id();
        });
    }

    public Message write(UUID id, Author author, String text) {
        return locks.call(id, conversation -> {
            int seq = conversation.state().lastSeq() + 1;
            decisions.apply(
                    conversation,
                    new Event.Heard(author, text, BOT_MENTION.matcher(text).find()));
            return messages.one(id, seq).orElseThrow();
        });
    }

    public void conclude(UUID id) {
        locks.run(id, conversation -> decisions.apply(conversation, new Event.ConcludeNow()));
    }

    public void cancel(UUID id) {
        locks.run(id, conversation -> decisions.apply(conversation, new Event.Cancel()));
    }

    /** Deletes a conversation with all that hangs on it. This alone joins the caller's transaction, if there is one. */
    public ChannelId erase(UUID id) {
        return QuarkusTransaction.joiningExisting().call(() -> {
            ConversationRow row = locks.hold(conversations.lock(id)).row;
            conversations.delete(row);
            return row.channel();
        });
    }

    /** Stores a message from an outside thread, once, if it belongs to a conversation or opens one. */
    public void receive(Incoming incoming) {
        QuarkusTransaction.requiringNew().run(() -> {
            if (directory.current().channel(incoming.channel()).isEmpty()) {
                return;
            }
            String key = MessageRows.outsideKey(incoming.channel(), incoming.id());
            Event heard = new Event.Heard(incoming.author(), incoming.text(), incoming.mentionsBot());
            ConversationRow known =
                    conversations.lock(incoming.channel(), incoming.thread()).orElse(null);
            if (known == null && incoming.isTopLevel()) {
                start(new ConversationRow(incoming.channel(), incoming.thread(), clock.instant()), heard, key);
            } else if (known != null && messages.placeOf(key).isEmpty()) {
                Locked conversation = locks.hold(known);
                decisions.store(conversation, conversation.decide(heard), key);
            }
        });
    }

    /** A message that opens nothing is not kept, unless its thread is where the channel hears that it has no facilitator. */
    private void start(ConversationRow row, Event heard, String key) {
        Locked conversation = locks.hold(row);
        Decision decision = conversation.decide(heard);
        boolean asks = decision.effects().stream().anyMatch(Effect.AskForFacilitator.class::isInstance);
        if (decision.state().isOpen() || (asks && !facilitatorRequests.wasMade(row.channel()))) {
            conversations.persist(row);
            decisions.store(conversation, decision, key);
        }
    }

    /** Later prompts get the new text. It wakes nobody and moves no timer. */
    public void edit(ChannelId channel, String id, String text) {
        change(channel, id, (conversation, place) -> messages.edit(conversation.row, place, Storable.text(text)));
    }

    /** Erases a message from the transcript and the traces. Without its root a conversation has nowhere to go on. */
    public void delete(ChannelId channel, String id) {
        change(channel, id, (conversation, place) -> {
            messages.erase(place);
            decisions.apply(conversation, new Event.Deleted(place.number()));
            if (id.equals(conversation.row.thread())) {
                decisions.apply(conversation, new Event.Cancel());
                posts.discardAll(conversation.id());
            }
        });
    }

    private void change(ChannelId channel, String id, BiConsumer<Locked, Place> change) {
        QuarkusTransaction.requiringNew()
                .run(() -> messages.placeOf(MessageRows.outsideKey(channel, id))
                        .ifPresent(
                                place -> change.accept(locks.hold(conversations.lock(place.conversationId())), place)));
    }

    public boolean knows(ChannelId channel, String thread) {
        return QuarkusTransaction.requiringNew().call(() -> conversations.exists(channel, thread));
    }
}
