package dev.plenum.runtime.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.outbound.CallFailed;
import dev.plenum.runtime.StopReasons;
import dev.plenum.team.Model;
import java.util.stream.Collectors;

/** Checks a provider's reply, and mends the shapes that LangChain4j would misread. */
final class Replies {
    private Replies() {}

    static ObjectNode mended(Model.Provider provider, ObjectNode reply) {
        JsonNode blocked = reply.at("/promptFeedback/blockReason");
        if (blocked.isTextual()) {
            throw new CallFailed(Cause.REFUSED, "The provider blocked the prompt: " + blocked.asText() + ".");
        }
        StopReasons.check(reply);
        String field = switch (provider) {
            case OPENAI -> "choices";
            case ANTHROPIC -> "content";
            case GEMINI -> "candidates";
            case OLLAMA -> "message";
        };
        if (!reply.has(field)) {
            throw new CallFailed(
                    Cause.BAD_REPLY, "The reply has no \"" + field + "\". Does the server speak " + provider + "?");
        }
        if (provider == Model.Provider.ANTHROPIC && reply.path(field) instanceof ArrayNode blocks) {
            // A null text would be read as the word "null".
            blocks.removeIf(block -> block.path("text").isNull());
        }
        if (provider == Model.Provider.GEMINI) {
            mendGemini(reply);
        }
        if (provider == Model.Provider.OPENAI && reply.at("/choices/0/message") instanceof ObjectNode message) {
            mendOpenAi(message);
        }
        return reply;
    }

    /** Each of these is optional. Without it LangChain4j throws, or gives the word "null" as the arguments. */
    private static void mendGemini(ObjectNode reply) {
        if (!reply.hasNonNull("usageMetadata")) {
            reply.putObject("usageMetadata");
        }
        if (reply.at("/candidates/0") instanceof ObjectNode candidate && !candidate.hasNonNull("finishReason")) {
            candidate.put("finishReason", "STOP");
        }
        for (JsonNode part : reply.at("/candidates/0/content/parts")) {
            if (part.path("functionCall") instanceof ObjectNode call && !call.hasNonNull("args")) {
                call.putObject("args");
            }
        }
    }

    private static void mendOpenAi(ObjectNode message) {
        // Mistral's reasoning models answer in chunks, where LangChain4j reads only a string.
        if (message.path("content") instanceof ArrayNode chunks) {
            message.put(
                    "content",
                    chunks.valueStream()
                            .filter(chunk -> chunk.path("type").asText().equals("text"))
                            .map(chunk -> chunk.path("text").asText(""))
                            .collect(Collectors.joining()));
        }
        // LangChain4j drops a call that names no type, without a word.
        for (JsonNode each : message.path("tool_calls")) {
            if (each instanceof ObjectNode call && call.has("function") && !call.hasNonNull("type")) {
                call.put("type", "function");
            }
        }
    }
}
