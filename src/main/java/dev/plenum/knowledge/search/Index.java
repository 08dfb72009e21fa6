package dev.plenum.knowledge.search;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Json;
import dev.plenum.knowledge.Passage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.VectorUtil;
import org.jspecify.annotations.Nullable;

/** BM25 and vector search over one agent's passages. What is kept to a channel is found only {@link #in} it. */
public final class Index {
    private static final String ID = "id";
    private static final String DOCUMENT = "document";

    private static final String VECTOR = "vector";
    private static final String ONLY_IN = "only in";
    private static final Term VERIFIED = new Term("kind", "verified");
    private static final Term CONFINED = new Term("kind", "confined");

    /** What a verified answer's score is multiplied by: enough to pass a like match, and not a much better one. */
    private static final double PREFERENCE_BY_WORDS = 1.5;

    private static final double PREFERENCE_BY_MEANING = 1.1;

    /** How many places it can rise by that. */
    private static final int MOST_PASSED = 20;
    /** The graph is searched for more than are wanted, or it misses some of the best. */
    private static final int CANDIDATES = 100;

    private final IndexWriter writer;
    private final SearcherManager searchers;
    private final String vectors;
    private final Query hidden;

    /** @param vector null until it is embedded; empty if the embedder cannot read it */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Entry(Passage passage, float @Nullable [] vector) {}

    /** On the heap, where there is nothing to close. */
    public Index() {
        this(Uncheck.get(() ->
                new IndexWriter(new ByteBuffersDirectory(), config().setMergeScheduler(new SerialMergeScheduler()))));
    }

    Index(IndexWriter writer) {
        this(writer, Uncheck.get(() -> new SearcherManager(writer, null)), VECTOR, new TermQuery(CONFINED));
    }

    private Index(IndexWriter writer, SearcherManager searchers, String vectors, Query hidden) {
        this.hidden = hidden;
        this.writer = writer;
        this.searchers = searchers;
        this.vectors = vectors;
    }

    static IndexWriterConfig config() {
        return new IndexWriterConfig(KeywordAnalyzer.INDEXING).setCodec(new WideVectors());
    }

    /** The same passages. Each embedder's vectors have a field of their own, since a field takes one length. */
    public Index withVectorsOf(String embedder) {
        return new Index(writer, searchers, VECTOR + " " + embedder, hidden);
    }

    /** As a turn in that channel searches it. */
    public Index in(ChannelId channel) {
        return new Index(
                writer,
                searchers,
                vectors,
                without(new TermQuery(CONFINED), new TermQuery(new Term(ONLY_IN, channel.value()))));
    }

    /** For whoever looks after the agent's documents. */
    public Index inAnyChannel() {
        return new Index(writer, searchers, vectors, new MatchNoDocsQuery());
    }

    /** Of a fixed list, for keyword search. */
    public static Index of(List<Passage> passages) {
        Index index = new Index();
        index.put(0, passages.stream().map(passage -> new Entry(passage, null)).toList());
        index.refresh();
        return index;
    }

    /** Takes the place of all that the document had. Searches see it after {@link #refresh}. */
    public void put(long document, List<Entry> entries) {
        Uncheck.run(() -> writer.updateDocuments(
                new Term(DOCUMENT, Long.toString(document)),
                entries.stream().map(entry -> fields(document, entry)).toList()));
    }

    /** Adds to what the document has. Each entry takes the place of any passage with its id. */
    public void update(long document, List<Entry> entries) {
        entries.forEach(entry -> Uncheck.run(() ->
                writer.updateDocument(new Term(ID, Long.toString(entry.passage().id())), fields(document, entry))));
    }

    public void refresh() {
        Uncheck.run(searchers::maybeRefreshBlocking);
    }

    /** The best matches first, by BM25. */
    public List<Hit> search(String question, int limit) {
        return preferring(run(KeywordAnalyzer.query(question), depth(limit)), PREFERENCE_BY_WORDS, limit);
    }

    /** The nearest first, each scored by its cosine. */
    public List<Hit> near(float[] vector, int limit) {
        int depth = depth(limit);
        // Hidden passages must not use up the candidates.
        // A filter costs a pass over the index, so it is set only for them.
        Query nearest = new KnnFloatVectorQuery(
                vectors,
                VectorUtil.l2normalize(vector.clone(), false),
                Math.max(depth, CANDIDATES),
                holds(hidden) ? without(new MatchAllDocsQuery(), hidden) : null);
        return preferring(
                run(nearest, depth).stream()
                        .map(hit -> new Hit(hit.passage(), 2 * hit.score() - 1))
                        .toList(),
                PREFERENCE_BY_MEANING,
                limit);
    }

