package dev.plenum.knowledge.search;

import dev.plenum.knowledge.Passage;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * The terms of a passage, and the query for a question. Every passage is indexed by the stems of its words. One that is
 * not in English is also indexed by n-grams, which match inflections and compounds in any language.
 */
final class KeywordAnalyzer {
    /** Raise it whenever a passage would get other terms: indexes on disk are then built again. */
    static final int VERSION = 3;

    /** The fields come to it analysed. */
    static final Analyzer INDEXING = new WhitespaceAnalyzer();

    private static final String WORDS = "words";
    private static final String GRAMS = "grams";
    private static final FieldType COUNTED = counted();

    // A query has two parts, each with words and n-grams, and Lucene allows it 1,024 clauses.
    private static final int MOST_WORDS = 250;
    private static final int MOST_GRAMS = 250;

    /** A word has several n-grams, which together should count about as much as the word. */
    private static final float GRAM_WEIGHT = 0.3f;
    /** Or a passage in another language would beat an English one on the names that both have. */
    private static final float GRAM_WEIGHT_FOR_ENGLISH = 0.1f;

    /** As many as a part of a compound has. */
    private static final int ENOUGH_GRAMS = 3;

    private static final int LONGEST_PAIRED = 6;

    private static final Pattern ONE_CHARACTER = Pattern.compile("[\\p{IsHan}\\p{IsKatakana}\\p{IsHangul}]");
    private static final Pattern KOREAN_PARTICLE = Pattern.compile("(?<=.)[은는이가을를에의도]$");

    private KeywordAnalyzer() {}

    static List<Field> fields(Passage passage) {
        // A word in the heading counts twice.
        List<String> tokens = WordSplitter.of(passage.heading() + "\n" + passage.searchable());
        Field words = new Field(WORDS, String.join(" ", stems(tokens)), COUNTED);
        return English.is(passage.searchable())
                ? List.of(words)
                : List.of(words, new Field(GRAMS, String.join(" ", grams(tokens)), COUNTED));
    }

    /** The question is only words: nothing in it is query syntax. */
    static Query query(String question) {
        List<String> tokens = WordSplitter.of(question);
        boolean isEnglish = English.is(question);
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        first(MOST_WORDS, stems(tokens)).forEach(stem -> query.add(term(WORDS, stem), Occur.SHOULD));
        float weight = isEnglish ? GRAM_WEIGHT_FOR_ENGLISH : GRAM_WEIGHT;
        first(MOST_GRAMS, grams(tokens))
                .forEach(gram -> query.add(new BoostQuery(term(GRAMS, gram), weight), Occur.SHOULD));
        return query.add(anyOf(telling(question, tokens, isEnglish)), Occur.FILTER)
                .build();
    }

    /** One character of Chinese, Japanese or Korean tells something only where it is a word. */
    private static List<String> telling(String question, List<String> tokens, boolean isEnglish) {
        Set<String> words = WordSplitter.byDictionary(question).stream()
                .map(word -> KOREAN_PARTICLE.matcher(word).replaceFirst(""))
                .collect(Collectors.toSet());
        List<String> telling = StopWords.without(tokens, isEnglish).stream()
                .filter(token ->
                        words.contains(token) || !ONE_CHARACTER.matcher(token).matches())
                .toList();
        // Some languages' lists of stop words have plain nouns.
        return telling.isEmpty() && !isEnglish ? tokens : telling;
    }

    /** Nearly any two texts share an n-gram. So that a search can find nothing, a hit needs a word, or a good part of one. */
    private static Query anyOf(List<String> tokens) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        first(MOST_WORDS, stems(tokens)).forEach(stem -> any.add(term(WORDS, stem), Occur.SHOULD));
        int room = MOST_GRAMS;
        for (String token : first(MOST_WORDS, tokens)) {
            List<String> grams = first(room, gramsOf(token));
            if (!grams.isEmpty()) {
                BooleanQuery.Builder part = new BooleanQuery.Builder()
                        .setMinimumNumberShouldMatch(Math.min(ENOUGH_GRAMS, (grams.size() + 1) / 2));
                grams.forEach(gram -> part.add(term(GRAMS, gram), Occur.SHOULD));
                any.add(part.build(), Occur.SHOULD);
                room -= grams.size();
            }
        }
        return any.build();
    }

    private static List<String> stems(List<String> tokens) {
        return WordSplitter.stems(tokens.stream()
                .filter(token -> !StopWords.ENGLISH.contains(token))
                .toList());
    }

    /** Short neighbours are paired too: in Vietnamese or Thai, what is split off is often only a syllable. */
    private static List<String> grams(List<String> tokens) {
        List<String> grams = new ArrayList<>();
        String last = "";
        for (String token : tokens) {
            List<String> own = gramsOf(token);
            grams.addAll(own);
            String pairable = own.isEmpty() || token.length() > LONGEST_PAIRED ? "" : token;
            if (!last.isEmpty() && !pairable.isEmpty()) {
                grams.add(last + "+" + pairable);
            }
            last = pairable;
        }
        return grams;
    }

    /** None of a number or a code, which must match whole. */
    private static List<String> gramsOf(String token) {
        int size = switch (UnicodeScript.of(token.codePointAt(0))) {
            case HAN, HIRAGANA, KATAKANA, HANGUL, COMMON -> 0;
            case LATIN, CYRILLIC, GREEK -> 4;
            default -> 3;
        };
        if (size == 0 || token.chars().anyMatch(Character::isDigit)) {
            return List.of();
        }
        int[] letters = ("_" + token + "_").codePoints().toArray();
        return IntStream.rangeClosed(0, Math.max(0, letters.length - size))
                .mapToObj(start -> new String(letters, start, Math.min(size, letters.length)))
                .toList();
    }

    private static List<String> first(int most, List<String> terms) {
        return terms.stream().distinct().limit(most).toList();
    }

    private static Query term(String field, String text) {
        return new TermQuery(new Term(field, text));
    }

    /** No query asks where a term stands. */
    private static FieldType counted() {
        FieldType type = new FieldType(TextField.TYPE_NOT_STORED);
        type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        type.freeze();
        return type;
    }
}
