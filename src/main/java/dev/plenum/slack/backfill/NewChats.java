package dev.plenum.slack.backfill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.ChannelId;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Finds the people who may have written to the app for the first time while it could not hear. */
final class NewChats {
    /** Slack makes a chat when someone opens it, which may be a while before they write. */
    private static final Duration BEFORE_THE_GAP = Duration.ofDays(7);

    private NewChats() {}

    /** Reads one page of the app's chats, and gives the task for the next. */
    static Optional<BackfillTask> find(BackfillTask task, WebApi api, BackfillTasks tasks) throws WebApiException {
        JsonNode answer =
                api.json("users.conversations", Map.of("types", "im", "limit", "999", "cursor", task.cursor()));
        long earliest = SlackEvent.timeOf(task.since()).minus(BEFORE_THE_GAP).getEpochSecond();
        for (JsonNode chat : answer.path("channels")) {
            if (chat.path("created").asLong() >= earliest) {
                tasks.send(
                        BackfillTask.readChannel(new ChannelId(chat.path("id").asText()), task.since()));
            }
        }
        String next = WebApi.nextCursor(answer);
        return next.isEmpty() ? Optional.empty() : Optional.of(task.nextPage(next));
    }
}
