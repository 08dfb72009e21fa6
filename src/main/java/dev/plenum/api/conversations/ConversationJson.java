package dev.plenum.api.conversations;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plenum.api.Api;
import dev.plenum.app.conversations.DeliberationView;
import dev.plenum.app.conversations.Listed;
import dev.plenum.app.conversations.Transcript;
import dev.plenum.app.conversations.WaitView;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Opening;
import dev.plenum.core.Outcome;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.ConversationSummary.Conclusion;
import dev.plenum.engine.store.Notice;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A conversation on the wire. In a list it has its opening in place of messages and notices. */
@Schema(name = "Conversation")
public record ConversationJson(
        UUID id,
        ChannelId channel,
        boolean direct,
        @Schema(enumeration = {"open", "closed"}) String status,
        @Nullable Outcome outcome,
        @Nullable Conclusion conclusion,
        boolean queued,
        List<EnsName> working,
        List<WaitView> waiting,
        Instant createdAt,
        @Nullable Instant closedAt,
        @Nullable Instant concludesAt,
        @Nullable Instant expiresAt,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Opening opening,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<MessageJson> messages,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Integer> answers,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<NoticeJson> notices,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DeliberationView deliberation) {

    @Schema(name = "Message")
    record MessageJson(int seq, String author, String text, Instant createdAt, List<FileJson> files) {
        static MessageJson of(Message message) {
            return new MessageJson(
                    message.seq(),
                    message.author().name(),
                    message.text(),
                    message.createdAt(),
                    message.attachments().stream().map(FileJson::of).toList());
        }
    }

    @Schema(name = "Notice")
    record NoticeJson(String text, Instant createdAt) {
        static NoticeJson of(Notice notice) {
            return new NoticeJson(notice.text(), notice.createdAt());
        }
    }

    record StatusJson(
            String status,
            @Nullable Outcome outcome,
            @Nullable Conclusion conclusion,
            boolean queued,
            List<EnsName> working,
            Map<String, String> progress,
            List<WaitView> waiting,
            List<Integer> answers) {
        static StatusJson of(Transcript transcript) {
            ConversationSummary summary = transcript.summary();
            return new StatusJson(
                    statusOf(summary),
                    summary.outcome(),
                    summary.conclusion(),
                    summary.queued(),
                    summary.working(),
                    summary.progress().entrySet().stream()
                            .collect(Collectors.toMap(doing -> doing.getKey().value(), Map.Entry::getValue)),
                    WaitView.of(summary),
                    transcript.answers());
        }
    }

    static ConversationJson listed(Listed listed) {
        return of(listed.summary(), listed.opening(), null, null, null, null);
    }

    public static RestResponse<ConversationJson> created(Transcript transcript) {
        return RestResponse.ResponseBuilder.create(RestResponse.Status.CREATED, of(transcript))
                .header(
                        "Location",
                        Api.ROOT + "/conversations/" + transcript.summary().id())
                .build();
    }

    static ConversationJson of(Transcript transcript) {
        return of(
                transcript.summary(),
                null,
                transcript.messages().stream().map(MessageJson::of).toList(),
                transcript.answers(),
                transcript.notices().stream().map(NoticeJson::of).toList(),
                transcript.deliberation());
    }

    private static ConversationJson of(
            ConversationSummary summary,
            @Nullable Opening opening,
            @Nullable List<MessageJson> messages,
            @Nullable List<Integer> answers,
            @Nullable List<NoticeJson> notices,
            @Nullable DeliberationView deliberation) {
        return new ConversationJson(
                summary.id(),
                summary.channel(),
                summary.direct(),
                statusOf(summary),
                summary.outcome(),
                summary.conclusion(),
                summary.queued(),
                summary.working(),
                WaitView.of(summary),
                summary.createdAt(),
                summary.closedAt(),
                summary.concludesAt(),
                summary.expiresAt(),
                opening,
                messages,
                answers,
                notices,
                deliberation);
    }

    private static String statusOf(ConversationSummary summary) {
        return summary.isOpen() ? "open" : "closed";
    }
}
