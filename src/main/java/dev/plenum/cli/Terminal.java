package dev.plenum.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/** Where commands write: results to standard output, everything else to standard error. */
final class Terminal {
    /** Colour and title sequences whole, then any other control or change of writing direction. */
    private static final Pattern CONTROL = Pattern.compile("\\e\\[[0-?]*+[ -/]*+[@-~]"
            + "|\\e][^\\a\\e\\n]*+(?:\\a|\\e\\\\)"
            + "|[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

    private final PrintWriter out;
    private final PrintWriter err;

    Terminal(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    /** Text from agents and files cannot move the cursor, or set the title or the clipboard. */
    void print(String text) {
        out.println(plain(text));
    }

    /** For output that a program reads back, where every character counts. */
    void printExactly(String text) {
        out.print(text);
        out.flush();
    }

    void remark(String text) {
        err.println(plain(text));
    }

    private static String plain(String text) {
        return CONTROL.matcher(text).replaceAll("");
    }
}
