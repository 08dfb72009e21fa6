package dev.plenum.slack.backfill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.platform.http.Deadline;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * One page of a channel or a thread.
 *
 * @param messages oldest first
 * @param next empty on the last page
 * @param askedAt by Plenum's clock
 */
record HistoryPage(List<SlackEvent> messages, String next, Instant askedAt) {
    static final Duration FOR_LOOKUPS = Duration.ofSeconds(30);

    /** An event may come before a read of its thread shows what it tells of. */
    private static final Duration UNTIL_READABLE = Duration.ofSeconds(10);

    private static final int SIZE = 200;

    /** The task's thread or, if it has none, its channel. */
    static HistoryPage read(BackfillTask task, SlackContext link, Instant now) throws WebApiException {
        JsonNode answer = link.api().history(task.channelId(), task.thread(), task.cursor(), SIZE);
        List<SlackEvent> messages = answer.path("messages")
                .valueStream()
                .map(message -> ((ObjectNode) message).put("type", "message").put("channel", task.channel()))
                .map(HistoryPage::eventOf)
                .sorted(Comparator.comparing(SlackEvent::ts))
                .toList();
        return new HistoryPage(messages, WebApi.nextCursor(answer), now);
    }

    static SlackEvent eventOf(JsonNode message) {
        return new SlackEvent(message, Deadline.after(FOR_LOOKUPS), false);
    }

    /** The {@code ts} up to which it surely shows what happened. */
    String settled() {
        return SlackEvent.tsOf(askedAt.minus(UNTIL_READABLE));
    }
}
