package dev.plenum.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An agent's identity, such as {@code claims.acme.137.6022.eth}. Held in lower case. */
public record EnsName(@JsonValue String value) implements Comparable<EnsName> {
    private static final int MAX_LENGTH = 255;
    private static final Pattern VALID = Pattern.compile("(?:[^.\\p{Z}\\p{Cc}<>|/\\\\@:,;`\"'*]+\\.)+eth");

    // Scripts that put no space between words cannot extend a name, or one amid them would never stand alone.
    // Nor can the marks that end an emoji.
    static final String LETTER = "[\\p{L}\\p{M}\\p{N}"
            + "&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}\\u30FC\\uFE0E\\uFE0F\\u20E3]]";
    private static final Pattern JOINED_BEFORE =
            Pattern.compile("(?:" + LETTER + "(?:-|_+)?|[\\p{L}\\p{M}\\p{N}\\p{So}]\\.)\\z");
    private static final Pattern JOINED_AFTER = Pattern.compile("(?:[.-]|_+)?" + LETTER);
    private static final Pattern WORD = Pattern.compile(LETTER + "++(?:(?:[.-]|_++)" + LETTER + "++){0,100}+");
    private static final int LONGEST_JOINT = 8;

    public EnsName {
        value = lowerCase(value.strip());
        if (!isValid(value)) {
            throw new IllegalArgumentException("An agent's name is a dotted name that ends in .eth,"
                    + " such as claims.acme.137.6022.eth, of at most " + MAX_LENGTH + " characters.");
        }
    }

    public static Optional<EnsName> parse(String text) {
        return isValid(lowerCase(text.strip())) ? Optional.of(new EnsName(text)) : Optional.empty();
    }

    /** Every name that stands alone in the text, whether or not it is an agent's. */
    public static Set<EnsName> allIn(String text) {
        Set<EnsName> names = new LinkedHashSet<>();
        String lower = lowerCase(text);
        Matcher word = WORD.matcher(lower);
        while (word.find()) {
            parse(word.group())
                    .filter(name -> !isJoinedBefore(lower, word.start()))
                    .ifPresent(names::add);
        }
        return names;
    }

    /** For text to find names in. String.toLowerCase takes quadratic time over a run of dotted capital I or of capital sigma. */
    public static String lowerCase(String text) {
        char[] chars = text.toCharArray();
        int at = 0;
        while (at < chars.length) {
            at += Character.toChars(Character.toLowerCase(Character.codePointAt(chars, at)), chars, at);
        }
        return new String(chars);
    }

    private static boolean isValid(String name) {
        return name.length() <= MAX_LENGTH
                && name.endsWith(".eth")
                && VALID.matcher(name).matches();
    }

    /** What a message says, apart from addressing this agent. */
    public String removedFrom(String text) {
        return text.replaceAll("(?i)@?" + Pattern.quote(value) + "[,:]?", "").strip();
    }

    public String shortName() {
        return value.substring(0, value.indexOf('.'));
    }

    /** Whether the text holds this whole name, and not as part of a longer one. Decides who wakes and who sees. */
    public boolean isIn(String text) {
        String lower = lowerCase(text);
        for (int at = lower.indexOf(value); at >= 0; at = lower.indexOf(value, at + 1)) {
            Matcher after = JOINED_AFTER.matcher(lower).region(at + value.length(), lower.length());
            if (!isJoinedBefore(lower, at) && !after.lookingAt()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isJoinedBefore(String text, int at) {
        return JOINED_BEFORE
                .matcher(text)
                .region(Math.max(0, at - LONGEST_JOINT), at)
                .find();
    }

    @Override
    public int compareTo(EnsName other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
