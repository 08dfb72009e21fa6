package dev.plenum.engine.files;

import dev.plenum.core.Attachment;
import dev.plenum.core.Json;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** The way in for the files of outside messages. Each call has committed when it returns, and is safe to repeat. */
@Singleton
public class Attachments {
    private final ConversationLocks locks;
    private final ConversationRows conversations;
    private final MessageFiles files;
    private final FileReading reading;
    private final FileContents contents;
    private final FileLimits limits;
    private final Sql sql;

    Attachments(
            ConversationLocks locks,
            ConversationRows conversations,
            MessageFiles files,
            FileReading reading,
            FileContents contents,
            FileLimits limits,
            Sql sql) {
        this.locks = locks;
        this.conversations = conversations;
        this.files = files;
        this.reading = reading;
        this.contents = contents;
        this.limits = limits;
        this.sql = sql;
    }

    public Optional<AwaitedFile> awaited(UUID attachment) {
        return sql
                .list(
                        "select description, outside_id, conversation_id, seq from attachment where id = ? and awaited",
                        Attachments::awaitedFile,
                        attachment)
                .stream()
                .findFirst();
    }

    /**
     * Reads the file, which may take a while.
     *
     * @param bytes of a file over the size limit, one more than that is enough
     */
    public void arrived(AwaitedFile file, byte[] bytes) {
        Optional<String> tooLarge = limits.ofSize(bytes.length);
        if (tooLarge.isPresent()) {
            failed(file, tooLarge.get());
            return;
        }
        reading.read(
                file.attachment(),
                bytes,
                read -> whileAwaited(file, conversation -> {
                    contents.keep(read);
                    files.settle(conversation, file.seq(), read.file(), read.digest());
                }));
    }

    /** @param cause whole sentences, for the person and for the team */
    public void failed(AwaitedFile file, String cause) {
        whileAwaited(
                file,
                conversation ->
                        files.settle(conversation, file.seq(), file.attachment().unusable(cause), null));
    }

    /** Takes a file that was deleted outside from every message that has it. */
    public void deleted(String outsideId) {
        for (MessageFiles.Link link : files.linksTo(outsideId)) {
            ifThere(link.conversationId(), conversation -> {
                if (files.linksTo(outsideId).contains(link)) {
                    files.remove(conversation, link);
                }
            });
        }
    }

    private boolean whileAwaited(AwaitedFile file, Consumer<LockedConversation> work) {
        return ifThere(file.conversation(), conversation -> {
            if (sql.finds(
                    "select from attachment where id = ? and awaited",
                    file.attachment().id())) {
                work.accept(conversation);
            }
        });
    }

    private boolean ifThere(UUID conversation, Consumer<LockedConversation> work) {
        return sql.inTransaction(() -> {
            Optional<LockedConversation> held =
                    conversations.lockIfThere(conversation).map(locks::hold);
            held.ifPresent(work);
            return held.isPresent();
        });
    }

    private static AwaitedFile awaitedFile(ResultSet row) throws SQLException {
        return new AwaitedFile(
                Json.read(row.getString("description"), Attachment.class),
                row.getString("outside_id"),
                row.getObject("conversation_id", UUID.class),
                row.getInt("seq"));
    }
}
