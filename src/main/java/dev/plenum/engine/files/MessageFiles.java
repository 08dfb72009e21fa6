package dev.plenum.engine.files;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.Json;
import dev.plenum.core.Refusal;
import dev.plenum.core.Storable;
import dev.plenum.core.Wording;
import dev.plenum.engine.InputWaits;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.Notices;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.memory.AgentMemories;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.RowKey;
import dev.plenum.engine.store.Steps;
import dev.plenum.platform.sql.Sql;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the files of a message in the caller's transaction, and tells its author of those that cannot be used. */
@Singleton
public class MessageFiles {
    private static final String LINKS = "select id, conversation_id, seq, outside_id from attachment where ";

    record Link(UUID id, UUID conversationId, int seq, String outsideId) {}

    private final MessageRows messages;
    private final FileLimits limits;
    private final InputWaits waits;
    private final Notices notices;
    private final Steps steps;
    private final AgentMemories memories;
    private final Sql sql;
    private final Event<FileWanted> wanted;

    MessageFiles(
            MessageRows messages,
            FileLimits limits,
            InputWaits waits,
            Notices notices,
            Steps steps,
            AgentMemories memories,
            Sql sql,
            Event<FileWanted> wanted) {
        this.messages = messages;
        this.limits = limits;
        this.waits = waits;
        this.notices = notices;
        this.steps = steps;
        this.memories = memories;
        this.sql = sql;
        this.wanted = wanted;
    }

    /** For a message that this transaction has stored. */
    public void expect(LockedConversation conversation, int seq, List<IncomingMessage.File> files) {
        if (!files.isEmpty()) {
            messages.attach(conversation.id(), seq, link(conversation, seq, files, 0));
            goOnIfComplete(conversation, seq);
        }
    }

    /** Gives the message the files that an edit has left it with. */
    public void follow(LockedConversation conversation, int seq, List<IncomingMessage.File> files) {
        List<Link> links = sql.list(LINKS + "conversation_id = ? and seq = ?", Link.class, conversation.id(), seq);
        links.stream()
                .filter(link ->
                        files.stream().noneMatch(file -> file.outsideId().equals(link.outsideId())))
                .forEach(link -> remove(conversation, link));
        List<IncomingMessage.File> added = files.stream()
                .filter(file ->
                        links.stream().noneMatch(link -> link.outsideId().equals(file.outsideId())))
                .toList();
        if (!added.isEmpty()) {
            messages.reattach(
                    conversation.row,
                    seq,
                    kept -> Stream.concat(kept.stream(), link(conversation, seq, added, kept.size()).stream())
                            .toList());
            goOnIfComplete(conversation, seq);
        }
    }

    /** Gives uploads to a message that this transaction has stored. Each goes with one message only. */
    public void claim(LockedConversation conversation, int seq, Uploads.Chosen uploads) {
        if (uploads.ids().isEmpty()) {
            return;
        }
        List<Attachment> all = new ArrayList<>(messages.attachments(conversation.id()));
        int before = all.size();
        limits.ofCount(uploads.ids().size(), before + uploads.ids().size()).ifPresent(cause -> {
            throw Refusal.invalid(cause);
        });
        for (UUID id : uploads.ids()) {
            String description = sql.first(
                            "update attachment set conversation_id = ?, seq = ?, uploader = null where id = ? and uploader = ? returning description",
                            String.class,
                            conversation.id(),
                            seq,
                            id,
                            uploads.uploader())
                    .orElseThrow(() -> Refusal.invalid("You have no upload " + id
                            + ". Each goes with one message, and is kept for an hour. Upload the file again."));
            all.add(Json.read(description, Attachment.class).namedApartFrom(all));
        }
        messages.attach(conversation.id(), seq, all.subList(before, all.size()));
        tellOfFaults(conversation, seq);
    }

