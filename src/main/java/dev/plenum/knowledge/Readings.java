package dev.plenum.knowledge;

import dev.plenum.core.Storable;
import dev.plenum.knowledge.read.DocumentReader;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Document;
import dev.plenum.team.settings.Revision;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The readings of documents, in PostgreSQL. A reading stores its passages in batches where no search sees them, and
 * ends by taking the place of the last. Of two nodes that read one document, the first to end counts.
 */
@Singleton
@Transactional(Transactional.TxType.REQUIRES_NEW)
class Readings {
    /** Raise it when files read differently, and every stored document is read again. */
    private static final int READER = 2;

    private static final int MOST_ATTEMPTS = 3;
    private static final String DUE = "(state = 'WAITING' or reader < " + READER + " and octet_length(content) > 0)";

    private final Sql sql;
    private final Revision revision;

    record Due(long document, long bytes) {}

    /**
     * @param id of its reading
     * @param last the reading that counted when it began
     */
    record Attempt(long document, UUID id, UUID last, Document file) {}

    private record Earlier(long id, UUID reading, String embedder) {}

    Readings(Sql sql, Revision revision) {
        this.sql = sql;
        this.revision = revision;
    }

    /** New files before those that an older reader read, and small ones first. */
    List<Due> due() {
        return sql.list(
                "select id as document, octet_length(content) as bytes from documents where " + DUE
                        + " order by state <> 'WAITING', bytes, id",
                Due.class);
    }

    /** Counts an attempt to read it. Empty if it is no longer due, or has been tried too often. */
    Optional<Attempt> begin(long document) {
        if (sql.finds("select from documents where id = ? and attempts >= ? and " + DUE, document, MOST_ATTEMPTS)) {
            giveUp(
                    document,
                    "Plenum stopped " + MOST_ATTEMPTS
                            + " times while reading it. Split it or save it as text, or remove it and add it again.");
            return Optional.empty();
        }
        return sql
                .list(
                        "update documents set attempts = attempts + 1 where id = ? and " + DUE
                                + " returning path, content, reading",
                        row -> new Attempt(
                                document,
                                UUID.randomUUID(),
                                row.getObject("reading", UUID.class),
                                Document.of(row.getString("path"), row.getBytes("content"))),
                        document)
                .stream()
                .findFirst();
    }

    /** For an attempt that ends through no fault of the file. */
    void excuse(long document) {
        sql.change("update documents set attempts = attempts - 1 where id = ? and attempts > 0", document);
    }

    /** Returns false if the document is gone, or another reading has ended first. */
    boolean append(Attempt attempt, List<Passage> passages) {
        if (!hold(attempt)) {
            return false;
        }
        sql.change(
                "insert into chunk (document_id, reading, heading, page, text) select ?, ?, * from unnest(?, ?, ?)",
                attempt.document(),
                attempt.id(),
                passages.stream().map(Passage::heading).toArray(String[]::new),
                passages.stream().map(Passage::page).toArray(Integer[]::new),
                passages.stream().map(Passage::text).toArray(String[]::new));
        return true;
    }

    /** Its passages take the place of the last reading's, or of the earlier file's of that path. */
    void end(Attempt attempt, DocumentReader.Reading read) {
        revision.lock();
        if (!hold(attempt)) {
            return;
        }
        long id = attempt.document();
        if (sql.finds("select from documents where id = ? and state = 'FAILED'", id)) {
            revision.raise();
        }
        String embedder = "";
        int embedded = 0;
        for (Earlier earlier : sql.list("""
                select id, reading, embedder from documents
                where state = 'READY' and (agent, path) = (select agent, path from documents where id = ?) for update""", Earlier.class, id)) {
            embedder = earlier.embedder();
            embedded = embedder.isEmpty() ? 0 : keepVectors(attempt, earlier);
            sql.change("delete from documents where id = ? and id <> ?", earlier.id(), id);
        }
        sql.change("delete from chunk where document_id = ? and reading <> ?", id, attempt.id());
        sql.change("""
                update documents set state = 'READY', problem = '', attempts = 0, reading = ?, reader = ?, title = ?,
                    encoding = ?, warning = ?, embedder = ?, embedded = ?,
                    chunks = (select count(*) from chunk where document_id = documents.id)
                where id = ?""", attempt.id(), READER, read.title(), read.encoding(), read.warning(), embedder, embedded, id);
    }

    void fail(Attempt attempt, String problem) {
        giveUp(attempt.document(), problem);
        sql.change("delete from chunk where document_id = ? and reading = ?", attempt.document(), attempt.id());
    }

    /** What an older reader made of it stays. */
    private void giveUp(long document, String problem) {
        revision.lock();
        if (sql.change(
                        """
        update documents set reader = ?, attempts = 0,
                            problem = case when state = 'READY' then problem else ? end,
                            warning = case when state = 'READY' then ? else warning end,
                            state = case when state = 'READY' then state else 'FAILED' end
                        where id = ? and\s""" + DUE,
                        READER,
                        Storable.text(problem),
                        "It could not be read again, so it keeps its earlier passages. " + Storable.text(problem),
                        document)
                > 0) {
            // It may have been its agent's only document.
            revision.raise();
        }
    }

    private boolean hold(Attempt attempt) {
        return sql.finds(
                "select from documents where id = ? and reading = ? for no key update",
                attempt.document(),
                attempt.last());
    }

    /** A passage that has not changed is not embedded again. One sort pairs them, where a join could take their square. */
    private int keepVectors(Attempt attempt, Earlier earlier) {
        return sql.change(
                """
                update chunk set vector = (select same.vector from chunk same where same.id = pair.same)
                from (select id, reading, min(id) filter (where reading = ? and vector is not null)
                        over (partition by sha256(convert_to(heading || chr(10) || text, 'UTF8'))) as same
                    from chunk where document_id in (?, ?) and reading in (?, ?)) pair
                where chunk.id = pair.id and pair.reading = ? and pair.same is not null""",
                earlier.reading(),
                attempt.document(),
                earlier.id(),
                attempt.id(),
                earlier.reading(),
                attempt.id());
    }
}
