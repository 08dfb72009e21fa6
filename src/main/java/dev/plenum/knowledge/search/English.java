package dev.plenum.knowledge.search;

import dev.plenum.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells English from every other language, by how much of a text the built-in embedder knows as whole words. */
public final class English {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+");
    private static final double SURELY = 0.75;
    private static final double LIKELY = 0.5;
    private static final double PERHAPS = 0.3;
    /** English that is full of names or jargon can sink as low as this. */
    private static final double AT_LEAST = 0.1;

    private static final Set<String> VOCABULARY = vocabulary();

    private English() {}

    /** Text without letters counts as English. */
    public static boolean is(String text) {
        int letters = 0;
        int known = 0;
        for (Matcher word = WORD.matcher(text.toLowerCase(Locale.ROOT)); word.find(); ) {
            letters += word.end() - word.start();
            known += VOCABULARY.contains(word.group()) ? word.end() - word.start() : 0;
        }
        if (known >= SURELY * letters) {
            return true;
        }
        if (known < AT_LEAST * letters) {
            return false;
        }
        List<String> tokens = WordSplitter.of(text);
        int lead = StopWords.leadOfEnglish(tokens);
        return lead > 0 ? known >= PERHAPS * letters || hasGrammar(tokens) : lead == 0 && known >= LIKELY * letters;
    }

    /** Whether one word in ten is such as "the" or "with". Shorter ones occur in many languages. */
    private static boolean hasGrammar(List<String> tokens) {
        long stopWords = tokens.stream()
                .filter(token -> token.length() > 2 && StopWords.ENGLISH.contains(token))
                .count();
        return 10 * stopWords >= tokens.size();
    }

    private static Set<String> vocabulary() {
        try (InputStream tokenizer = English.class.getResourceAsStream("/all-minilm-l6-v2-q-tokenizer.json")) {
            Set<String> words = new HashSet<>();
            Json.MAPPER
                    .readTree(tokenizer)
                    .requiredAt("/model/vocab")
                    .fieldNames()
                    .forEachRemaining(words::add);
            // It also has pieces of words, and the single letters of other scripts.
            words.removeIf(word -> !word.chars().allMatch(letter -> letter >= 'a' && letter <= 'z'));
            return words;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
