package dev.plenum.runtime.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Failure.Cause;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.model.ImageParts;
import dev.plenum.team.Endpoint;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between the protocols of remote agents. */
final class Wire {
    private Wire() {}

    static ObjectNode request(Endpoint.Protocol protocol, String system, List<Prompt.Entry> messages, UUID session) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        if (protocol == Endpoint.Protocol.RESPONSES) {
            ArrayNode input = body.put("instructions", system).putArray("input");
            messages.forEach(
                    message -> add(input, message, ImageParts.RESPONSES).put("type", "message"));
            body.putObject("conversation").put("id", session.toString());
        } else {
            ArrayNode items = body.putArray("messages");
            items.addObject().put("role", "system").put("content", system);
            messages.forEach(message -> add(items, message, ImageParts.CHAT_COMPLETIONS));
        }
        return body;
    }

    /** The reply without any separate reasoning; empty if the agent said nothing. */
    static String text(Endpoint.Protocol protocol, JsonNode reply) {
        Stream<JsonNode> contents = protocol == Endpoint.Protocol.RESPONSES
                ? list(reply, "output", protocol)
                        .filter(item -> item.path("type").asText().equals("message"))
                        .map(item -> item.path("content"))
                : list(reply, "choices", protocol).map(choice -> choice.at("/message/content"));
        return contents.map(Wire::spoken).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n\n"));
    }

    private static ObjectNode add(ArrayNode items, Prompt.Entry message, ImageParts images) {
        ObjectNode item =
                items.addObject().put("role", message.role().toString()).put("content", message.text());
        images.addTo(item, List.of(message));
        return item;
    }

    private static Stream<JsonNode> list(JsonNode reply, String field, Endpoint.Protocol protocol) {
        if (!reply.path(field).isArray()) {
            throw new CallFailed(
                    Cause.BAD_REPLY,
                    "The reply has no \"" + field + "\" list. Does the endpoint speak " + protocol + "?");
        }
        return reply.path(field).valueStream();
    }

    /** Content is a string, or a list of parts of which only some are speech. */
    private static String spoken(JsonNode content) {
        if (content.isTextual()) {
            return content.asText();
        }
        StringBuilder text = new StringBuilder();
        for (JsonNode part : content) {
            String type = part.path("type").asText();
            if (part.path("text").isTextual() && !type.contains("reasoning") && !type.contains("thinking")) {
                text.append(part.path("text").asText());
            }
        }
        return text.toString();
    }
}
