package dev.plenum.runtime.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.outbound.CallFailed;
import dev.plenum.outbound.Deadline;
import dev.plenum.outbound.JsonPoster;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Costs;
import dev.plenum.runtime.StopReasons;
import dev.plenum.team.Model;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One model's LangChain4j client. LangChain4j writes and reads the provider's format, and Plenum carries it. */
final class ModelClient {
    // LangChain4j passes nothing of a call down to its HTTP client, but stays on the caller's thread.
    private static final ThreadLocal<Deadline> DEADLINE = new ThreadLocal<>();
    private static final ThreadLocal<JsonNode> REPLY = new ThreadLocal<>();

    private final Model model;
    private final JsonPoster poster;
    private final ChatModel chat;

    ModelClient(Model model, JsonPoster poster) {
        this.model = model;
        this.poster = poster;
        this.chat = Providers.connect(model, new Transport(reply -> {
            REPLY.set(reply);
            return Replies.mended(model.provider(), reply);
        }));
    }

    boolean serves(Model other) {
        return model.equals(other);
    }

    /** @param wasted hears what the provider counted for a reply that cannot be used */
    Said chat(ChatRequest request, String key, Deadline deadline, Consumer<Answer.Usage> wasted) {
        try {
            ChatResponse response = within(deadline, () -> chat.chat(request));
            return Chat.read(response, StopReasons.isCut(REPLY.get()), key);
        } catch (CallFailed e) {
            Optional.ofNullable(REPLY.get()).map(Costs::toldIn).ifPresent(wasted);
            throw e;
        } finally {
            REPLY.remove();
        }
    }

    List<Embedding> embed(List<TextSegment> texts, Deadline deadline) {
        return within(
                deadline,
                () -> Providers.embedder(model, new Transport(UnaryOperator.identity()))
                        .embedAll(texts)
                        .content());
    }

    private <T> T within(Deadline deadline, Supplier<T> call) {
        DEADLINE.set(deadline);
        try {
            return call.get();
        } catch (RuntimeException e) {
            CallFailed known = ExceptionUtils.throwableOfType(e, CallFailed.class);
            throw known != null
                    ? known
                    : new CallFailed(
                            Cause.BAD_REPLY,
                            "The reply holds no answer in the format of " + model.provider() + ": "
                                    + ExceptionUtils.getRootCauseMessage(e));
        } finally {
            DEADLINE.remove();
        }
    }

    private final class Transport implements HttpClient {
        private final UnaryOperator<ObjectNode> mend;

        Transport(UnaryOperator<ObjectNode> mend) {
            this.mend = mend;
        }

        @Override
        public SuccessfulHttpResponse execute(HttpRequest request) {
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            request.headers().forEach((name, values) -> headers.put(name, String.join(", ", values)));
            model.headers().forEach((name, value) -> headers.put(name, value.reveal()));
            String body = Requests.mended(model.provider(), request.body());
            JsonNode reply = mend.apply(poster.post(url(request), headers, body, DEADLINE.get()));
            return SuccessfulHttpResponse.builder()
                    .statusCode(200)
                    .body(reply.toString())
                    .build();
        }

        @Override
        public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
            throw new UnsupportedOperationException("Replies are posted whole, so none is streamed.");
        }

        // A query, such as Azure's api-version, belongs after the path that LangChain4j appends.
        private URI url(HttpRequest request) {
            String query = model.baseUrl() == null ? null : model.baseUrl().getRawQuery();
            try {
                return URI.create(query == null ? request.url() : request.url() + "?" + query);
            } catch (IllegalArgumentException e) {
                throw new CallFailed(Cause.MISCONFIGURED, "The model's name cannot be part of a URL: " + model.model());
            }
        }
    }
}