    public Optional<Passage> passage(long id) {
        return run(new TermQuery(new Term(ID, Long.toString(id))), 1).stream()
                .map(Hit::passage)
                .findFirst();
    }

    public boolean isEmpty() {
        return run(new MatchAllDocsQuery(), 1).isEmpty();
    }

    /** In whichever channel they are used. */
    public boolean hasOnlyVerifiedAnswers() {
        return holds(new TermQuery(VERIFIED)) && !holds(without(new MatchAllDocsQuery(), new TermQuery(VERIFIED)));
    }

    private int depth(int limit) {
        return holds(new TermQuery(VERIFIED)) ? limit + MOST_PASSED : limit;
    }

    private static List<Hit> preferring(List<Hit> hits, double preference, int limit) {
        return hits.stream()
                .map(hit -> hit.passage().verified() == null ? hit : new Hit(hit.passage(), hit.score() * preference))
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .limit(limit)
                .toList();
    }

    private static Query without(Query query, Query unwanted) {
        return new BooleanQuery.Builder()
                .add(query, Occur.MUST)
                .add(unwanted, Occur.MUST_NOT)
                .build();
    }

    private boolean holds(Query query) {
        return !find(query, 1).isEmpty();
    }

    private List<Hit> run(Query query, int limit) {
        return find(without(query, hidden), limit);
    }

    private List<Hit> find(Query query, int limit) {
        return Uncheck.get(() -> {
            IndexSearcher searcher = searchers.acquire();
            try {
                List<Hit> hits = new ArrayList<>();
                for (ScoreDoc found : searcher.search(query, limit).scoreDocs) {
                    hits.add(new Hit(passageOf(searcher.storedFields().document(found.doc)), found.score));
                }
                return hits;
            } finally {
                searchers.release(searcher);
            }
        });
    }

    private static Passage passageOf(Document stored) {
        String verified = stored.get("verified");
        return new Passage(
                Long.parseLong(stored.get(ID)),
                stored.get("source"),
                stored.get("title"),
                stored.get("heading"),
                Integer.parseInt(stored.get("page")),
                stored.get("text"),
                stored.get("link"),
                verified == null ? null : Json.read(verified, Passage.Verified.class));
    }

    private List<Field> fields(long document, Entry entry) {
        Passage passage = entry.passage();
        List<Field> fields = new ArrayList<>(List.of(
                new StringField(ID, Long.toString(passage.id()), Field.Store.YES),
                new StringField(DOCUMENT, Long.toString(document), Field.Store.NO),
                new StoredField("source", passage.source()),
                new StoredField("title", passage.title()),
                new StoredField("heading", passage.heading()),
                new StoredField("page", Integer.toString(passage.page())),
                new StoredField("text", passage.text())));
        if (passage.link() != null) {
            fields.add(new StoredField("link", passage.link()));
        }
        Passage.Verified verified = passage.verified();
        if (verified != null) {
            fields.add(new StoredField("verified", Json.write(verified)));
            fields.add(new StringField(VERIFIED.field(), VERIFIED.text(), Field.Store.NO));
            if (verified.onlyIn() != null) {
                fields.add(new StringField(CONFINED.field(), CONFINED.text(), Field.Store.NO));
                fields.add(new StringField(ONLY_IN, verified.onlyIn(), Field.Store.NO));
            }
        }
        fields.addAll(KeywordAnalyzer.fields(passage));
        if (entry.vector() != null && entry.vector().length > 0) {
            fields.add(new KnnFloatVectorField(
                    vectors, VectorUtil.l2normalize(entry.vector(), false), VectorSimilarityFunction.DOT_PRODUCT));
        }
        return fields;
    }

    /** Lucene stops at 1,024 dimensions, and providers' embeddings have more. */
    private static final class WideVectors extends Lucene912Codec {
        private static final int MOST_DIMENSIONS = 8192;
        private final KnnVectorsFormat standard = new Lucene99HnswVectorsFormat();
        private final KnnVectorsFormat wide = new KnnVectorsFormat(standard.getName()) {
            @Override
            public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
                return standard.fieldsWriter(state);
            }

            @Override
            public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
                return standard.fieldsReader(state);
            }

            @Override
            public int getMaxDimensions(String field) {
                return MOST_DIMENSIONS;
            }
        };

        @Override
        public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
            return wide;
        }
    }
}
