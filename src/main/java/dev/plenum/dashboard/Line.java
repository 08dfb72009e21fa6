package dev.plenum.dashboard;

import dev.plenum.app.conversations.DeliberationView;
import dev.plenum.app.conversations.Transcript;
import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.Message;
import dev.plenum.core.Openers;
import dev.plenum.core.Reply;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A message, a private note or a notice on the page.
 *
 * @param seq the message's place, or that of the message that the notice follows
 * @param author null for a notice
 * @param text without markers, so empty if it was only a marker
 * @param isAnswer whether it concluded the conversation
 * @param note set if it is a note of a deliberation's principal
 * @param challenges for each agent that it challenges, what that agent said last
 */
public record Line(
        int seq,
        @Nullable Author author,
        String text,
        boolean isAnswer,
        Instant at,
        DeliberationView.@Nullable Note note,
        List<Message> challenges,
        List<Attachment> files,
        boolean asksToConclude) {
    static List<Line> of(Transcript transcript) {
        List<DeliberationView.Note> notes = transcript.deliberation() == null
                ? List.of()
                : transcript.deliberation().notes();
        Stream<Line> messages = transcript.messages().stream()
                .map(message -> new Line(
                        message.seq(),
                        message.author(),
                        withoutMarkers(message, transcript),
                        transcript.answers().contains(message.seq()),
                        message.createdAt(),
                        notes.stream()
                                .filter(note -> note.seq() == message.seq())
                                .findFirst()
                                .orElse(null),
                        challengedBy(message, transcript),
                        message.attachments(),
                        asksToConclude(message, transcript)));
        Author you = Author.person("You", "You", List.of());
        // Only the principal is given these.
        Stream<Line> privateNotes = notes.stream()
                .filter(note -> note.target() != null)
                .map(note -> noteOrNotice(note.seq(), you, note.text(), note.createdAt(), note));
        Stream<Line> notices = transcript.notices().stream()
                .map(notice -> noteOrNotice(notice.afterSeq(), null, notice.text(), notice.createdAt(), null));
        return Stream.concat(Stream.concat(messages, privateNotes), notices)
                .sorted(Comparator.comparingInt(Line::seq))
                .toList();
    }

    private static Line noteOrNotice(
            int seq, @Nullable Author author, String text, Instant at, DeliberationView.@Nullable Note note) {
        return new Line(seq, author, text, false, at, note, List.of(), List.of(), false);
    }

    /** A person has one marker, which counts only as the whole of a reply. */
    private static String withoutMarkers(Message message, Transcript transcript) {
        if (message.author().kind() == Author.Kind.AGENT) {
            return Reply.of(message.text()).without(Reply.Marker.values());
        }
        return asksToConclude(message, transcript) ? "" : message.text();
    }

    private static boolean asksToConclude(Message message, Transcript transcript) {
        return message.author().kind() == Author.Kind.PERSON
                && message.seq() > 1
                && transcript.deliberation() == null
                && Reply.isOnlyEnd(message.text());
    }

    private static List<Message> challengedBy(Message reply, Transcript transcript) {
        DeliberationView deliberation = transcript.deliberation();
        if (deliberation == null) {
            return List.of();
        }
        return deliberation.challenges().stream()
                .filter(challenge -> challenge.seq() == reply.seq())
                .flatMap(challenge -> transcript.messages().stream()
                        .filter(earlier ->
                                earlier.seq() < reply.seq() && earlier.author().is(challenge.to()))
                        .max(Comparator.comparingInt(Message::seq))
                        .stream())
                .toList();
    }

    public boolean byAgent() {
        return author != null && author.kind() == Author.Kind.AGENT;
    }

    /** A webhook's alerts and JSON are laid out in it. */
    public boolean inMarkdown() {
        return byAgent()
                || (author != null
                        && author.kind() == Author.Kind.APP
                        && author.id().startsWith(Openers.WEBHOOK));
    }
}
