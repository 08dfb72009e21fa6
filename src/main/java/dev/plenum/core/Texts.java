package dev.plenum.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/** Fits text to where it is shown. */
public final class Texts {
    private Texts() {}

    /** Ends with an ellipsis after that many characters, and never inside one. */
    public static String cut(String text, int longest) {
        return text.codePointCount(0, text.length()) <= longest
                ? text
                : text.substring(0, text.offsetByCodePoints(0, longest)) + "…";
    }

    /** For any part of a URL. A form's encoding would write a space as a plus, which a path takes literally. */
    public static String percentEncoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
