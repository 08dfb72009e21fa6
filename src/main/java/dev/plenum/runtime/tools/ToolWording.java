package dev.plenum.runtime.tools;

import java.util.Locale;
import java.util.ResourceBundle;

/** The sentences of {@code wording/tools.properties}. */
public final class ToolWording {
    private static final ResourceBundle SENTENCES = ResourceBundle.getBundle("wording/tools", Locale.ROOT);

    private ToolWording() {}

    public static String of(String key, Object... values) {
        return String.format(Locale.ROOT, SENTENCES.getString(key), values);
    }
}
