package dev.plenum.team.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.ibm.icu.text.CharsetDetector;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * Tells the encoding of text that is not UTF-8. Neither library will do alone: juniversalchardet knows one Latin
 * encoding and takes "£12" and "Größe" for Chinese, and ICU misreads tables in other scripts.
 */
final class Encodings {
    static final Charset WESTERN = Charset.forName("windows-1252");

    /** The libraries name a standard, and people's files are in what Windows has made of it. */
    private static final Map<String, String> ON_WINDOWS = Map.of(
            "ISO-8859-1", "windows-1252",
            "ISO-8859-2", "windows-1250",
            "ISO-8859-7", "windows-1253",
            "ISO-8859-9", "windows-1254",
            "MACCYRILLIC", "windows-1251",
            "SHIFT_JIS", "windows-31j",
            "EUC-KR", "x-windows-949");

    private static final Pattern WORD_OF_ANOTHER_SCRIPT = Pattern.compile("[\\x81-\\xFE][\\x40-\\xFE][\\x81-\\xFE]{2}");
    private static final Pattern ACCENT_IN_A_WORD = Pattern.compile("[a-z][\\xA1-\\xFF][a-z]");
    private static final int ICU_READS = 8_000;

    /** In ICU's points of confidence, from 0 to 100. Most such files are Western. */
    private static final int WESTERN_HEAD_START = 12;

    private Encodings() {}

    static Optional<Charset> detect(byte[] bytes, int length) {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(bytes, 0, length);
        detector.dataEnd();
        String name = Objects.requireNonNullElse(detector.getDetectedCharset(), WESTERN.name());
        String raw = new String(bytes, 0, length, ISO_8859_1);
        boolean isLatin = name.equalsIgnoreCase(WESTERN.name())
                || !(name.startsWith("UTF-")
                        || WORD_OF_ANOTHER_SCRIPT.matcher(raw).find());
        return Optional.of(isLatin ? latinEncodingOf(StringUtils.left(raw, ICU_READS)) : onWindows(name))
                .filter(Charset::isSupported)
                .map(Charset::forName);
    }

    private static String latinEncodingOf(String raw) {
        return Arrays.stream(
                        new CharsetDetector().setText(raw.getBytes(ISO_8859_1)).detectAll())
                .filter(match -> onWindows(match.getName()).matches("windows-125[024]"))
                .max(Comparator.comparingInt(match -> match.getConfidence()
                        + (onWindows(match.getName()).equals(WESTERN.name()) ? WESTERN_HEAD_START : 0)))
                .filter(best -> best.getConfidence() > WESTERN_HEAD_START
                        && ACCENT_IN_A_WORD.matcher(raw).find())
                .map(best -> onWindows(best.getName()))
                .orElse(WESTERN.name());
    }

    private static String onWindows(String name) {
        return ON_WINDOWS.getOrDefault(name, name);
    }
}
