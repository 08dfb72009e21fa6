package dev.plenum.knowledge.search;

import java.lang.Character.UnicodeScript;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HindiStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;
import org.tartarus.snowball.ext.TamilStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/** For an index that has only English stems: how the other forms of a word begin, if it is not English. */
public final class Inflections {
    private static final Pattern ONE_WORD =
            Pattern.compile("[^\\p{L}\\p{N}]*+(\\p{L}[\\p{L}\\p{M}]*+)[^\\p{L}\\p{N}]*+");
    private static final List<Supplier<SnowballStemmer>> STEMMERS = List.of(
            ArabicStemmer::new,
            DanishStemmer::new,
            DutchStemmer::new,
            FinnishStemmer::new,
            FrenchStemmer::new,
            GermanStemmer::new,
            GreekStemmer::new,
            HindiStemmer::new,
            HungarianStemmer::new,
            ItalianStemmer::new,
            PortugueseStemmer::new,
            RomanianStemmer::new,
            RussianStemmer::new,
            SpanishStemmer::new,
            SwedishStemmer::new,
            TamilStemmer::new,
            TurkishStemmer::new);

    /** Articles and prepositions that Arabic and Hebrew join to the front of a word. */
    private static final List<String> ARABIC_PREFIXES = List.of("", "ال", "وال", "بال", "فال", "لل", "و", "ب", "ل");

    private static final List<String> HEBREW_PREFIXES = List.of("", "ה", "ו", "ב", "ל", "מ", "ש", "וה", "מה");

    /** The most letters that an ending takes off. One language's stemmer may cut deep into another's word. */
    private static final int LONGEST_ENDING = 4;

    private Inflections() {}

    /** Each is of letters alone. None for an English word, a code, or a script without spaces. */
    public static List<String> beginnings(String typed) {
        Matcher one = ONE_WORD.matcher(typed.toLowerCase(Locale.ROOT));
        if (!one.matches() || English.is(one.group(1))) {
            return List.of();
        }
        String word = one.group(1);
        return switch (UnicodeScript.of(word.codePointAt(0))) {
            case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR, TIBETAN -> List.of();
            case ARABIC -> prefixed(ARABIC_PREFIXES, stem(word.replaceFirst("^[وبف]?ال(?=...)", ""), 3));
            case HEBREW -> prefixed(HEBREW_PREFIXES, stem(word, 2));
            case LATIN, CYRILLIC -> stem(word, 4).stream().toList();
            default -> stem(word, 3).stream().toList();
        };
    }

    private static List<String> prefixed(List<String> prefixes, Optional<String> stem) {
        return stem.stream()
                .flatMap(one -> prefixes.stream().map(prefix -> prefix + one))
                .toList();
    }

    /** One word does not tell its language, so it is the shortest stem that any language gives. */
    private static Optional<String> stem(String word, int fewestLetters) {
        return Stream.concat(
                        Stream.of(word), STEMMERS.stream().map(Supplier::get).map(stemmer -> {
                            stemmer.setCurrent(word);
                            stemmer.stem();
                            return word.substring(
                                    0,
                                    Math.min(word.length(), stemmer.getCurrent().length()));
                        }))
                .filter(stem -> stem.length() >= Math.max(fewestLetters, word.length() - LONGEST_ENDING))
                .min(Comparator.comparingInt(String::length));
    }
}
