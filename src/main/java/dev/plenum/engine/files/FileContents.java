package dev.plenum.engine.files;

import dev.plenum.core.Attachment;
import dev.plenum.knowledge.Passage;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.TurnFiles;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** The bytes of files and what was read from them, stored once by digest. It checks no rights. */
@Singleton
public class FileContents {
    private static final int PART = 1 << 20;
    private static final String OF_FILE =
            " where digest = (select digest from attachment where conversation_id = ? and id = ?)";

    private final Sql sql;

    FileContents(Sql sql) {
        this.sql = sql;
    }

    /** The database drops the bytes when their last attachment goes, so the caller must link one in this transaction. */
    void keep(ReadFile read) {
        sql.queue("select pg_advisory_xact_lock(hashtextextended(?, 0))", read.digest());
        if (sql.finds("select from file_content where digest = ?", read.digest())) {
            return;
        }
        sql.queue(
                "insert into file_content values (?, ?, ?, ?)", read.digest(), read.bytes(), read.title(), read.text());
        sql.change(
                """
            insert into file_passage select ?, number, heading, page::int, text
            from unnest(?::text[], ?::text[], ?::text[]) with ordinality as given (heading, page, text, number)""",
                read.digest(),
                read.passages().stream().map(Passage::heading).toList(),
                read.passages().stream().map(Passage::page).toList(),
                read.passages().stream().map(Passage::text).toList());
    }

    public boolean has(UUID conversation, Attachment file) {
        return sql.finds("select from file_content" + OF_FILE, conversation, file.id());
    }

    /** A part at a time, so that a slow reader holds neither a connection nor the whole file. */
    public void copy(UUID conversation, Attachment file, OutputStream out) throws IOException {
        for (int from = 0; from < file.size(); from += PART) {
            out.write(sql.first(
                            "select substring(bytes from ? for ?) from file_content" + OF_FILE,
                            byte[].class,
                            from + 1,
                            PART,
                            conversation,
                            file.id())
                    .orElseThrow(() -> new IOException("The file was deleted while it was being sent.")));
        }
    }

    public TurnFiles of(UUID conversation) {
        return new TurnFiles() {
            @Override
            public Optional<byte[]> bytes(Attachment file) {
                return sql.first("select bytes from file_content" + OF_FILE, byte[].class, conversation, file.id());
            }

            @Override
            public Optional<String> text(Attachment file) {
                return sql.first(
                        "select text from file_content" + OF_FILE + " and text is not null",
                        String.class,
                        conversation,
                        file.id());
            }

            @Override
            public List<Passage> passages(Attachment file) {
                return sql.list(
                        "select number, title, heading, page, p.text from file_passage p join file_content using (digest)"
                                + OF_FILE + " order by number",
                        row -> new Passage(
                                row.getInt("number"),
                                file.name(),
                                Objects.requireNonNullElse(row.getString("title"), file.name()),
                                row.getString("heading"),
                                row.getInt("page"),
                                row.getString("text")),
                        conversation,
                        file.id());
            }
        };
    }
}
