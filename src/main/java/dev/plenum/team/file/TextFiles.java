package dev.plenum.team.file;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decodes every text file that a user gives us. If it is not UTF-8, ICU says what it is. */
public final class TextFiles {
    /** The cause of a refusal, to follow "This" or a file's name. */
    public static final String NOT_TEXT = "is not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.";

    private static final Charset WESTERN = Charset.forName("windows-1252");

    /** ICU names the standard, and people's files are in what Windows has made of it. */
    private static final Map<String, String> ON_WINDOWS = Map.of(
            "ISO-8859-1", "windows-1252",
            "ISO-8859-2", "windows-1250",
            "ISO-8859-5", "windows-1251",
            "ISO-8859-7", "windows-1253",
            "ISO-8859-9", "windows-1254",
            "Shift_JIS", "windows-31j",
            "EUC-KR", "x-windows-949");

    /** What shows of UTF-8 in a file that has a few other bytes too. */
    private static final Pattern UTF_8_AS_WESTERN = Pattern.compile("Ã[¡-¿]|â€");

    /** The bytes that ICU looks at. */
    private static final int SAMPLE = 8_000;

    // In ICU's points of confidence, from 0 to 100.
    private static final int TIE = 2;
    private static final int MERELY_POSSIBLE = 10;

    /** @param text with {@code \n} line ends and no byte order mark */
    public record Decoded(String text, Charset charset) {}

    private TextFiles() {}

    /** For configuration, where a guess would do harm. Empty if the bytes are {@link #NOT_TEXT}. */
    public static Optional<String> decode(byte[] bytes) {
        Optional<Decoded> western = decodeAs(WESTERN, bytes, bytes.length).filter(decoded -> !isMixed(decoded));
        return decodeAny(bytes, bytes.length, null)
                .or(() -> western)
                .filter(decoded -> decoded.charset().name().startsWith("UTF-")
                        || western.map(Decoded::text).equals(Optional.of(decoded.text())))
                .map(Decoded::text);
    }

    /**
     * For documents, which come in any encoding. Empty if it cannot be told, or they are not text.
     *
     * @param length how many bytes to read. A character that they cut in two is left out
     * @param declared what the file says of itself. UTF-8 outweighs it, since editors convert a file and leave that
     */
    public static Optional<Decoded> decodeAny(byte[] bytes, int length, @Nullable Charset declared) {
        return decodeAs(StandardCharsets.UTF_8, bytes, length)
                .or(() -> Optional.ofNullable(declared).flatMap(charset -> decodeAs(charset, bytes, length)))
                .or(() -> detect(bytes, length));
    }

    /** Empty if the likely encodings give different texts. */
    private static Optional<Decoded> detect(byte[] bytes, int length) {
        List<Decoded> readings = likelyCharsets(bytes, length)
                .flatMap(charset -> decodeAs(charset, bytes, length).stream())
                .toList();
        return readings.stream()
                .findFirst()
                .filter(first ->
                        readings.stream().allMatch(other -> other.text().equals(first.text())))
                .filter(first -> !isMixed(first));
    }

    private static boolean isMixed(Decoded decoded) {
        return decoded.charset().equals(WESTERN)
                && UTF_8_AS_WESTERN.matcher(decoded.text()).find();
    }

    private static Stream<Charset> likelyCharsets(byte[] bytes, int length) {
        int firstAccent = IntStream.range(0, length)
                .filter(at -> bytes[at] < 0)
                .findFirst()
                .orElse(0);
        int from = firstAccent - firstAccent % (SAMPLE / 2);
        CharsetMatch[] matches = new CharsetDetector()
                .setText(Arrays.copyOfRange(bytes, from, Math.min(length, from + SAMPLE)))
                .detectAll();
        int best = matches.length == 0 ? 0 : matches[0].getConfidence();
        Stream<Charset> likely = Arrays.stream(matches)
                .filter(match -> match.getConfidence() >= best - TIE)
                .map(match -> ON_WINDOWS.getOrDefault(match.getName(), match.getName()))
                .filter(Charset::isSupported)
                .map(Charset::forName);
        return (best > MERELY_POSSIBLE ? likely : Stream.concat(Stream.of(WESTERN), likely)).distinct();
    }

    private static Optional<Decoded> decodeAs(Charset charset, byte[] bytes, int length) {
        CharBuffer buffer = CharBuffer.allocate(length);
        if (charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes, 0, length), buffer, length == bytes.length)
                .isError()) {
            return Optional.empty();
        }
        String text = StringUtils.stripStart(buffer.flip().toString(), "\uFEFF");
        if (text.indexOf('\0') >= 0 || text.startsWith("%PDF-")) {
            return Optional.empty();
        }
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n');
        return Optional.of(new Decoded(StringUtils.stripEnd(text, "\u001A"), charset));
    }
}
