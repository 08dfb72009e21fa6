package dev.plenum.knowledge.search;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.et.EstonianAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.sr.SerbianAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.te.TeluguAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/** The words that say nothing of a subject. A word of that kind in one language is a noun in another, as "car" is. */
final class StopWords {
    static final Set<String> ENGLISH = english();

    private static final List<Set<String>> OTHERS = Stream.of(
                    ArabicAnalyzer.getDefaultStopSet(),
                    BulgarianAnalyzer.getDefaultStopSet(),
                    BengaliAnalyzer.getDefaultStopSet(),
                    CatalanAnalyzer.getDefaultStopSet(),
                    CzechAnalyzer.getDefaultStopSet(),
                    DanishAnalyzer.getDefaultStopSet(),
                    GermanAnalyzer.getDefaultStopSet(),
                    GreekAnalyzer.getDefaultStopSet(),
                    SpanishAnalyzer.getDefaultStopSet(),
                    EstonianAnalyzer.getDefaultStopSet(),
                    BasqueAnalyzer.getDefaultStopSet(),
                    PersianAnalyzer.getDefaultStopSet(),
                    FinnishAnalyzer.getDefaultStopSet(),
                    FrenchAnalyzer.getDefaultStopSet(),
                    HindiAnalyzer.getDefaultStopSet(),
                    HungarianAnalyzer.getDefaultStopSet(),
                    ArmenianAnalyzer.getDefaultStopSet(),
                    IndonesianAnalyzer.getDefaultStopSet(),
                    ItalianAnalyzer.getDefaultStopSet(),
                    LithuanianAnalyzer.getDefaultStopSet(),
                    LatvianAnalyzer.getDefaultStopSet(),
                    DutchAnalyzer.getDefaultStopSet(),
                    NorwegianAnalyzer.getDefaultStopSet(),
                    PortugueseAnalyzer.getDefaultStopSet(),
                    RomanianAnalyzer.getDefaultStopSet(),
                    RussianAnalyzer.getDefaultStopSet(),
                    SerbianAnalyzer.getDefaultStopSet(),
                    SwedishAnalyzer.getDefaultStopSet(),
                    TamilAnalyzer.getDefaultStopSet(),
                    TeluguAnalyzer.getDefaultStopSet(),
                    ThaiAnalyzer.getDefaultStopSet(),
                    TurkishAnalyzer.getDefaultStopSet())
            .map(StopWords::folded)
            .toList();

    /** Lucene has no list for Chinese, Japanese or Korean. Japanese writes its grammar in hiragana. */
    private static final Pattern OF_EAST_ASIA =
            Pattern.compile("(?=.?\\p{IsHiragana})..|\\p{IsHiragana}+|[的了是在有和与與我你他她它这這那哪吗嗎呢吧不也都就要会會能被把对對为為谁誰个個何私]+"
                    + "|什么|什麼|怎么|怎麼|如何|多少|可以|是否|请问|請問|我们|我們|你好|您好|谢谢|謝謝|一个|一個"
                    + "|니다|습니|합니|입니|됩니|나요|까요|니까|세요|어요|무엇|어떻|떻게|어떻게");

    private StopWords() {}

    /** The tokens that are no stop words of the language which they seem to be in. */
    static List<String> without(List<String> tokens, boolean isEnglish) {
        Set<String> likeliest = likeliestOther(tokens);
        // A few short words, such as "et pour le chat", can pass for English.
        Set<String> others = isEnglish && count(likeliest, tokens) <= count(ENGLISH, tokens) + 2 ? Set.of() : likeliest;
        return tokens.stream()
                .filter(token -> !ENGLISH.contains(token) && !others.contains(token))
                .filter(token -> !OF_EAST_ASIA.matcher(token).matches())
                .toList();
    }

    /** Positive if English has more stop words among the tokens than any other language, and negative if fewer. */
    static int leadOfEnglish(List<String> tokens) {
        return Long.compare(count(ENGLISH, tokens), count(likeliestOther(tokens), tokens));
    }

    private static Set<String> likeliestOther(List<String> tokens) {
        return OTHERS.stream()
                .max(Comparator.comparingLong(words -> count(words, tokens)))
                .orElseThrow();
    }

    private static long count(Set<String> words, List<String> tokens) {
        return tokens.stream().filter(words::contains).count();
    }

    // Lucene's default list keeps "what", "my" and "how", by which any question would match any text.
    private static Set<String> english() {
        try (InputStream snowball = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            CharArraySet words = new CharArraySet(WordlistLoader.getSnowballWordSet(snowball), true);
            words.addAll(List.of("can", "may", "might", "must", "will", "us", "get", "just", "also", "please", "tell"));
            return folded(words);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Set<String> folded(CharArraySet words) {
        return Set.copyOf(WordSplitter.of(
                words.stream().map(word -> new String((char[]) word)).collect(Collectors.joining(" "))));
    }
}
