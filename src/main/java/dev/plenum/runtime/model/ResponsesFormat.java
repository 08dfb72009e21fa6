package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesChatModel;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;
import java.util.Objects;

/** OpenAI's Responses API. Nothing is stored there, so reasoning travels encrypted in each request. */
final class ResponsesFormat extends WireFormat {
    private final boolean reasons;

    /** @param reasons false for a model that refuses to be asked for its reasoning */
    ResponsesFormat(boolean reasons) {
        super("responses", "input", "output", ImageParts.RESPONSES);
        this.reasons = reasons;
    }

    @Override
    ChatModel connect(Model model, HttpClientBuilder http) {
        return OpenAiResponsesChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(BASE)
                .modelName(model.model())
                .temperature(model.temperature())
                .maxOutputTokens(model.maxOutputTokens())
                .reasoningEffort(Objects.toString(model.reasoning(), null))
                .store(false)
                .include(reasons ? List.of("reasoning.encrypted_content") : List.of())
                .build();
    }

    @Override
    void offer(ObjectNode request, List<Tool> tools, boolean mayCall) {
        ArrayNode offered = request.putArray("tools");
        // Strict is the default here, and would make every optional parameter a required one.
        tools.forEach(tool -> offered.add(
                declaration(tool, "parameters").put("type", "function").put("strict", false)));
        if (!mayCall) {
            request.put("tool_choice", "none");
        }
    }

    @Override
    void finish(ObjectNode request, Model model) {
        ModelAddress.azureDeployment(model).ifPresent(deployment -> request.put("model", deployment));
    }

    @Override
    ArrayNode message(ObjectNode reply) {
        return reply.withArrayProperty("output").deepCopy();
    }

    @Override
    List<WireCall> calls(ArrayNode message) {
        return objects(message)
                .filter(item -> isOfType(item, "function_call"))
                .map(call -> new WireCall(call, "call_id", call, "arguments", WireCall.Kind.QUOTED_ARGUMENTS))
                .toList();
    }

    @Override
    void leaveText(ObjectNode reply) {
        ArrayNode output = reply.withArrayProperty("output");
        output.removeIf(item -> !isOfType(item, "message"));
        if (output.findValuesAsText("phase").contains("final_answer")) {
            output.removeIf(item -> item.path("phase").asText().equals("commentary"));
        }
        output.forEach(item -> AnthropicFormat.dropNullTexts(item.path("content")));
    }

    @Override
    void answer(ArrayNode history, List<WireCall> calls, List<String> results) {
        for (int i = 0; i < calls.size(); i++) {
            history.addObject()
                    .put("type", "function_call_output")
                    .put("call_id", calls.get(i).id())
                    .put("output", results.get(i));
        }
    }
}
