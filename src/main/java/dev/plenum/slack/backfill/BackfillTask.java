package dev.plenum.slack.backfill;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.files.FileWanted;
import dev.plenum.engine.intake.IncomingMessage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something to read from Slack that may take longer than an event can wait. It is stored as JSON.
 *
 * @param since the {@code ts} from which messages are news; for {@link Kind#DOWNLOAD}, the attachment's id
 * @param cursor where its next page starts
 * @param pages how many it has read of those that count toward its limit
 * @param setbacks how often in a row it has failed, rate limits aside
 * @param event for {@link Kind#FILES}, as Slack sent it; for {@link Kind#THREAD}, the news of earlier pages; for
 *     {@link Kind#THUMBS}, the threads that follow
 * @param readTo for {@link Kind#THREAD}, the last {@code ts} of earlier pages
 */
public record BackfillTask(
        Kind kind,
        String channel,
        String thread,
        String since,
        String cursor,
        int pages,
        int setbacks,
        String event,
        @Nullable String readTo) {
    enum Kind {
        CHANNEL,
        THREAD,
        ADOPT,
        CHATS,
        /** A message whose files an earlier version had yet to fetch. */
        FILES,
        DOWNLOAD,
        DETAILS,
        /** Threads that are read one after another, for their ratings alone. */
        THUMBS
    }

    private static BackfillTask of(Kind kind, String channel, String thread, String since) {
        return new BackfillTask(kind, channel, thread, since, "", 0, 0, "", null);
    }

    static BackfillTask readChannel(ChannelId channel, String since) {
        return of(Kind.CHANNEL, channel.value(), "", since);
    }

    /** Finds the chats with the app that began around the gap, which no conversation knows of. */
    static BackfillTask findChats(String since) {
        return of(Kind.CHATS, "", "", since);
    }

    static BackfillTask readThread(ChannelId channel, String thread, String since) {
        return of(Kind.THREAD, channel.value(), thread, since);
    }

    static Optional<BackfillTask> readThumbs(String channel, List<String> threads, String since) {
        if (threads.isEmpty()) {
            return Optional.empty();
        }
        String others = String.join(" ", threads.subList(1, threads.size()));
        return Optional.of(new BackfillTask(Kind.THUMBS, channel, threads.get(0), since, "", 0, 0, others, null));
    }

    public static BackfillTask adopt(IncomingMessage call) {
        return of(Kind.ADOPT, call.channel().value(), call.thread(), call.id());
    }

    static BackfillTask download(FileWanted file) {
        return of(Kind.DOWNLOAD, file.channel().value(), "", file.attachment().toString());
    }

    public static BackfillTask readDetails(IncomingMessage waiting) {
        return of(Kind.DETAILS, waiting.channel().value(), waiting.thread(), waiting.id());
    }

    /** The same for the same work, which is then done once. */
    String id() {
        return String.join("/", kind.name(), channel, thread, since);
    }

    ChannelId channelId() {
        return new ChannelId(channel);
    }

    BackfillTask nextPage(String nextCursor) {
        return nextPage(nextCursor, pages + 1);
    }

    BackfillTask nextPage(String nextCursor, int pagesRead) {
        return new BackfillTask(kind, channel, thread, since, nextCursor, pagesRead, 0, event, readTo);
    }

    BackfillTask carrying(String news, String lastTs) {
        return new BackfillTask(kind, channel, thread, since, cursor, pages, setbacks, news, lastTs);
    }

    /** Empty when it is time to give up: after about a day, eight minutes for a file, or one if a turn is waiting. */
    Optional<BackfillTask> setBack() {
        int most = switch (kind) {
            case CHANNEL, THREAD, CHATS, THUMBS -> 300;
            case DOWNLOAD -> 8;
            case ADOPT, FILES, DETAILS -> 5;
        };
        return setbacks < most
                ? Optional.of(
                        new BackfillTask(kind, channel, thread, since, cursor, pages, setbacks + 1, event, readTo))
                : Optional.empty();
    }

    /** Doubles with each setback, up to five minutes. */
    Duration pause() {
        return Duration.ofSeconds(Math.min(300, 1L << Math.min(setbacks, 9)));
    }

    /** Between two pages. Ratings can wait, so they leave most of Slack's allowance to what people are waiting for. */
    Duration pace() {
        return Duration.ofSeconds(kind == Kind.THUMBS ? 5 : 0);
    }

    Duration pauseAtLimit(Duration asked) {
        return asked.multipliedBy(kind == Kind.THUMBS ? 5 : 1);
    }
}
