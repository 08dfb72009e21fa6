package dev.plenum.history.search;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.core.Spend;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.Notice;
import dev.plenum.engine.store.RowKey;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Why;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads conversations, and gives no text of a direct one. It checks no rights. */
@Singleton
@Transactional
public class Transcripts {
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final Sql sql;
    private final ConversationSearch finder;
    private final Summaries summaries;
    private final Ledger ledger;
    private final TeamDirectory directory;

    Transcripts(
            ConversationRows conversations,
            MessageRows messages,
            Sql sql,
            ConversationSearch finder,
            Summaries summaries,
            Ledger ledger,
            TeamDirectory directory) {
        this.conversations = conversations;
        this.messages = messages;
        this.sql = sql;
        this.finder = finder;
        this.summaries = summaries;
        this.ledger = ledger;
        this.directory = directory;
    }

    public ConversationSummary summary(UUID id) {
        return summaries.of(List.of(conversations.get(id)), directory.current()).get(0);
    }

    /** @param reader null for every conversation */
    public List<ConversationSummary> list(
            @Nullable ReadScope reader, ConversationFilter filter, @Nullable UUID before, int limit) {
        List<ConversationRow> rows = conversations.newestFirst(finder.find(reader, filter, before, limit));
        return summaries.of(rows, directory.current());
    }

    /** What counts against its budget. */
    public Spend spentSinceOpening(UUID id) {
        return conversations.get(id).state().sinceOpening(ledger.ofConversation(id));
    }

    /** What the thread shows, so without the notes to the facilitator. */
    public List<Message> messages(UUID id) {
        return conversations.isDirect(id)
                ? List.of()
                : messages.all(id).stream().filter(message -> !message.isNote()).toList();
    }

    /** The messages that concluded it, oldest first. Of those from before the state kept them, its turns tell. */
    public List<Integer> answers(UUID id) {
        List<Integer> ofTurns = sql.list(
                "select reply_seq from turn where conversation_id = ? and why = ? and reply_seq > 0",
                Integer.class,
                id,
                Why.CONCLUSION);
        return Stream.concat(conversations.get(id).state().answers().stream(), ofTurns.stream())
                .distinct()
                .sorted()
                .toList();
    }

    public List<Notice> notices(UUID id) {
        return conversations.isDirect(id)
                ? List.of()
                : sql.list(
                        "select after_seq, text, created_at from notice where conversation_id = ? order by number",
                        Notice.class,
                        id);
    }

    /** Whether there is such a message, and an agent wrote it. */
    public boolean isAgents(RowKey message) {
        return messages.one(message.conversationId(), message.number())
                .filter(found -> found.author().kind() == Author.Kind.AGENT)
                .isPresent();
    }

    public boolean isDirect(UUID id) {
        return conversations.isDirect(id);
    }

    public Optional<UUID> idOf(ChannelId channel, String thread) {
        return conversations.idOf(channel, thread);
    }

    /** Leaves out those that have no outside thread. */
    public Map<UUID, String> threadsOf(List<UUID> ids) {
        Map<UUID, String> threads = new HashMap<>();
        for (ConversationRow row : conversations.newestFirst(ids)) {
            String thread = row.thread();
            if (thread != null) {
                threads.put(row.id(), thread);
            }
        }
        return threads;
    }
}
