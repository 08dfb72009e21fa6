package dev.plenum.engine.intake;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.core.Nearest;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.files.MessageFiles;
import dev.plenum.engine.files.Uploads;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.Steps;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Event;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way in for people who address a conversation itself. Each call has committed when it returns. It checks no rights. */
@Singleton
public class Conversations {

    private final MessageFiles files;
    private final ConversationLocks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final EarlyArrivals earlyArrivals;
    private final Steps steps;
    private final ChannelQueues queues;
    private final TeamDirectory directory;
    private final Clock clock;
    private final Sql sql;

    Conversations(
            ConversationLocks locks,
            Decisions decisions,
            ConversationRows conversations,
            MessageRows messages,
            EarlyArrivals earlyArrivals,
            ChannelQueues queues,
            TeamDirectory directory,
            Clock clock,
            Steps steps,
            MessageFiles files,
            Sql sql) {
        this.steps = steps;
        this.files = files;
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.messages = messages;
        this.earlyArrivals = earlyArrivals;
        this.queues = queues;
        this.directory = directory;
        this.clock = clock;
        this.sql = sql;
    }

    /** Asking Plenum directly counts as mentioning it, so this opens in any channel that has a facilitator. */
    public UUID open(ChannelId channel, Author author, String text) {
        return open(channel, author, text, null);
    }

    public UUID open(ChannelId channel, Author author, String text, @Nullable Mode mode) {
        return open(channel, author, text, mode, Uploads.Chosen.NONE);
    }

    /** @param mode null for the channel's */
    public UUID open(ChannelId channel, Author author, String text, @Nullable Mode mode, Uploads.Chosen uploads) {
        return sql.inTransaction(() -> {
            Team team = directory.current();
            if (team.channel(channel).isEmpty()) {
                throw Refusal.notFound("There is no channel " + channel + "."
                        + Nearest.to(channel.value(), team.channels().keySet())
                                .map(nearest -> " The nearest is " + nearest + ".")
                                .orElse(""));
            }
            LockedConversation conversation = locks.hold(new ConversationRow(channel, null, clock.instant()));
            // A deliberation costs many calls, so it queues wherever it was asked for.
            boolean full = Objects.requireNonNullElse(mode, conversation.channel.mode()) == Mode.DELIBERATION
                    && queues.isFull(conversation.channel);
            Decision decision = conversation.decide(new Event.Heard(author, text, true, full), mode);
            if (!decision.state().isOpen()) {
                throw Refusal.invalid(Wording.of("notice.no-facilitator"));
            }
            conversations.add(conversation.row);
            decisions.store(conversation, decision, null);
            files.claim(conversation, conversation.lastStoredBy(author).orElseThrow(), uploads);
            return conversation.id();
        });
    }

    /** This too counts as mentioning Plenum, so it reopens a cancelled conversation, or one in a mention-only channel. */
    public Message write(UUID id, Author author, String text) {
        return write(id, author, text, Uploads.Chosen.NONE);
    }

    public Message write(UUID id, Author author, String text, Uploads.Chosen uploads) {
        return locks.call(id, conversation -> {
            if (conversation.channel.removed()) {
                throw Refusal.conflict("This conversation's channel was removed, so it can only be read.");
            }

            decisions.apply(conversation, new Event.Heard(author, text, true));
            int seq = conversation.lastStoredBy(author).orElseThrow();
            files.claim(conversation, seq, uploads);
            return messages.one(id, seq).orElseThrow();
        });
    }

    public void conclude(UUID id) {
        locks.run(id, conversation -> decisions.apply(conversation, new Event.ConcludeNow()));
    }

    /** Each hosted agent summarises the middle of the thread at its next turn, however short it is. */
    public void summarise(UUID id) {
        locks.run(
                id,
                conversation ->
                        conversation.row.wantSummary(conversation.state().lastSeq()));
    }

    public void cancel(UUID id) {
        locks.run(id, conversation -> decisions.apply(conversation, new Event.Cancel()));
    }

    public void cancelAllIn(ChannelId channel) {
        conversations.unfinishedIn(channel).forEach(this::cancel);
    }

    /**
     * Deletes a conversation with all that hangs on it.
     *
     * @param alongside gets its channel, in the transaction that deletes it
     */
    public void erase(UUID id, Consumer<ChannelId> alongside) {
        locks.run(id, conversation -> {
            decisions.giveUpPlace(conversation);
            earlyArrivals.keepDeletionsOf(id);
            steps.forgetQuotesOf(id);
            conversations.delete(conversation.row);
            alongside.accept(conversation.channel.id());
        });
    }
}
