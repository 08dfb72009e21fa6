package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.HttpReply;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.TraceParent;
import dev.plenum.runtime.Answer;
import dev.plenum.team.Model;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Carries one model's requests, and remembers at which address and through which API its server answers. */
final class ModelClient {
    private static final WireFormat RESPONSES = new ResponsesFormat(true);
    private static final WireFormat RESPONSES_WITHOUT_REASONING = new ResponsesFormat(false);
    private static final WireFormat CHAT_COMPLETIONS = new ChatCompletionsFormat();
    private static final Pattern POINTS_TO_RESPONSES =
            Pattern.compile("(?i)/responses|responses (api|endpoint)|chatCompletion operation does not work");
    private static final Pattern POINTS_TO_CHAT =
            Pattern.compile("(?i)chat[/ ]completions|not supported (with|in|on|by) the responses api");
    private static final Set<Cause> WRONG_ROUTE = Set.of(Cause.REFUSED, Cause.UNKNOWN_MODEL, Cause.MISCONFIGURED);

    private final Model model;
    private final JsonPoster poster;
    private final ChatModels clients;
    private volatile List<URI> bases;
    private volatile WireFormat format;

    ModelClient(Model model, JsonPoster poster) {
        this.model = model;
        this.poster = poster;
        this.clients = new ChatModels(model);
        this.bases = ModelAddress.bases(model);
        this.format = switch (model.provider()) {
            case OPENAI -> speaksResponses(model) ? RESPONSES : CHAT_COMPLETIONS;
            case ANTHROPIC -> new AnthropicFormat();
            case GEMINI -> new GeminiFormat();
            case OLLAMA -> new OllamaFormat();
        };
    }

    private static boolean speaksResponses(Model model) {
        String path = ModelAddress.path(model);
        return model.api() != null
                ? model.api() == Model.Api.RESPONSES
                : path.endsWith("/responses") || ModelAddress.isOpenAi(model);
    }

    boolean serves(Model other) {
        return model.equals(other);
    }

    /** @param wasted hears what the provider counted for a reply that cannot be used */
    ModelResponse chat(ModelRequest request, Deadline deadline, Consumer<Answer.Usage> wasted) {
        WireFormat through = format;
        List<CallFailed> refusals = new ArrayList<>();
        while (true) {
            try {
                ModelResponse response = chat(through, request, deadline, wasted);
                format = through;
                return response;
            } catch (CallFailed e) {
                refusals.add(e);
                // A gateway may pass the advice on, and not serve the other API itself.
                CallFailed cause = e.failure().cause() == Cause.MISCONFIGURED ? refusals.get(0) : e;
                through = pointedTo(through, e.failure())
                        .filter(other -> refusals.size() < 3)
                        .orElseThrow(() -> cause);
            }
        }
    }

    private Optional<WireFormat> pointedTo(WireFormat tried, Failure failure) {
        if (model.provider() != Model.Provider.OPENAI || !WRONG_ROUTE.contains(failure.cause())) {
            return Optional.empty();
        }
        if (tried.equals(RESPONSES) && failure.detail().matches("(?is).*encrypted.content.{0,40}not supported.*")) {
            return Optional.of(RESPONSES_WITHOUT_REASONING);
        }
        boolean wasChat = tried.equals(CHAT_COMPLETIONS);
        Pattern pointer = wasChat ? POINTS_TO_RESPONSES : POINTS_TO_CHAT;
        return Optional.of(wasChat ? RESPONSES : CHAT_COMPLETIONS)
                .filter(other ->
                        model.api() == null && pointer.matcher(failure.detail()).find());
    }

    private ModelResponse chat(
            WireFormat through, ModelRequest request, Deadline deadline, Consumer<Answer.Usage> wasted) {
        ChatCall call = new ChatCall(model, through, request);
        try {
            return unwrapping(() -> call.make(clients, (route, body) -> post(route, body, deadline)));
        } catch (CallFailed e) {
            call.usage().ifPresent(wasted);
            throw e;
        }
    }

    List<Embedding> embed(List<TextSegment> texts, Deadline deadline) {
        return unwrapping(() -> EmbeddingClients.connect(
                        model, new Transport((route, body) -> post(route, body, deadline)))
                .embedAll(texts)
                .content());
    }

    private ObjectNode post(String route, String body, Deadline deadline) {
        List<URI> left = bases;
        Map<String, String> headers = TraceParent.with(ModelAddress.headers(model));
        HttpReply reply = poster.exchange(url(left.get(0), route), headers, body, deadline);
        if (left.size() > 1
                && reply.statusCode() / 100 != 2
                && poster.failureOf(reply).cause() == Cause.MISCONFIGURED) {
            left = left.subList(1, 2);
            reply = poster.exchange(url(left.get(0), route), headers, body, deadline);
        }
        ObjectNode json = poster.read(reply);
        bases = left.subList(0, 1);
        return json;
    }

    private URI url(URI base, String route) {
        try {
            return ModelAddress.azureResponses(model)
                    .filter(url -> route.equals("/responses"))
                    .orElseGet(() -> ModelAddress.of(model, base, route));
        } catch (IllegalArgumentException e) {
            throw new CallFailed(Cause.MISCONFIGURED, "The model's name cannot be part of a URL: " + model.model());
        }
    }

    /** LangChain4j wraps what its HTTP client throws. */
    private <T> T unwrapping(Supplier<T> call) {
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
        }
    }
}
