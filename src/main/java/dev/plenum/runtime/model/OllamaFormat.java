package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;

/** Ollama's own chat API. */
final class OllamaFormat extends WireFormat {
    OllamaFormat() {
        super("ollama", "messages", "message", ImageParts.OLLAMA);
    }

    @Override
    ChatModel connect(Model model, HttpClientBuilder http) {
        return OllamaChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(BASE)
                .modelName(model.model())
                .temperature(model.temperature())
                .numPredict(model.maxOutputTokens())
                // By default Ollama has a small window, and silently drops the request to fit it.
                .numCtx(model.contextTokens())
                .truncate(false)
                .maxRetries(0)
                .build();
    }

    /** It has no way to forbid a call, so the last step rests on its closing words. */
    @Override
    void offer(ObjectNode request, List<Tool> tools, boolean mayCall) {
        ChatCompletionsFormat.declare(request, tools);
    }

    @Override
    void finish(ObjectNode request, Model model) {
        Model.Reasoning effort = model.reasoning();
        if (effort != null) {
            switch (effort) {
                case NONE -> request.put("think", false);
                case MINIMAL -> request.put("think", "low");
                case XHIGH, MAX -> request.put("think", "high");
                default -> request.put("think", effort.toString());
            }
        }
    }

    @Override
    ArrayNode message(ObjectNode reply) {
        return reply.arrayNode().add(reply.withObjectProperty("message").deepCopy());
    }

    @Override
    List<WireCall> calls(ArrayNode message) {
        return ChatCompletionsFormat.calls(message, WireCall.Kind.OPTIONAL_ID);
    }

    @Override
    void leaveText(ObjectNode reply) {
        reply.withObjectProperty("message").retain("role", "content");
    }

    @Override
    void answer(ArrayNode history, List<WireCall> calls, List<String> results) {
        for (int i = 0; i < calls.size(); i++) {
            ObjectNode result = history.addObject()
                    .put("role", "tool")
                    .put("tool_name", calls.get(i).name())
                    .put("content", results.get(i));
            if (!calls.get(i).id().isEmpty()) {
                result.put("tool_call_id", calls.get(i).id());
            }
        }
    }
}
