package dev.plenum.knowledge;

import dev.plenum.core.EnsName;
import dev.plenum.core.Storable;
import dev.plenum.knowledge.search.Index;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Documents, their passages and their vectors in PostgreSQL. Every change is safe for two nodes to make at once. */
@Singleton
@Transactional
class Chunks {
    private static final String PASSAGE =
            "select c.id, case when d.verified is null then d.path else d.title end as source, d.title, c.heading, c.page, c.text, d.link, d.verified";
    private static final String OF_DOCUMENT =
            " from documents d join chunk c on c.document_id = d.id and c.reading = d.reading where d.id = ? and c.id > ?";

    private final Sql sql;

    /**
     * @param embedder whose vectors its passages have; empty before any
     * @param link empty if it has none
     */
    record Row(DocumentState state, String embedder, UUID reading, String link, boolean isVerifiedAnswer) {

        /** Stands for these very passages. Ids would not do: another database, or a restored one, gives them out again. */
        long key() {
            return UUID.nameUUIDFromBytes((reading + link).getBytes(StandardCharsets.UTF_8))
                    .getMostSignificantBits();
        }

        /** How many of its passages have no vector from that embedder. */
        int lacking(String wanted) {
            return state.chunks() - (embedder.equals(wanted) ? state.embedded() : 0);
        }
    }

    Chunks(Sql sql) {
        this.sql = sql;
    }

    /** By path, with a successor before the file that it is to replace. */
    List<Row> of(EnsName agent) {
        return sql.list("""
                select id, path, title, octet_length(content) as bytes, uploaded, lower(state) as state,
                    trim(problem || ' ' || warning) as problem, chunks, embedded, encoding,
                    state <> 'READY' and count(*) over (partition by path) > 1 as successor,
                    (select name from document_sources s where s.id = source_id) as source,
                    embedder, reading, coalesce(link, '') as link, answer_id is not null as is_verified_answer
                from documents where agent = ? order by path, id desc""", Row.class, agent);
    }

    boolean anyEmbeddedBy(String embedder) {
        return sql.finds("select from documents where embedder = ? and embedded > 0 limit 1", embedder);
    }

    /** In the order of the document. */
    List<Passage> passages(long id, long after, int limit) {
        return sql.list(PASSAGE + OF_DOCUMENT + " order by c.id limit ?", Passage.class, id, after, limit);
    }

    List<Passage> withoutVector(long id, long after, int limit) {
        return sql.list(
                PASSAGE + OF_DOCUMENT + " and c.vector is null order by c.id limit ?", Passage.class, id, after, limit);
    }

    /**
     * None once the document has been read again, or has another embedder.
     *
     * @param embedder empty for the passages without their vectors
     */
    List<Index.Entry> entries(Row document, String embedder, long after, int limit) {
        return sql.list(
                PASSAGE + (embedder.isEmpty() ? ", null as vector" : ", c.vector") + OF_DOCUMENT
                        + " and d.reading = ? and (? or d.embedder = ? and d.embedded = d.chunks) order by c.id limit ?",
                row -> new Index.Entry(Columns.read(row, Passage.class), floats(row.getBytes("vector"))),
                document.state().id(),
                after,
                document.reading(),
                embedder.isEmpty(),
                embedder,
                limit);
    }

    /** Throws away the vectors of any other embedder. */
    void useEmbedder(long id, String embedder) {
        int changed = sql.change(
                "update documents set embedder = ?, embedded = 0, problem = '' where id = ? and embedder <> ?",
                embedder,
                id,
                embedder);
        if (changed > 0) {
            sql.change("update chunk set vector = null where document_id = ? and vector is not null", id);
        }
    }

    void storeVectors(long id, String embedder, List<Passage> passages, List<float[]> vectors) {
        // A second update of the row would lock its agent too, and deadlock with a removal of that agent.
        if (!sql.finds("select from documents where id = ? and embedder = ? for no key update", id, embedder)) {
            return;
        }
        int stored = 0;
        for (int i = 0; i < passages.size(); i++) {
            ByteBuffer bytes = ByteBuffer.allocate(vectors.get(i).length * Float.BYTES);
            bytes.asFloatBuffer().put(vectors.get(i));
            stored += sql.change(
                    "update chunk set vector = ? where id = ? and vector is null",
                    bytes.array(),
                    passages.get(i).id());
        }
        sql.change("update documents set embedded = embedded + ?, problem = '' where id = ?", stored, id);
    }

    void noteProblem(long id, String problem) {
        sql.change("update documents set problem = ? where id = ? and state = 'READY'", Storable.text(problem), id);
    }

    private static float @Nullable [] floats(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        float[] vector = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
        return vector;
    }
}