    /** @param digest null if its bytes are not kept */
    void settle(LockedConversation conversation, int seq, Attachment file, @Nullable String digest) {
        sql.queue("update attachment set awaited = false, digest = ? where id = ?", digest, file.id());
        Attachment named = file.namedApartFrom(messages.attachments(conversation.id()).stream()
                .filter(other -> !other.id().equals(file.id()))
                .toList());
        messages.reattach(
                conversation.row,
                seq,
                files -> files.stream()
                        .map(other -> other.id().equals(file.id()) ? named : other)
                        .toList());
        if (wasSeen(conversation, seq)) {
            memories.forgetSummaries(new RowKey(conversation.id(), seq));
            if (file.status() == Attachment.Status.USABLE) {
                tell(conversation, seq, Wording.of("file.late", named.quotedName()));
            }
        }
        goOnIfComplete(conversation, seq);
    }

    List<Link> linksTo(String outsideId) {
        return sql.list(LINKS + "outside_id = ?", Link.class, outsideId);
    }

    /** What turns and summaries took from it goes too, as with a deleted message. */
    void remove(LockedConversation conversation, Link link) {
        boolean wasAwaited = sql.first(
                        "delete from attachment where id = ? returning awaited", Boolean.class, link.id())
                .orElseThrow();
        messages.reattach(
                conversation.row,
                link.seq(),
                files -> files.stream()
                        .filter(file -> !file.id().equals(link.id()))
                        .toList());
        messages.forgetCopies(conversation.id(), link.seq());
        memories.forgetSummaries(new RowKey(conversation.id(), link.seq()));
        steps.forget(conversation, link.seq());
        if (wasAwaited) {
            goOnIfComplete(conversation, link.seq());
        }
    }

    private List<Attachment> link(
            LockedConversation conversation, int seq, List<IncomingMessage.File> files, int inMessage) {
        List<Attachment> all = new ArrayList<>(messages.attachments(conversation.id()));
        int before = all.size();
        for (IncomingMessage.File given : files) {
            Attachment file = Attachment.awaited(given.name(), Storable.text(given.mediaType()), given.size())
                    .namedApartFrom(all);
            Optional<String> refused = limits.ofCount(inMessage + all.size() - before + 1, all.size() + 1)
                    .or(() -> limits.ofSize(given.size()));
            all.add(refused.map(file::unusable).orElse(file));
            sql.queue(
                    "insert into attachment (id, conversation_id, seq, outside_id, awaited, description, created_at) values (?, ?, ?, ?, ?, ?, ?)",
                    file.id(),
                    conversation.id(),
                    seq,
                    given.outsideId(),
                    refused.isEmpty(),
                    Json.write(file),
                    conversation.now);
            if (refused.isEmpty()) {
                waits.awaitFiles(conversation);
                wanted.fire(new FileWanted(conversation.channel.id(), file.id()));
            }
        }
        return all.subList(before, all.size());
    }

    private void goOnIfComplete(LockedConversation conversation, int seq) {
        if (!sql.finds(
                "select from attachment where conversation_id = ? and seq = ? and awaited", conversation.id(), seq)) {
            tellOfFaults(conversation, seq);
        }
        goOnUnlessAwaiting(conversation);
    }

    public void goOnUnlessAwaiting(LockedConversation conversation) {
        if (!sql.finds("select from attachment where conversation_id = ? and awaited", conversation.id())) {
            waits.filesCame(conversation);
        }
    }

    /** People who talk among themselves in a closed thread hear nothing. */
    private void tellOfFaults(LockedConversation conversation, int seq) {
        String faults = messages.one(conversation.id(), seq).orElseThrow().attachments().stream()
                .filter(file -> !file.cause().isEmpty())
                .map(file -> Wording.of(
                        file.status() == Attachment.Status.USABLE ? "file.partly" : "file.unusable",
                        file.quotedName(),
                        file.cause()))
                .collect(Collectors.joining("\n\n"));
        if (!faults.isEmpty() && (conversation.state().isOpen() || wasSeen(conversation, seq))) {
            tell(conversation, seq, faults);
        }
    }

    private void tell(LockedConversation conversation, int seq, String text) {
        if (messages.one(conversation.id(), seq).orElseThrow().author().kind() == Author.Kind.PERSON) {
            notices.announce(conversation, conversation.state().lastSeq(), text);
        }
    }

    private boolean wasSeen(LockedConversation conversation, int seq) {
        return sql.finds(
                "select from turn where conversation_id = ? and seen_up_to >= ? limit 1", conversation.id(), seq);
    }
}
