package dev.plenum.template.go;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Cuts a template into text and the tokens of its actions, and applies the trim markers. */
final class Lexer {
    enum Kind {
        TEXT,
        COMMENT,
        OPEN,
        CLOSE,
        WORD,
        FIELD,
        DOT,
        VARIABLE,
        STRING,
        CHARACTER,
        NUMBER,
        SIGN,
        END
    }

    /** @param spaced whether a space stands before it, which tells {@code $a .B} from {@code $a.B} */
    record Token(Kind kind, String text, int at, boolean spaced) {
        boolean is(String wordOrSign) {
            return (kind == Kind.WORD || kind == Kind.SIGN) && text.equals(wordOrSign);
        }
    }

    private static final String LETTER = "[\\p{L}\\p{Nd}_]";
    private static final Pattern TOKEN = Pattern.compile(
            "(?<CLOSE>}})"
                    + "|(?<NUMBER>(?:[+-]\\.?|\\.)?\\d(?:[eEpP][+-]|[\\w.])*+)"
                    + "|(?<FIELD>\\." + LETTER + "++)|(?<DOT>\\.)|(?<VARIABLE>\\$" + LETTER + "*+)|(?<WORD>" + LETTER
                    + "++)"
                    + "|(?<STRING>\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`)|(?<CHARACTER>'(?:[^'\\\\]++|\\\\.)*+')"
                    + "|(?<SIGN>:=|[=|(),])",
            Pattern.DOTALL);
    private static final List<Kind> IN_ACTIONS = List.of(
            Kind.CLOSE,
            Kind.NUMBER,
            Kind.FIELD,
            Kind.DOT,
            Kind.VARIABLE,
            Kind.WORD,
            Kind.STRING,
            Kind.CHARACTER,
            Kind.SIGN);

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private Lexer(String source) {
        this.source = source;
    }

    static List<Token> tokens(String source) {
        Lexer lexer = new Lexer(source);
        while (lexer.at < source.length()) {
            lexer.textAndAction();
        }
        lexer.tokens.add(new Token(Kind.END, "", source.length(), false));
        return lexer.tokens;
    }

    private void textAndAction() {
        int found = source.indexOf("{{", at);
        int open = found < 0 ? source.length() : found;
        boolean trims = source.startsWith("{{- ", open);
        String text = source.substring(at, open);
        tokens.add(new Token(Kind.TEXT, trims ? StringUtils.stripEnd(text, " ") : text, at, false));
        at = open + (trims ? 4 : 2);
        if (source.startsWith("/*", at)) {
            comment(open);
        } else if (found >= 0) {
            action(open);
        }
    }

    private void comment(int open) {
        int end = source.indexOf("*/", at + 2);
        if (end < 0) {
            throw GoProblem.syntax(open, "This comment is never closed with */}}.");
        }
        tokens.add(new Token(Kind.COMMENT, source.substring(at + 2, end), open, false));
        at = end + 2;
        if (source.startsWith("}}", at)) {
            at += 2;
        } else if (!closesAndTrims()) {
            throw GoProblem.syntax(at, "A comment must end with */}} or */ -}}.");
        }
    }

    private void action(int open) {
        tokens.add(new Token(Kind.OPEN, "{{", open, false));
        Matcher matcher = TOKEN.matcher(source);
        boolean spaced = false;
        while (at < source.length()) {
            int start = at;
            if (closesAndTrims()) {
                tokens.add(new Token(Kind.CLOSE, "}}", start + 2, true));
                return;
            }
            if (source.charAt(at) == ' ') {
                at++;
                spaced = true;
                continue;
            }
            if (!matcher.region(at, source.length()).lookingAt()) {
                throw stray();
            }
            Kind kind = IN_ACTIONS.stream()
                    .filter(each -> matcher.start(each.name()) >= 0)
                    .findFirst()
                    .orElseThrow();
            tokens.add(new Token(kind, matcher.group(), at, spaced));
            at = matcher.end();
            spaced = false;
            if (kind == Kind.CLOSE) {
                return;
            }
        }
        throw GoProblem.syntax(open, "This action is never closed with }}.");
    }

    private boolean closesAndTrims() {
        if (!source.startsWith(" -}}", at)) {
            return false;
        }
        at += 4;
        while (source.startsWith(" ", at)) {
            at++;
        }
        return true;
    }

    private GoProblem stray() {
        String character = Character.toString(source.codePointAt(at));
        return GoProblem.syntax(
                at,
                "\"'`".contains(character)
                        ? "This quote is never closed."
                        : "Unexpected " + character + " in an action.");
    }
}
