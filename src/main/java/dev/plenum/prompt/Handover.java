package dev.plenum.prompt;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Role;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which files go with a message that writes their names. */
public final class Handover {
    private Handover() {}

    /**
     * The transcript as an expert or clone has it: a file that it has not seen joins the first message to it in which a
     * person or the facilitator writes the file's name. No other agent can hand one on, or it could guess at names.
     */
    public static List<Message> to(EnsName agent, Predicate<Author> isFacilitator, List<Message> transcript) {
        List<Attachment> shared = new ArrayList<>();
        Set<UUID> seen = new HashSet<>();
        List<Message> handed = new ArrayList<>();
        for (Message message : transcript) {
            List<Attachment> files = new ArrayList<>(message.attachments());
            if (!message.isNote()) {
                shared.addAll(files);
            }
            if (!shared.isEmpty() && message.isVisibleTo(agent, Role.EXPERT)) {
                files.forEach(file -> seen.add(file.id()));
                if (message.author().kind() == Author.Kind.PERSON || isFacilitator.test(message.author())) {
                    namedIn(message.text(), shared).stream()
                            .filter(file -> seen.add(file.id()))
                            .forEach(files::add);
                }
            }
            handed.add(files.isEmpty() ? message : message.with(List.copyOf(files)));
        }
        return handed;
    }

    /** Only whole names count, so "old report.pdf" does not name report.pdf too. */
    public static List<Attachment> namedIn(String text, List<Attachment> files) {
        String rest = plain(text);
        Set<Attachment> named = new HashSet<>();
        for (Attachment file : files.stream()
                .sorted(Comparator.comparingInt(one -> -one.name().length()))
                .toList()) {
            Matcher name = Pattern.compile("(?<![a-z0-9])(?<![a-z0-9][-_.])" + Pattern.quote(plain(file.name()))
                            + "(?![-_.]?[a-z0-9])")
                    .matcher(rest);
            if (name.find()) {
                named.add(file);
                rest = name.replaceAll("\n");
            }
        }
        return files.stream().filter(named::contains).toList();
    }

    /** Models escape a name for Markdown, and a Mac stores accents apart from their letters. */
    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace("\\", "")
                .toLowerCase(Locale.ROOT);
    }
}
