package dev.plenum.engine.intake;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.files.MessageFiles;
import dev.plenum.engine.intake.EarlyArrivals.Early;
import dev.plenum.engine.memory.AgentMemories;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.RowKey;
import dev.plenum.engine.store.Steps;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Event;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Follows edits and deletions in outside threads, in whatever order they come. Each call has committed when it returns. */
@Singleton
public class OutsideEdits {
    private final OutsideThreads threads;
    private final ConversationLocks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final MessageFiles files;
    private final EarlyArrivals earlyArrivals;
    private final AgentMemories agentMemories;
    private final Steps steps;
    private final Sql sql;

    OutsideEdits(
            OutsideThreads threads,
            ConversationLocks locks,
            Decisions decisions,
            ConversationRows conversations,
            MessageRows messages,
            MessageFiles files,
            EarlyArrivals earlyArrivals,
            AgentMemories agentMemories,
            Steps steps,
            Sql sql) {
        this.threads = threads;
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.messages = messages;
        this.files = files;
        this.earlyArrivals = earlyArrivals;
        this.agentMemories = agentMemories;
        this.steps = steps;
        this.sql = sql;
    }

    /** Later prompts get the new text. It wakes nobody and moves no timer. */
    public void edit(IncomingMessage edited) {
        sql.runInTransaction(() -> {
            boolean known =
                    conversations.lock(edited.channel(), edited.thread()).isPresent();
            List<RowKey> places = messages.placesOf(edited.key());
            if (!known || places.isEmpty()) {
                earlyArrivals.in(edited.channel(), edited.thread()).keepEdit(edited);
            }
            for (RowKey place : places) {
                LockedConversation conversation = holderOf(place);
                if (messages.edit(conversation.row, place.number(), edited)) {
                    files.follow(conversation, place.number(), edited.files());
                }
                agentMemories.forgetSummaries(place);
            }
        });
    }

    /** Erases a message from the transcript and the traces. Without its root a conversation has nowhere to go on. */
    public void delete(ChannelId channel, String thread, String id) {
        sql.runInTransaction(() -> {
            Optional<UUID> known = conversations.lock(channel, thread).map(ConversationRow::id);
            Early early = earlyArrivals.in(channel, thread);
            String key = MessageRows.outsideKey(channel, id);
            List<RowKey> places = Stream.of(key, key + IncomingMessage.REPEAT)
                    .flatMap(one -> messages.placesOf(one).stream())
                    .toList();
            // A person may have called the team back since the first time.
            boolean isNews = places.isEmpty()
                    ? !early.isDeleted(id)
                    : places.stream()
                            .anyMatch(place -> messages.one(place.conversationId(), place.number())
                                    .isPresent());
            // Also for a stored one: an alert that joined another conversation may be fetched again with its thread.
            early.keepDeletion(id);
            for (RowKey place : places) {
                LockedConversation conversation = holderOf(place);
                messages.erase(conversation.row, place.number());
                files.goOnUnlessAwaiting(conversation);
                agentMemories.forgetSummaries(place);
                steps.forget(conversation, place.number());
                decisions.apply(conversation, new Event.Deleted(place.number()));
            }
            if (isNews && id.equals(thread)) {
                // Read again, since the deletion may have changed it.
                known.map(held -> locks.hold(conversations.lock(held)))
                        .filter(conversation -> thread.equals(conversation.row.thread()))
                        .ifPresent(threads::lose);
            }
        });
    }

    private LockedConversation holderOf(RowKey place) {
        return locks.hold(conversations.lock(place.conversationId()));
    }
}
