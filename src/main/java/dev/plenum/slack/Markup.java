package dev.plenum.slack;

import dev.plenum.core.Texts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slack's encoding of text: three entities, and tokens in angle brackets. */
public final class Markup {
    /** For text that is not worth a look-up. */
    public static final Resolver LABELS = new Resolver() {};

    private static final Pattern TOKEN_OR_ENTITY = Pattern.compile("<([^<>|\\s]++)(?:\\|([^<>]*+))?>|&(?:amp|lt|gt);");
    private static final Pattern SCHEME = Pattern.compile("^(?:https?://|mailto:|tel:)");

    /** Names the things that tokens point at. The label is empty where the token has none. */
    public interface Resolver {
        default String user(String id, String label) {
            return label.isEmpty() ? id : label;
        }

        default String channel(String id, String label) {
            return label.isEmpty() ? id : label;
        }
    }

    private Markup() {}

    /** The text as its author meant it. It takes one pass, so nothing is decoded twice. */
    public static String toPlain(String markup, Resolver resolver) {
        return TOKEN_OR_ENTITY
                .matcher(markup)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? decode(match.group())
                                : token(decode(match.group(1)), decode(Lookups.firstOf(match.group(2))), resolver)))
                .replace("\0", "");
    }

    public static String escape(String plain) {
        return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** On one line, and cut with an ellipsis after that many characters. */
    public static String label(String text, int longest) {
        return Texts.cut(text.replaceAll("\\s+", " ").strip(), longest);
    }

    private static String decode(String text) {
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    }

    private static String token(String target, String label, Resolver resolver) {
        String id = target.substring(1);
        return switch (target.charAt(0)) {
            case '@' -> "@" + resolver.user(id, label);
            case '#' -> "#" + resolver.channel(id, label);
            case '!' -> special(id, label);
            default -> link(target, label);
        };
    }

    private static String special(String command, String label) {
        if (command.startsWith("date^")) {
            return label;
        }
        String name = label.isEmpty() ? command.replace("subteam^", "") : label;
        return name.startsWith("@") ? name : "@" + name;
    }

    private static String link(String url, String label) {
        if (label.isEmpty()) {
            return url.contains(":") ? url : "<" + url + ">";
        }
        // Slack links whatever looks like a domain, agents' names and parts of them included.
        boolean typedBare = SCHEME.matcher(url).replaceFirst("").equalsIgnoreCase(label) || url.equals(label);
        return typedBare ? label : label + " (" + url + ")";
    }
}
