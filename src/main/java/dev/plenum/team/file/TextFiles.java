package dev.plenum.team.file;

import static dev.plenum.team.file.Encodings.WESTERN;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decodes every text file that a user gives us. */
public final class TextFiles {
    /** The cause of a refusal, to follow "This" or a file's name. */
    public static final String NOT_TEXT =
            "is not a text file in UTF-8, Windows-1252, or UTF-16 with a byte order mark." + " Save it as UTF-8 text.";

    /** Western text has its accents one or two at a time. These are another script, or UTF-8, read as Western. */
    private static final Pattern GARBLED =
            Pattern.compile("[[^\\x00-\\x7F]&&[^\\s\u00A0…–—•·_¯]]{5}|Ã[\u00A1-\u00BF]|â€");

    /** Polish, Czech and Turkish read as Western, where there are too few words for ICU. */
    private static final Pattern NEIGHBOURS =
            Pattern.compile("[a-z][³¹¿¾][a-z]|ø[íá]|ì[a-z]+[áíý]|[aeiouý]þ[aeiouýtlm]");

    /** @param text with {@code \n} line ends and no byte order mark */
    public record Decoded(String text, Charset charset) {}

    private TextFiles() {}

    /** For configuration, where a guess would do harm. Empty if the bytes are {@link #NOT_TEXT}. */
    public static Optional<String> decode(byte[] bytes) {
        return decodeAny(bytes, bytes.length, null)
                .filter(decoded -> decoded.charset().name().startsWith("UTF-")
                        || decodeAs(WESTERN, bytes, bytes.length)
                                .map(Decoded::text)
                                .equals(Optional.of(decoded.text())))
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
                .or(() -> Encodings.detect(bytes, length).flatMap(charset -> decodeAs(charset, bytes, length)))
                .filter(decoded -> !decoded.charset().equals(WESTERN)
                        || !(GARBLED.matcher(decoded.text()).find()
                                || NEIGHBOURS.matcher(decoded.text()).find()));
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
