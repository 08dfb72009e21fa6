package dev.plenum.runtime.hosted;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Json;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolCalls;
import dev.plenum.runtime.tools.ToolWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Puts a request into LangChain4j's terms, and reads the response. */
final class Chat {
    private static final Logger LOG = Logger.getLogger(Chat.class);
    /** LangChain4j's name for it among a message's attributes. */
    private static final String SIGNATURE = "thinking_signature";

    private Chat() {}

    /** @param closing a last word after the exchanges; may be empty */
    static ChatRequest request(Prompt prompt, List<Tool> tools, List<Exchange> exchanges, String closing) {
        List<ChatMessage> messages = opening(prompt);
        for (Exchange exchange : exchanges) {
            List<ToolExecutionRequest> calls =
                    exchange.said().calls().stream().map(Chat::echo).toList();
            String signature = exchange.said().signature();
            messages.add(AiMessage.builder()
                    .text(StringUtils.defaultIfBlank(exchange.said().text(), null))
                    .toolExecutionRequests(calls)
                    .attributes(signature == null ? Map.of() : Map.of(SIGNATURE, signature))
                    .build());
            for (int i = 0; i < calls.size(); i++) {
                messages.add(ToolExecutionResultMessage.from(
                        calls.get(i),
                        StringUtils.defaultIfBlank(exchange.results().get(i), ToolWording.of("call.empty"))));
            }
        }
        if (!closing.isEmpty()) {
            messages.add(UserMessage.from(closing));
        }
        return ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(
                        tools.stream().flatMap(tool -> describe(tool).stream()).toList())
                .build();
    }

    /** @param key makes an id for a call to which the provider gave none */
    static Said read(ChatResponse response, boolean cut, String key) {
        List<ToolCalls.Request> calls = new ArrayList<>();
        for (ToolExecutionRequest call : response.aiMessage().toolExecutionRequests()) {
            calls.add(new ToolCalls.Request(
                    StringUtils.defaultIfBlank(call.id(), "call_" + key.replaceAll("\\W", "_") + "_" + calls.size()),
                    StringUtils.defaultString(call.name()),
                    StringUtils.defaultIfBlank(call.arguments(), "{}")));
        }
        return new Said(
                StringUtils.defaultString(response.aiMessage().text()),
                calls,
                response.aiMessage().attribute(SIGNATURE, String.class),
                cut,
                usage(response.tokenUsage()));
    }

    /** All that a provider would count. */
    static Stream<String> texts(ChatRequest request) {
        return Stream.concat(
                request.messages().stream().map(Chat::text),
                request.toolSpecifications().stream().map(ToolSpecification::toJson));
    }

    private static String text(ChatMessage message) {
        if (message instanceof AiMessage said) {
            return StringUtils.defaultString(said.text())
                    + said.toolExecutionRequests().stream()
                            .map(call -> call.name() + call.arguments())
                            .collect(Collectors.joining());
        }
        if (message instanceof ToolExecutionResultMessage result) {
            return result.text();
        }
        return message instanceof SystemMessage system ? system.text() : ((UserMessage) message).singleText();
    }

    /** Many models insist that roles alternate, so neighbours of one role become one. Each starts with its author. */
    private static List<ChatMessage> opening(Prompt prompt) {
        List<Prompt.Entry> entries = new ArrayList<>(prompt.messages());
        entries.add(Prompt.Entry.user(prompt.turnPrompt()));
        entries.removeIf(entry -> entry.content().isBlank());
        List<ChatMessage> chat = new ArrayList<>(List.of(SystemMessage.from(prompt.system())));
        List<String> run = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Prompt.Speaker role = entries.get(i).role();
            run.add(entries.get(i).content());
            if (i + 1 == entries.size() || entries.get(i + 1).role() != role) {
                String text = String.join("\n\n", run);
                chat.add(role == Prompt.Speaker.USER ? UserMessage.from(text) : AiMessage.from(text));
                run.clear();
            }
        }
        return chat;
    }

    /** Providers refuse a history that holds the very mistakes that their models make. */
    private static ToolExecutionRequest echo(ToolCalls.Request call) {
        return ToolExecutionRequest.builder()
                .id(call.id())
                .name(Tool.usable(StringUtils.defaultIfBlank(call.name(), "unnamed")))
                .arguments(Json.object(call.arguments()).isPresent() ? call.arguments() : "{}")
                .build();
    }

    private static Optional<ToolSpecification> describe(Tool tool) {
        try {
            return Optional.of(ToolSpecification.fromJson(Json.write(
                    Map.of("name", tool.name(), "description", tool.description(), "parameters", tool.parameters()))));
        } catch (RuntimeException e) {
            LOG.warnf("The tool %s is left out, since its schema cannot be read: %s", tool.name(), e.getMessage());
            return Optional.empty();
        }
    }

    private static Answer.@Nullable Usage usage(@Nullable TokenUsage usage) {
        if (usage == null || (usage.inputTokenCount() == null && usage.outputTokenCount() == null)) {
            return null;
        }
        int in = Objects.requireNonNullElse(usage.inputTokenCount(), 0);
        int out = Objects.requireNonNullElse(usage.outputTokenCount(), 0);
        // Gemini bills thinking as output, but counts it only in the total.
        int rest = in == 0 ? 0 : Objects.requireNonNullElse(usage.totalTokenCount(), 0) - in;
        return new Answer.Usage(in, Math.max(out, rest));
    }
}
