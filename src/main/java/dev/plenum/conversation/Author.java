package dev.plenum.conversation;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who wrote a message. It is fixed when the message is stored, so a later rename changes no past prompt.
 *
 * @param id the account: {@code user:NAME} or {@code slack:ID} for a person, an app's id, an agent's name
 * @param name as written in prompts
 * @param agent the agent that wrote, or the human agent that the person is paired with
 */
public record Author(Kind kind, String id, String name, @Nullable EnsName agent) {
    public static final Author PLENUM = new Author(Kind.PLENUM, "plenum", "Plenum", null);

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{M}]");
    private static final Pattern SPACING = Pattern.compile("[\\p{Z}\\p{Cc}]+");
    private static final int LOOKALIKE_EDITS = 4;

    public enum Kind {
        PERSON,
        AGENT,
        APP,
        PLENUM
    }

    public static Author agent(EnsName name) {
        return new Author(Kind.AGENT, name.value(), name.value(), name);
    }

    public static Author pairedPerson(String id, EnsName humanAgent) {
        return new Author(Kind.PERSON, id, humanAgent.value(), humanAgent);
    }

    public static Author person(String id, String displayName, Collection<EnsName> agents) {
        return new Author(Kind.PERSON, id, marked("[a person, not an agent] ", displayName, id, agents), null);
    }

    public static Author app(String id, String appName, Collection<EnsName> agents) {
        return new Author(Kind.APP, id, marked("[an app, not an agent] ", appName, id, agents), null);
    }

    private static String marked(String mark, String given, String id, Collection<EnsName> agents) {
        String name = SPACING.matcher(given).replaceAll(" ").strip();
        if (name.isEmpty()) {
            return id;
        }
        String plain = INVISIBLE
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
        boolean lookalike = plain.contains(".eth")
                || plain.startsWith("plenum")
                || agents.stream().anyMatch(agent -> resembles(plain, agent));
        return lookalike ? mark + name : name;
    }

    // The edit distance catches letters swapped for their twins in another alphabet.
    private static boolean resembles(String name, EnsName agent) {
        return name.contains(".") && Nearest.edits(name, agent.value()) <= LOOKALIKE_EDITS;
    }

    public boolean is(EnsName name) {
        return kind == Kind.AGENT && name.equals(agent);
    }
}
