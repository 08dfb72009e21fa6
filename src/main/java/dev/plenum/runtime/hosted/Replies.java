package dev.plenum.runtime.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.outbound.CallFailed;
import dev.plenum.team.Model;

/** Checks a provider's reply, and mends the shapes that LangChain4j would misread. */
final class Replies {
    private Replies() {}

    static ObjectNode mended(Model.Provider provider, ObjectNode reply) {
        JsonNode blocked = reply.at("/promptFeedback/blockReason");
        if (blocked.isTextual()) {
            throw new CallFailed(Cause.REFUSED, "The provider blocked the prompt: " + blocked.asText() + ".");
        }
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
        if (provider == Model.Provider.GEMINI && !reply.hasNonNull("usageMetadata")) {
            // Gateways leave it out, and LangChain4j throws without it.
            reply.putObject("usageMetadata");
        }
        return reply;
    }
}
