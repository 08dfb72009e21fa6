package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;

/** Gemini's generateContent. */
final class GeminiFormat extends WireFormat {
    GeminiFormat() {
        super("gemini", "contents", "candidates", ImageParts.GEMINI);
    }

    @Override
    ChatModel connect(Model model, HttpClientBuilder http) {
        return GoogleAiGeminiChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(BASE)
                .apiKey(NO_KEY)
                // Its own list of models gives each name with this prefix.
                .modelName(model.model().replaceFirst("^models/", ""))
                .temperature(model.temperature())
                .maxOutputTokens(model.maxOutputTokens())
                .maxRetries(0)
                .build();
    }

    @Override
    void offer(ObjectNode request, List<Tool> tools, boolean mayCall) {
        ArrayNode offered = request.putArray("tools").addObject().putArray("functionDeclarations");
        // Under "parameters" it takes only a part of JSON Schema.
        tools.forEach(tool -> offered.add(declaration(tool, "parametersJsonSchema")));
        if (!mayCall) {
            request.putObject("toolConfig").putObject("functionCallingConfig").put("mode", "NONE");
        }
    }

    @Override
    void finish(ObjectNode request, Model model) {
        // Paid projects keep requests unless told otherwise. Vertex AI has no such field.
        if (!ModelAddress.host(model).endsWith("aiplatform.googleapis.com")) {
            request.put("store", false);
        }
        Model.Reasoning effort = model.reasoning();
        if (effort != null) {
            ObjectNode thinking = request.withObjectProperty("generationConfig").putObject("thinkingConfig");
            switch (effort) {
                case NONE -> thinking.put("thinkingBudget", 0);
                case XHIGH, MAX -> thinking.put("thinkingLevel", "high");
                default -> thinking.put("thinkingLevel", effort.toString());
            }
        }
    }

    @Override
    ArrayNode message(ObjectNode reply) {
        return reply.at("/candidates/0/content") instanceof ObjectNode content
                ? reply.arrayNode().add(content.deepCopy().put("role", "model"))
                : reply.arrayNode();
    }

    @Override
    List<WireCall> calls(ArrayNode message) {
        return message.at("/0/parts")
                .valueStream()
                .map(part -> part.path("functionCall"))
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .map(call -> new WireCall(call, "id", call, "args", WireCall.Kind.OPTIONAL_ID))
                .toList();
    }

    @Override
    void leaveText(ObjectNode reply) {
        // Both are optional, and LangChain4j throws without them.
        reply.putObject("usageMetadata");
        if (reply.at("/candidates/0") instanceof ObjectNode candidate) {
            candidate.put("finishReason", "STOP");
        }
        if (reply.at("/candidates/0/content/parts") instanceof ArrayNode parts) {
            parts.removeIf(
                    part -> !part.hasNonNull("text") || part.path("thought").asBoolean());
        }
    }

    @Override
    void answer(ArrayNode history, List<WireCall> calls, List<String> results) {
        ArrayNode parts = history.addObject().put("role", "user").putArray("parts");
        for (int i = 0; i < calls.size(); i++) {
            ObjectNode result = parts.addObject()
                    .putObject("functionResponse")
                    .put("name", calls.get(i).name());
            result.putObject("response").put("output", results.get(i));
            if (!calls.get(i).id().isEmpty()) {
                result.put("id", calls.get(i).id());
            }
        }
    }

    @Override
    void say(ArrayNode history, Prompt.Entry entry) {
        history.addObject()
                .put("role", entry.role() == Prompt.Speaker.USER ? "user" : "model")
                .putArray("parts")
                .addObject()
                .put("text", entry.content());
    }
}
