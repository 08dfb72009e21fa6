package dev.plenum.team;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plenum.conversation.Spend;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A language model that hosted agents run on.
 *
 * @param name what the team calls it
 * @param model what the provider calls it
 * @param headers secret, since gateways take their keys there
 */
public record Model(
        String name,
        Provider provider,
        String model,
        @Nullable URI baseUrl,
        @Nullable Secret apiKey,
        Map<String, Secret> headers,
        @Nullable Double temperature,
        int contextTokens,
        ToolCalls toolCalls,
        @Nullable Price price) {

    /** Without a price, it is tokens and no money. */
    public Spend spend(long inputTokens, long outputTokens) {
        return new Spend(
                inputTokens + outputTokens, price == null ? BigDecimal.ZERO : price.of(inputTokens, outputTokens));
    }

    /** How the model calls tools. */
    public enum ToolCalls {
        NATIVE,
        TEXT,
        NONE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Provider {
        OPENAI,
        ANTHROPIC,
        GEMINI,
        OLLAMA;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
