package dev.plenum.knowledge;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;

/** BM25 search over a fixed list of passages. It lives on the heap, so there is nothing to close. */
public final class Index {
    private static final String TEXT = "text";
    // Below Lucene's limit of 1,024 clauses.
    private static final int MOST_TERMS = 1000;
    private static final Analyzer ENGLISH = new EnglishAnalyzer(stopWords());

    private final List<Passage> passages;
    private final IndexSearcher searcher;

    public Index(List<Passage> passages) {
        this.passages = List.copyOf(passages);
        ByteBuffersDirectory directory = new ByteBuffersDirectory();
        // Without merges a document's number stays its place in the list.
        IndexWriterConfig config = new IndexWriterConfig(ENGLISH).setMergePolicy(NoMergePolicy.INSTANCE);
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            for (Passage passage : passages) {
                // A word in the heading counts twice.
                String text = String.join("\n", passage.heading(), passage.heading(), passage.text());
                writer.addDocument(List.of(new TextField(TEXT, text, Field.Store.NO)));
            }
            writer.commit();
            searcher = new IndexSearcher(DirectoryReader.open(directory));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The best matches first. The question is only words: nothing in it is query syntax. */
    public List<Hit> search(String question, int limit) {
        try {
            BooleanQuery.Builder query = new BooleanQuery.Builder();
            terms(question).forEach(term -> query.add(new TermQuery(new Term(TEXT, term)), BooleanClause.Occur.SHOULD));
            return Stream.of(searcher.search(query.build(), limit).scoreDocs)
                    .map(found -> new Hit(passages.get(found.doc), found.score))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isEmpty() {
        return passages.isEmpty();
    }

    private static Set<String> terms(String text) throws IOException {
        Set<String> terms = new LinkedHashSet<>();
        try (TokenStream tokens = ENGLISH.tokenStream(TEXT, text.replace('’', '\''))) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            while (terms.size() < MOST_TERMS && tokens.incrementToken()) {
                terms.add(term.toString());
            }
            tokens.end();
        }
        return terms;
    }

    // Lucene's default list keeps "what", "my" and "how", by which any question would match any text.
    private static CharArraySet stopWords() {
        try (InputStream snowball = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            CharArraySet words = new CharArraySet(WordlistLoader.getSnowballWordSet(snowball), true);
            words.addAll(List.of("can", "may", "might", "must", "will", "us", "get", "just", "also", "please", "tell"));
            return words;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
