package dev.plenum.runtime.telemetry;

import dev.plenum.core.Json;
import dev.plenum.runtime.model.Exchange;
import dev.plenum.runtime.model.ModelRequest;
import dev.plenum.runtime.tools.ToolCalls;
import io.opentelemetry.api.trace.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Puts messages on a span, in the conventions' JSON. They are cut, since spans wait in memory for the collector. */
final class SpanTexts {
    private static final int LONGEST_TEXT = 8_000;
    private static final int LONGEST_HISTORY = 24_000;

    private SpanTexts() {}

    static String cut(String text) {
        return StringUtils.abbreviate(text, LONGEST_TEXT);
    }

    static void asked(Span span, String question) {
        span.setAttribute("gen_ai.input.messages", Json.write(List.of(message("user", question))));
    }

    static void asked(Span span, ModelRequest request) {
        List<Object> messages = new ArrayList<>();
        request.prompt()
                .messages()
                .forEach(entry -> messages.add(message(entry.role().toString(), entry.text())));
        messages.add(message("user", request.prompt().turnPrompt()));
        for (Exchange exchange : request.exchanges()) {
            List<ToolCalls.Request> calls = exchange.response().calls();
            messages.add(Map.of(
                    "role", "assistant", "parts", parts(exchange.response().text(), calls)));
            for (int i = 0; i < calls.size(); i++) {
                String result = cut(exchange.results().get(i));
                Object part =
                        Map.of("type", "tool_call_response", "id", calls.get(i).id(), "response", result);
                messages.add(Map.of("role", "tool", "parts", List.of(part)));
            }
        }
        if (!request.closing().isEmpty()) {
            messages.add(message("user", request.closing()));
        }
        span.setAttribute(
                        "gen_ai.system_instructions",
                        Json.write(parts(request.prompt().system(), List.of())))
                .setAttribute("gen_ai.input.messages", latest(messages));
    }

    static void answered(Span span, String text, List<ToolCalls.Request> calls, String reason) {
        span.setAttribute(
                "gen_ai.output.messages",
                Json.write(List.of(Map.of("role", "assistant", "parts", parts(text, calls), "finish_reason", reason))));
    }

    private static String latest(List<Object> messages) {
        Deque<String> kept = new ArrayDeque<>();
        int room = LONGEST_HISTORY;
        for (int i = messages.size() - 1; i >= 0 && room > 0; i--) {
            kept.addFirst(Json.write(messages.get(i)));
            room -= kept.getFirst().length();
        }
        return "[" + String.join(",", kept) + "]";
    }

    private static Object message(String role, String text) {
        return Map.of("role", role, "parts", parts(text, List.of()));
    }

    private static List<Object> parts(String text, List<ToolCalls.Request> calls) {
        List<Object> parts = new ArrayList<>();
        if (!text.isEmpty()) {
            parts.add(Map.of("type", "text", "content", cut(text)));
        }
        calls.forEach(call -> parts.add(
                Map.of("type", "tool_call", "id", call.id(), "name", call.name(), "arguments", cut(call.arguments()))));
        return parts;
    }
}
