package dev.plenum.prompt;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import java.util.regex.Pattern;

/** Counts tokens. The vocabulary is loaded on first use, so it costs a start nothing. */
final class TokenCounts {
    private static final Encoding ENCODING = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);

    // The encoder is slow on one endless word, so long text is counted in pieces, cut before a space if there is one.
    private static final Pattern PIECE = Pattern.compile(".{1,2000}(?= |\\z)|.{1,2000}", Pattern.DOTALL);

    private TokenCounts() {}

    static int of(String text) {
        return PIECE.matcher(text)
                .results()
                .mapToInt(piece -> ENCODING.countTokensOrdinary(piece.group()))
                .sum();
    }
}
