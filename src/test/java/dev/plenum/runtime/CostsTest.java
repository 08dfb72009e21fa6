package dev.plenum.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.Cost;
import dev.plenum.core.Json;
import dev.plenum.team.Model;
import dev.plenum.team.Price;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Chat Completions | 60 | 0  | {"usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120, "prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens_details": {"reasoning_tokens": 15}}}
            OpenRouter       | 60 | 30 | {"usage": {"prompt_tokens": 100, "completion_tokens": 20, "prompt_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30}}}
            DeepSeek         | 60 | 0  | {"usage": {"prompt_tokens": 100, "completion_tokens": 20, "prompt_cache_hit_tokens": 60, "prompt_cache_miss_tokens": 40}}
            LiteLLM          | 60 | 30 | {"usage": {"prompt_tokens": 100, "completion_tokens": 20, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 30}}
            only in a total  | 0  | 0  | {"usage": {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 120, "prompt_tokens_details": null}}
            Responses        | 60 | 30 | {"usage": {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120, "input_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30}}}
            Anthropic        | 60 | 30 | {"usage": {"input_tokens": 10, "output_tokens": 20, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 30}}
            Gemini           | 60 | 0  | {"usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 5, "thoughtsTokenCount": 15, "cachedContentTokenCount": 60}}
            Ollama           | 0  | 0  | {"prompt_eval_count": 100, "eval_count": 20}
            """)
    void every_format_gives_the_whole_usage(String format, int read, int written, String reply) {
        assertThat(Costs.toldIn(Json.read(reply, JsonNode.class)))
                .as(format)
                .isEqualTo(new Answer.Usage(100, 20, read, written));
    }

    @Test
    void cached_tokens_have_their_own_prices_or_else_that_of_input() {
        Answer.Usage usage = new Answer.Usage(1_000_000, 0, 600_000, 300_000);

        assertThat(cost(usage, new BigDecimal("0.2"), new BigDecimal("2.5")))
                .isEqualTo(new Cost(1_000_000, 0, new BigDecimal("1.07"), 0, 0));
        assertThat(cost(usage, BigDecimal.ZERO, null).money()).isEqualByComparingTo("0.8");
        assertThat(cost(usage, null, null).money()).isEqualByComparingTo("2");
    }

    @Test
    void more_cached_tokens_than_input_never_make_a_cost_negative() {
        assertThat(cost(new Answer.Usage(10, 0, 600, 300), BigDecimal.ZERO, BigDecimal.ZERO)
                        .money())
                .isZero();
    }

    @Test
    void a_usage_that_was_stored_without_cached_tokens_opens() {
        assertThat(Json.read("{\"inputTokens\": 11, \"outputTokens\": 7}", Answer.Usage.class))
                .isEqualTo(new Answer.Usage(11, 7, 0, 0));
    }

    private static Cost cost(Answer.Usage usage, @Nullable BigDecimal read, @Nullable BigDecimal write) {
        Price price = new Price(BigDecimal.valueOf(2), BigDecimal.TEN, read, write);
        return Costs.of(
                new Model(
                        "main",
                        Model.Provider.OPENAI,
                        "m",
                        null,
                        null,
                        Map.of(),
                        null,
                        32000,
                        Model.ToolCalls.NATIVE,
                        price),
                usage);
    }
}
