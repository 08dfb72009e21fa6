package dev.plenum.slack.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.ChannelId;
import dev.plenum.engine.outbox.Post;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jboss.logging.Logger;

/** Slack has no idempotency key, so each part of a post carries a mark by which it can be found again. */
final class Receipts {
    private static final Logger LOG = Logger.getLogger(Receipts.class);
    private static final int PAGE_SIZE = 200;
    private static final int MAX_THREAD_PAGES = 50;
    private static final int MAX_CHANNEL_PAGES = 3;

    private final WebApi api;

    Receipts(WebApi api) {
        this.api = api;
    }

    static String mark(Post post, int part) {
        return mark("plenum_post", post.id(), part);
    }

    static String progressMark(UUID id) {
        return mark("plenum_progress", id, 0);
    }

    private static String mark(String type, UUID id, int part) {
        ObjectNode mark = JsonNodeFactory.instance.objectNode().put("event_type", type);
        mark.putObject("event_payload").put("id", id.toString()).put("part", Integer.toString(part));
        return mark.toString();
    }

    /**
     * The {@code ts} of each part that Slack shows, by its number. Where Slack will not tell, a part counts as not sent:
     * a duplicate is better than a loss.
     *
     * @param thread empty to look at the channel's newest top-level messages
     */
    Map<Integer, String> find(ChannelId channel, UUID id, String thread) throws WebApiException {
        Map<Integer, String> found = new HashMap<>();
        String cursor = "";
        for (int pages = 0; pages < (thread.isEmpty() ? MAX_CHANNEL_PAGES : MAX_THREAD_PAGES); pages++) {
            JsonNode page;
            try {
                page = api.history(channel, thread, cursor, PAGE_SIZE);
            } catch (WebApiException e) {
                // Some apps get one page a minute. Starting over would never get past the first.
                if (e.isLasting() || (pages > 0 && e.kind() == WebApiException.Kind.LIMITED)) {
                    LOG.warnf("Cannot see whether post %s arrived (%s). It may appear twice.", id, e.reason());
                    break;
                }
                throw e;
            }
            collect(id, page.path("messages"), found);
            cursor = WebApi.nextCursor(page);
            if (cursor.isEmpty() || (thread.isEmpty() && !found.isEmpty())) {
                break;
            }
        }
        return found;
    }

    boolean isGone(Post post, String thread) {
        try {
            api.history(post.channel(), thread, "", PAGE_SIZE);
            return false;
        } catch (WebApiException e) {
            return e.reason().equals("thread_not_found");
        }
    }

    private void collect(UUID id, JsonNode messages, Map<Integer, String> found) throws WebApiException {
        for (JsonNode message : messages) {
            JsonNode mark = message.at("/metadata/event_payload");
            String user = message.path("user").textValue();
            String bot = message.path("bot_id").textValue();
            if (mark.path("id").asText().equals(id.toString())
                    && mark.path("part").isTextual()
                    && api.self().wrote(user, bot)) {
                found.putIfAbsent(mark.path("part").asInt(), message.path("ts").asText());
            }
        }
    }
}
