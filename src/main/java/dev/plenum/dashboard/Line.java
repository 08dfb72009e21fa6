package dev.plenum.dashboard;

import dev.plenum.access.Transcript;
import dev.plenum.conversation.Author;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A message or a notice on the page.
 *
 * @param seq the message's place, or that of the message that the notice follows
 * @param author null for a notice
 */
public record Line(int seq, @Nullable Author author, String text, Instant at) {

    static List<Line> of(Transcript transcript) {
        Stream<Line> messages = transcript.messages().stream()
                .map(message -> new Line(message.seq(), message.author(), message.text(), message.createdAt()));
        Stream<Line> notices = transcript.notices().stream()
                .map(notice -> new Line(notice.afterSeq(), null, notice.text(), notice.createdAt()));
        return Stream.concat(messages, notices)
                .sorted(Comparator.comparingInt(Line::seq))
                .toList();
    }

    public boolean byAgent() {
        return author != null && author.kind() == Author.Kind.AGENT;
    }
}
