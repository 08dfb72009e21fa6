package dev.plenum.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.conversation.ChannelId;

/** The {@code event} of a delivery from Slack. A field that is absent reads as empty. */
record Event(JsonNode json, Deadline deadline) {

    String field(String name) {
        return json.path(name).asText("");
    }

    ChannelId channel() {
        return new ChannelId(field("channel"));
    }

    /** The message that it is about. An edit or a deletion has a {@code ts} of its own, and holds the message within. */
    JsonNode message() {
        return switch (field("subtype")) {
            case "message_changed" -> json.path("message");
            case "message_deleted" -> json.path("previous_message");
            default -> json;
        };
    }

    String ts() {
        return json.path("deleted_ts").asText(message().path("ts").asText(""));
    }

    String thread() {
        return message().path("thread_ts").asText(ts());
    }
}
