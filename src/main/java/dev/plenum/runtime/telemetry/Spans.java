package dev.plenum.runtime.telemetry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.Failure;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Costs;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.model.ModelRequest;
import dev.plenum.runtime.model.ModelResponse;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Agent;
import dev.plenum.team.Model;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records the parts of a turn. Outside {@link Telemetry#during}, each method only runs its work. */
public final class Spans {
    static final ContextKey<Trace> TRACE = ContextKey.named("plenum-trace");

    private Spans() {}

    record Trace(Tracer tracer, UUID conversation, BooleanSupplier hasText) {
        SpanBuilder span(String operation, String subject, SpanKind kind) {
            return tracer.spanBuilder(operation + " " + subject)
                    .setSpanKind(kind)
                    .setAttribute("gen_ai.operation.name", operation)
                    .setAttribute("gen_ai.conversation.id", conversation.toString())
                    .setAttribute("session.id", conversation.toString());
        }
    }

    /** Fills a span as it ends, and only then knows whether its turn has become private. */
    private interface Description<T> {
        /** @param result null if the work threw */
        void fill(Span span, @Nullable T result, boolean withText);
    }

    /** For work that goes to another thread. */
    public static <T> Callable<T> carried(Callable<T> work) {
        return Context.current().wrap(work);
    }

    /** An attempt at a turn, or a sub-agent's task. */
    public static Answer agent(Call call, Supplier<Answer> work) {
        Agent agent = call.agent();
        SpanKind kind = agent.endpoint() == null ? SpanKind.INTERNAL : SpanKind.CLIENT;
        return within("invoke_agent", agent.name().value(), kind, work, (span, answer, withText) -> {
            span.setAttribute("gen_ai.agent.name", agent.name().value())
                    .setAttribute("gen_ai.provider.name", providerOf(agent))
                    .setAttribute("plenum.turn.id", call.turnId().toString());
            if (withText) {
                call.answering().ifPresent(message -> SpanTexts.asked(span, message.text()));
            }
            if (answer instanceof Answer.Replied reply) {
                // A hosted agent's tokens are on its model calls, and must not be counted twice.
                count(span, agent.endpoint() == null ? null : reply.usage());
                if (withText) {
                    SpanTexts.answered(span, reply.text(), List.of(), "stop");
                }
            } else if (answer instanceof Answer.Failed failed) {
                // A server's complaint may quote the prompt.
                fail(span, nameOf(failed.failure()), withText ? failed.failure().detail() : "");
            } else if (answer != null) {
                span.setAttribute("plenum.waiting", true);
            }
        });
    }

    public static ModelResponse chat(Model model, ModelRequest request, Supplier<ModelResponse> work) {
        return within("chat", model.model(), SpanKind.CLIENT, work, (span, response, withText) -> {
            describe(span, model);
            if (withText) {
                SpanTexts.asked(span, request);
            }
            if (response != null) {
                String reason = response.cut() ? "length" : response.calls().isEmpty() ? "stop" : "tool_call";
                span.setAttribute(AttributeKey.stringArrayKey("gen_ai.response.finish_reasons"), List.of(reason));
                if (withText) {
                    SpanTexts.answered(span, response.text(), response.calls(), reason);
                }
            }
        });
    }

    /** Within {@link #chat}: what the provider says of its reply, even one that cannot be used. */
    public static void replied(Model model, JsonNode reply, Answer.@Nullable Usage usage) {
        Span span = Span.current();
        if (span.isRecording()) {
            span.setAttribute(
                    "gen_ai.response.model",
                    reply.path(reply.has("model") ? "model" : "modelVersion").asText(model.model()));
            count(span, usage);
            if (usage != null && model.price() != null) {
                span.setAttribute(
                        "gen_ai.usage.cost", Costs.of(model, usage).money().doubleValue());
            }
        }
    }

    public static <T> T embeddings(Model model, Supplier<T> work) {
        return within(
                "embeddings", model.model(), SpanKind.CLIENT, work, (span, result, withText) -> describe(span, model));
    }

    public static Tool.Result tool(Step call, String id, Supplier<Tool.Result> work) {
        return within("execute_tool", call.name(), SpanKind.INTERNAL, work, (span, result, withText) -> {
            span.setAttribute("gen_ai.tool.name", call.name())
                    .setAttribute("gen_ai.tool.call.id", id)
                    .setAttribute("gen_ai.tool.type", "function");
            if (result != null && result.waiting() != null) {
                span.setAttribute("plenum.waiting", true);
            } else if (result != null && result.failed()) {
                fail(span, "tool_error", "");
            }
            if (withText) {
                span.setAttribute("gen_ai.tool.call.arguments", SpanTexts.cut(call.input()));
                if (result != null) {
                    span.setAttribute("gen_ai.tool.call.result", SpanTexts.cut(result.text()));
                }
            }
        });
    }

    public static <T> T search(String source, String query, Supplier<T> work) {
        return within("retrieval", source, SpanKind.CLIENT, work, (span, found, withText) -> {
            span.setAttribute("gen_ai.data_source.id", source);

            if (withText) {
                span.setAttribute("gen_ai.retrieval.query.text", SpanTexts.cut(query));
            }
        });
    }

    private static <T> T within(
            String operation, String subject, SpanKind kind, Supplier<T> work, Description<T> description) {
        Trace trace = Context.current().get(TRACE);
        if (trace == null) {
            return work.get();
        }
        Span span = trace.span(operation, subject, kind).startSpan();
        T result = null;
        try (Scope ignored = span.makeCurrent()) {
            result = work.get();
            return result;
        } catch (RuntimeException e) {
            String type = e instanceof CallFailed failed
                    ? nameOf(failed.failure())
                    : e.getClass().getSimpleName();
            fail(span, type, "");
            throw e;
        } finally {
            description.fill(span, result, span.isRecording() && trace.hasText().getAsBoolean());
            span.end();
        }
    }

    private static void fail(Span span, String type, String detail) {
        span.setAttribute("error.type", type).setStatus(StatusCode.ERROR, detail);
    }

    private static String nameOf(Failure failure) {
        return failure.cause().name().toLowerCase(Locale.ROOT);
    }

    private static void describe(Span span, Model model) {
        span.setAttribute("gen_ai.provider.name", providerOf(model))
                .setAttribute("gen_ai.request.model", model.model());
    }

    private static void count(Span span, Answer.@Nullable Usage usage) {
        if (usage != null) {
            span.setAttribute("gen_ai.usage.input_tokens", usage.inputTokens())
                    .setAttribute("gen_ai.usage.output_tokens", usage.outputTokens())
                    .setAttribute("gen_ai.usage.cache_read.input_tokens", usage.cacheRead())
                    .setAttribute("gen_ai.usage.cache_write.input_tokens", usage.cacheWritten());
        }
    }

    private static String providerOf(Agent agent) {
        if (agent.endpoint() != null) {
            return agent.endpoint().protocol().toString();
        }
        return agent.model() == null ? "plenum" : providerOf(agent.model());
    }

    private static String providerOf(Model model) {
        return model.provider() == Model.Provider.GEMINI
                ? "gcp.gemini"
                : model.provider().toString();
    }
}
