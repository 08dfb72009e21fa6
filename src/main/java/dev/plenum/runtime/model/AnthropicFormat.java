package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;
import java.util.Objects;

/** Anthropic's Messages API. */
final class AnthropicFormat extends WireFormat {
    /** Anthropic requires a limit, and counts thinking against it. */
    private static final int REPLY_TOKENS = 16_384;

    AnthropicFormat() {
        super("anthropic", "messages", "content", ImageParts.ANTHROPIC);
    }

    @Override
    ChatModel connect(Model model, HttpClientBuilder http) {
        return AnthropicChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(BASE)
                .apiKey(NO_KEY)
                .modelName(model.model())
                .temperature(model.temperature())
                .maxTokens(Objects.requireNonNullElse(model.maxOutputTokens(), REPLY_TOKENS))
                .cacheSystemMessages(true)
                .maxRetries(0)
                .build();
    }

    @Override
    void offer(ObjectNode request, List<Tool> tools, boolean mayCall) {
        ArrayNode offered = request.putArray("tools");
        tools.forEach(tool -> offered.add(declaration(tool, "input_schema")));
        if (!mayCall) {
            request.putObject("tool_choice").put("type", "none");
        }
    }

    @Override
    void finish(ObjectNode request, Model model) {
        Model.Reasoning effort = model.reasoning();
        if (effort == Model.Reasoning.NONE) {
            request.putObject("thinking").put("type", "disabled");
        } else if (effort != null) {
            request.putObject("thinking").put("type", "adaptive");
            request.putObject("output_config")
                    .put("effort", effort == Model.Reasoning.MINIMAL ? "low" : effort.toString());
        }
        // Writing to the cache costs extra, so the thread is marked only where a next step may read it.
        if (request.has("tools") && !request.has("tool_choice")) {
            ArrayNode messages = history(request);
            markForCache(messages.path(messages.size() - 1));
        }
    }

    /** Asks for all up to the end of this content to be cached. Only a block can carry the mark. */
    static void markForCache(JsonNode message) {
        if (message instanceof ObjectNode owner && owner.path("content") instanceof TextNode text) {
            owner.putArray("content").addObject().put("type", "text").set("text", text);
        }
        JsonNode blocks = message.path("content");
        if (blocks.path(blocks.size() - 1) instanceof ObjectNode last) {
            last.putObject("cache_control").put("type", "ephemeral");
        }
    }

    @Override
    ArrayNode message(ObjectNode reply) {
        ArrayNode blocks = reply.withArrayProperty("content").deepCopy();
        // It may write an empty text beside a call, and refuses one in a request.
        blocks.removeIf(block ->
                isOfType(block, "text") && block.path("text").asText("").isEmpty());
        return reply.arrayNode().add(reply.objectNode().put("role", "assistant").<ObjectNode>set("content", blocks));
    }

    @Override
    List<WireCall> calls(ArrayNode message) {
        return objects(message.at("/0/content"))
                .filter(block -> isOfType(block, "tool_use"))
                .map(call -> new WireCall(call, "id", call, "input", WireCall.Kind.OBJECT_ARGUMENTS))
                .toList();
    }

    @Override
    void leaveText(ObjectNode reply) {
        dropNullTexts(reply.withArrayProperty("content").removeIf(block -> !isOfType(block, "text")));
    }

    /** LangChain4j would read one as the word "null". */
    static void dropNullTexts(JsonNode blocks) {
        if (blocks instanceof ArrayNode list) {
            list.removeIf(block -> block.path("text").isNull());
        }
    }

    @Override
    void answer(ArrayNode history, List<WireCall> calls, List<String> results) {
        ArrayNode blocks = history.addObject().put("role", "user").putArray("content");
        for (int i = 0; i < calls.size(); i++) {
            blocks.addObject()
                    .put("type", "tool_result")
                    .put("tool_use_id", calls.get(i).id())
                    .put("content", results.get(i));
        }
    }

    @Override
    void say(ArrayNode history, Prompt.Entry entry) {
        history.addObject()
                .put("role", entry.role().toString())
                .putArray("content")
                .addObject()
                .put("type", "text")
                .put("text", entry.content());
    }

    @Override
    void unbind(ArrayNode message) {
        if (message.at("/0/content") instanceof ArrayNode blocks) {
            blocks.removeIf(block -> block.path("type").asText().endsWith("thinking"));
        }
    }
}
