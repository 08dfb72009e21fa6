package dev.plenum.team.file;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * Decodes every text file that a user gives us. Text that is not UTF-8 is in Windows-1252, unless it is in another script,
 * whose encoding juniversalchardet names. That library cannot decide alone: it takes "Größe" and "£12" for Chinese or Russian.
 */
public final class TextFiles {
    /** The cause of a refusal, to follow "This" or a file's name. */
    public static final String NOT_TEXT =
            "is not a text file in UTF-8, Windows-1252, or UTF-16 with a byte order mark. Save it as UTF-8 text.";

    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Pattern WORD_OF_ANOTHER_SCRIPT = Pattern.compile("[\\x81-\\xFE][\\x40-\\xFE][\\x81-\\xFE]{2}");

    /** What other text looks like when it is read as Western: another script, UTF-8, and then Polish, Czech and Turkish. */
    private static final Pattern GARBLED =
            Pattern.compile("[[^\\x00-\\x7F]&&[^\\s\u00A0…–—•·_¯]]{5}|Ã[\u00A1-\u00BF]|â€"
                    + "|[a-z][³¹¿¾][a-z]|ø[íá]|ì[a-z]+[áíý]|[aeiouý]þ[aeiouýtlm]");

    /** The library names a standard, and people's files are in what Windows has made of it. */
    private static final Map<String, String> ON_WINDOWS = Map.of(
            "ISO-8859-7", "windows-1253",
            "MACCYRILLIC", "windows-1251",
            "SHIFT_JIS", "windows-31j",
            "EUC-KR", "x-windows-949");

    /** @param text with {@code \n} line ends and no byte order mark */
    public record Decoded(String text, Charset charset) {}

    private TextFiles() {}

    /** For configuration, which has too few words to tell the other encodings by. Empty if it is {@link #NOT_TEXT}. */
    public static Optional<String> decode(byte[] bytes) {
        return decodeAny(bytes, bytes.length, null)
                .filter(decoded -> decoded.charset().equals(WESTERN)
                        || decoded.charset().name().startsWith("UTF-"))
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
                .or(() -> detect(bytes, length).flatMap(charset -> decodeAs(charset, bytes, length)))
                .filter(decoded -> !decoded.charset().equals(WESTERN)
                        || !GARBLED.matcher(decoded.text()).find());
    }

    private static Optional<Charset> detect(byte[] bytes, int length) {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(bytes, 0, length);
        detector.dataEnd();
        String name = Objects.requireNonNullElse(detector.getDetectedCharset(), WESTERN.name());
        boolean isWestern = !name.startsWith("UTF-")
                && !WORD_OF_ANOTHER_SCRIPT
                        .matcher(new String(bytes, 0, length, StandardCharsets.ISO_8859_1))
                        .find();
        return Optional.of(isWestern ? WESTERN.name() : ON_WINDOWS.getOrDefault(name, name))
                .filter(Charset::isSupported)
                .map(Charset::forName);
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
