package dev.plenum.engine.files;

import dev.plenum.core.Attachment;
import dev.plenum.core.Json;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.UUID;

/** Keeps files until their uploader sends them with a message. It checks no rights. */
@Singleton
public class Uploads {
    private static final int MOST_UNSENT = 50;

    /** Uploads that are to go with a message. */
    public record Chosen(String uploader, List<UUID> ids) {
        public static final Chosen NONE = new Chosen("", List.of());
    }

    private final FileReading reading;
    private final FileContents contents;
    private final Sql sql;
    private final Clock clock;

    Uploads(FileReading reading, FileContents contents, Sql sql, Clock clock) {
        this.reading = reading;
        this.contents = contents;
        this.sql = sql;
        this.clock = clock;
    }

    /** One more than an uploader may have unsent takes the place of their oldest. */
    public Attachment add(String uploader, String name, byte[] bytes) {

        return reading.read(
                Attachment.awaited(name, "", bytes.length),
                bytes,
                read -> sql.inTransaction(() -> {
                    contents.keep(read);
                    sql.change(
                            "insert into attachment (id, uploader, awaited, digest, description, created_at) values (?, ?, false, ?, ?, ?)",
                            read.file().id(),
                            uploader,
                            read.digest(),
                            Json.write(read.file()),
                            clock.instant());
                    sql.queue("""
        delete from attachment where conversation_id is null and id in (
            select id from attachment where conversation_id is null and uploader = ? and id <> ?
            order by created_at desc offset ?)""", uploader, read.file().id(), MOST_UNSENT - 1);
                    return read.file();
                }));
    }
}
