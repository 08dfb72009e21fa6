package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.plenum.core.Wording;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** OpenAI's older API, which most other servers copy. */
final class ChatCompletionsFormat extends WireFormat {
    ChatCompletionsFormat() {
        super("chat_completions", "messages", "choices", ImageParts.CHAT_COMPLETIONS);
    }

    @Override
    ChatModel connect(Model model, HttpClientBuilder http) {
        // OpenAI's models refuse the older name of the limit, and many other servers know no other.
        boolean openAis = ModelAddress.isOpenAi(model)
                || ModelAddress.isAzure(model)
                || model.model().matches("(gpt-|o)\\d.*");
        return OpenAiChatModel.builder()
                .httpClientBuilder(http)
                .baseUrl(BASE)
                .modelName(model.model())
                .temperature(model.temperature())
                .maxCompletionTokens(openAis ? model.maxOutputTokens() : null)
                .maxTokens(openAis ? null : model.maxOutputTokens())
                .reasoningEffort(Objects.toString(model.reasoning(), null))
                // Others store nothing unasked, and some refuse the field.
                .store(ModelAddress.isOpenAi(model) ? Boolean.FALSE : null)
                .maxRetries(0)
                .build();
    }

    @Override
    void offer(ObjectNode request, List<Tool> tools, boolean mayCall) {
        declare(request, tools);
        if (!mayCall) {
            request.put("tool_choice", "none");
        }
    }

    static void declare(ObjectNode request, List<Tool> tools) {
        ArrayNode offered = request.putArray("tools");
        tools.forEach(
                tool -> offered.addObject().put("type", "function").set("function", declaration(tool, "parameters")));
    }

    /** Claude caches only what is marked, behind a gateway too. */
    @Override
    void finish(ObjectNode request, Model model) {
        if (model.model().contains("claude")) {
            ArrayNode messages = history(request);
            AnthropicFormat.markForCache(messages.path(0));
            if (request.has("tools")) {
                AnthropicFormat.markForCache(messages.path(messages.size() - 1));
            }
        }
    }

    @Override
    ArrayNode message(ObjectNode reply) {
        ArrayNode message = reply.arrayNode();
        if (reply.at("/choices/0/message") instanceof ObjectNode given) {
            ObjectNode own = given.deepCopy().put("role", "assistant");
            // Some servers leave the type out, and then refuse the call without it.
            objects(own.path("tool_calls"))
                    .filter(call -> !call.hasNonNull("type"))
                    .forEach(call -> call.put("type", "function"));
            message.add(own);
        }
        return message;
    }

    @Override
    List<WireCall> calls(ArrayNode message) {
        return calls(message, WireCall.Kind.QUOTED_ARGUMENTS);
    }

    static List<WireCall> calls(ArrayNode message, WireCall.Kind kind) {
        return objects(message.at("/0/tool_calls"))
                .map(call -> new WireCall(call, "id", call.withObjectProperty("function"), "arguments", kind))
                .toList();
    }

    @Override
    void leaveText(ObjectNode reply) {
        if (reply.at("/choices/0/message") instanceof ObjectNode message) {
            message.retain("role", "content");
            // Mistral's reasoning models answer in chunks.
            if (message.path("content") instanceof ArrayNode chunks) {
                message.put(
                        "content",
                        chunks.valueStream()
                                .filter(chunk -> isOfType(chunk, "text"))
                                .map(chunk -> chunk.path("text").asText(""))
                                .collect(Collectors.joining()));
            }
        }
    }

    @Override
    void answer(ArrayNode history, List<WireCall> calls, List<String> results) {
        for (int i = 0; i < calls.size(); i++) {
            history.addObject()
                    .put("role", "tool")
                    .put("tool_call_id", calls.get(i).id())
                    .put("content", results.get(i));
        }
    }

    @Override
    void say(ArrayNode history, Prompt.Entry entry) {
        // Mistral lets only the model speak after a result.
        if (entry.role() == Prompt.Speaker.USER
                && history.path(history.size() - 1) instanceof ObjectNode last
                && last.has("tool_call_id")) {
            last.put("content", last.path("content").asText() + "\n\n" + entry.content());
        } else {
            super.say(history, entry);
        }
    }

    @Override
    void show(ArrayNode history, Prompt.Entry entry) {
        // Images cannot join a result as words can, so the model speaks in between.
        if (!entry.pictures().isEmpty() && history.path(history.size() - 1).has("tool_call_id")) {
            say(history, Prompt.Entry.assistant(Wording.of("file.will-look")));
        }
        super.show(history, entry);
    }
}
