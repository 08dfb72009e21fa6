package dev.plenum.knowledge.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.fa.PersianNormalizationFilter;
import org.apache.lucene.analysis.hi.HindiStemFilter;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.icu.segmentation.DefaultICUTokenizerConfig;
import org.apache.lucene.analysis.icu.segmentation.ICUTokenizer;
import org.apache.lucene.analysis.miscellaneous.LengthFilter;
import org.apache.lucene.analysis.ru.RussianLightStemFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Splits text of any script into words, without case or accents. */
final class WordSplitter {
    /** Anything longer is data, such as an encoded image. */
    private static final int LONGEST = 255;

    private static final int EVERY_SCRIPT =
            CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;

    private static final Analyzer WITH_PAIRS = analyzer(
            () -> new ICUTokenizer(new DefaultICUTokenizerConfig(false, true)),
            tokens -> new CJKBigramFilter(folded(tokens), EVERY_SCRIPT, true));
    private static final Analyzer BY_DICTIONARY = analyzer(ICUTokenizer::new, WordSplitter::folded);
    /** Each stemmer changes only words of its own script, so no language has to be guessed. */
    private static final Analyzer STEMS = analyzer(
            WhitespaceTokenizer::new,
            tokens -> new PorterStemFilter(
                    new RussianLightStemFilter(new HindiStemFilter(new ArabicStemFilter(tokens)))));

    private WordSplitter() {}

    /** Chinese, Japanese and Korean give each character and each pair, so that a name is found whatever stands beside it. */
    static List<String> of(String text) {
        return run(WITH_PAIRS, text);
    }

    /** Chinese and Japanese give the words of a dictionary, for counting words. */
    static List<String> byDictionary(String text) {
        return run(BY_DICTIONARY, text);
    }

    static List<String> stems(List<String> tokens) {
        return run(STEMS, String.join(" ", tokens));
    }

    private static TokenStream folded(TokenStream tokens) {
        return new LengthFilter(
                new EnglishPossessiveFilter(
                        new PersianNormalizationFilter(new ArabicNormalizationFilter(new ICUFoldingFilter(tokens)))),
                1,
                LONGEST);
    }

    private static Analyzer analyzer(Supplier<Tokenizer> tokenizer, UnaryOperator<TokenStream> filters) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer source = tokenizer.get();
                return new TokenStreamComponents(source, filters.apply(source));
            }
        };
    }

    private static List<String> run(Analyzer analyzer, String text) {
        List<String> terms = new ArrayList<>();
        try (TokenStream tokens = analyzer.tokenStream("", text.replace('’', '\''))) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                terms.add(term.toString());
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return terms;
    }
}
