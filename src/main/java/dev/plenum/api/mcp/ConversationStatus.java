package dev.plenum.api.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plenum.app.conversations.Transcript;
import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.Message;
import dev.plenum.core.Outcome;
import dev.plenum.core.Page;
import dev.plenum.core.Wording;
import dev.plenum.engine.store.Awaited;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.Notice;
import dev.plenum.rules.conversation.Wait;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as a model is told of it.
 *
 * @param status {@code working}, {@code waiting} or the outcome
 * @param note what to know or to do next
 * @param sources those that the agents listed on the way to the conclusion
 * @param notices Plenum's, since a person last wrote
 */
record ConversationStatus(
        UUID conversation,
        String url,
        String status,
        @Nullable String note,
        @Nullable String conclusion,
        @Nullable List<Source> sources,
        @Nullable String question,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notices,
        @Nullable Page<MessageView> messages) {

    record Source(String agent, String text) {}

    record MessageView(
            int seq,
            String author,
            String text,
            String createdAt,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> files) {
        static MessageView of(Message message) {
            return new MessageView(
                    message.seq(),
                    message.author().name(),
                    message.text(),
                    message.createdAt().toString(),
                    message.attachments().stream().map(Attachment::name).toList());
        }
    }

    static ConversationStatus of(Transcript transcript, String url, @Nullable Page<MessageView> messages) {
        ConversationSummary summary = transcript.summary();
        int asked = last(transcript.messages().stream().filter(message -> !isAgents(message)))
                .map(Message::seq)
                .orElse(0);
        Optional<Message> conclusion = conclusionOf(transcript);
        return new ConversationStatus(
                summary.id(),
                url,
                statusOf(summary),
                noteOn(transcript, conclusion, asked),
                conclusion.map(Message::text).orElse(null),
                conclusion.map(found -> sourcesUpTo(found, transcript)).orElse(null),
                questionOf(transcript).map(Message::text).orElse(null),
                transcript.notices().stream()
                        .filter(notice -> notice.afterSeq() >= asked)
                        .map(Notice::text)
                        .toList(),
                messages);
    }

    static boolean isWorking(ConversationSummary summary) {
        return summary.isOpen()
                && (summary.waiting().isEmpty() || !summary.working().isEmpty() || summary.queued());
    }

    static String statusOf(ConversationSummary summary) {
        return Objects.toString(summary.outcome(), isWorking(summary) ? "working" : "waiting");
    }

    private static @Nullable String noteOn(Transcript transcript, Optional<Message> conclusion, int asked) {
        ConversationSummary summary = transcript.summary();
        if (!transcript.whole()) {
            return Wording.of(summary.direct() ? "direct.private" : "mcp.part");
        }
        if (isWorking(summary)) {
            return Wording.of("mcp.working");
        }
        if (summary.isOpen()) {
            String awaited =
                    summary.waiting().stream().map(Awaited::inWords).distinct().collect(Collectors.joining(" and "));
            return Wording.of("mcp.waiting", awaited);
        }
        if (conclusion.isEmpty()) {
            return Wording.of(summary.outcome() == Outcome.IGNORED ? "mcp.ignored" : "mcp.no-conclusion");
        }
        if (conclusion.get().seq() < asked) {
            return Wording.of("mcp.earlier");
        }
        return summary.conclusion() == ConversationSummary.Conclusion.FORCED ? Wording.of("mcp.forced") : null;
    }

    // One that has reopened still has its earlier answers.
    private static Optional<Message> conclusionOf(Transcript transcript) {
        ConversationSummary.Conclusion kind = transcript.summary().conclusion();
        return kind == null || kind == ConversationSummary.Conclusion.MISSING
                ? Optional.empty()
                : last(transcript.messages().stream()
                        .filter(message -> transcript.answers().contains(message.seq())));
    }

    private static Optional<Message> questionOf(Transcript transcript) {
        return last(transcript.summary().waiting().stream().filter(awaited -> awaited.kind() == Wait.Kind.ANSWER))
                .flatMap(awaited -> last(transcript.messages().stream()
                        .filter(message -> !message.createdAt().isAfter(awaited.since()))))
                .filter(ConversationStatus::isAgents);
    }

    // A facilitator that sums up may leave out the sources that its experts gave.
    private static List<Source> sourcesUpTo(Message conclusion, Transcript transcript) {
        int earlier = last(transcript.answers().stream().filter(seq -> seq < conclusion.seq()))
                .orElse(0);
        return transcript.messages().stream()
                .filter(message -> isAgents(message) && message.seq() > earlier && message.seq() <= conclusion.seq())
                .flatMap(message -> sourcesIn(message.text())
                        .map(text -> new Source(message.author().name(), text)))
                .distinct()
                .toList();
    }

    /** An agent with a model ends with a list of them. An offline one ends each quotation with one. */
    private static Stream<String> sourcesIn(String text) {
        List<String> headings = List.of(Wording.of("sources.cited"), Wording.of("sources.consulted"));
        String quoted = "> " + Wording.of("source", "");
        return Stream.concat(
                text.lines().filter(line -> line.startsWith(quoted)).map(line -> line.substring(quoted.length())),
                text.lines()
                        .dropWhile(line -> !headings.contains(line))
                        .skip(1)
                        .takeWhile(line -> line.startsWith("- "))
                        .map(line -> line.substring(2)));
    }

    private static boolean isAgents(Message message) {
        return message.author().kind() == Author.Kind.AGENT;
    }

    private static <T> Optional<T> last(Stream<T> items) {
        return items.reduce((earlier, later) -> later);
    }
}
