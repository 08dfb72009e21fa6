package dev.plenum.runtime.hosted;

import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.googleai.GoogleAiEmbeddingModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaEmbeddingModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.outbound.CallFailed;
import dev.plenum.team.Model;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets LangChain4j up for each provider. Its retries are off, since the engine has its own. */
final class Providers {
    // Anthropic requires a limit, and LangChain4j's default of 1,024 cuts conclusions short.
    private static final int ANTHROPIC_REPLY_TOKENS = 8192;
    // Some clients insist on a key, though a gateway may need none or take it in a header of its own.
    private static final String NO_KEY = "none";

    private Providers() {}

    static ChatModel connect(Model model, HttpClient transport) {
        HttpClientBuilder http = new Prebuilt(transport);
        String key = keyOf(model);
        return switch (model.provider()) {
            case OPENAI ->
                OpenAiChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "https://api.openai.com/v1", ""))
                        .apiKey(key)
                        .modelName(model.model())
                        .temperature(model.temperature())
                        .maxRetries(0)
                        .build();
            case ANTHROPIC ->
                AnthropicChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "https://api.anthropic.com", "/v1"))
                        .apiKey(Objects.requireNonNullElse(key, NO_KEY))
                        .modelName(model.model())
                        .temperature(model.temperature())
                        .maxTokens(ANTHROPIC_REPLY_TOKENS)
                        .maxRetries(0)
                        .build();
            case GEMINI ->
                GoogleAiGeminiChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "https://generativelanguage.googleapis.com", "/v1beta"))
                        .apiKey(Objects.requireNonNullElse(key, NO_KEY))
                        .modelName(model.model())
                        .temperature(model.temperature())
                        // These keep its thoughts out of its text, and carry their signature both ways.
                        .returnThinking(true)
                        .sendThinking(true)
                        .maxRetries(0)
                        .build();
            case OLLAMA ->
                OllamaChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "http://127.0.0.1:11434", ""))
                        .customHeaders(key == null ? Map.of() : Map.of("Authorization", "Bearer " + key))
                        .modelName(model.model())
                        .temperature(model.temperature())
                        // By default Ollama has a small window, and silently drops the request to fit it.
                        .numCtx(model.contextTokens())
                        .truncate(false)
                        .maxRetries(0)
                        .build();
        };
    }

    static EmbeddingModel embedder(Model model, HttpClient transport) {
        HttpClientBuilder http = new Prebuilt(transport);
        String key = keyOf(model);
        return switch (model.provider()) {
            case OPENAI ->
                OpenAiEmbeddingModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "https://api.openai.com/v1", ""))
                        .apiKey(key)
                        .modelName(model.model())
                        .maxRetries(0)
                        .build();
            case GEMINI ->
                GoogleAiEmbeddingModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "https://generativelanguage.googleapis.com", "/v1beta"))
                        .apiKey(Objects.requireNonNullElse(key, NO_KEY))
                        .modelName(model.model())
                        .maxRetries(0)
                        .build();
            case OLLAMA ->
                OllamaEmbeddingModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(baseUrl(model, "http://127.0.0.1:11434", ""))
                        .customHeaders(key == null ? Map.of() : Map.of("Authorization", "Bearer " + key))
                        .modelName(model.model())
                        .maxRetries(0)
                        .build();
            case ANTHROPIC -> throw new CallFailed(Cause.MISCONFIGURED, "Anthropic has no embeddings.");
        };
    }

    private static @Nullable String keyOf(Model model) {
        return model.apiKey() == null || model.apiKey().reveal().isBlank()
                ? null
                : model.apiKey().reveal();
    }

    private static String baseUrl(Model model, String standard, String pathIfNone) {
        URI url = Objects.requireNonNullElse(model.baseUrl(), URI.create(standard));
        String path = url.getRawPath().replaceFirst("/+$", "");
        return url.getScheme() + "://" + url.getRawAuthority() + (path.isEmpty() ? pathIfNone : path);
    }

    /** Hands LangChain4j a client that is already built, and whose time-out comes with each call. */
    private record Prebuilt(HttpClient build) implements HttpClientBuilder {
        @Override
        public @Nullable Duration connectTimeout() {
            return null;
        }

        @Override
        public HttpClientBuilder connectTimeout(Duration ignored) {
            return this;
        }

        @Override
        public @Nullable Duration readTimeout() {
            return null;
        }

        @Override
        public HttpClientBuilder readTimeout(Duration ignored) {
            return this;
        }
    }
}
