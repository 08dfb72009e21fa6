package dev.plenum.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.Cost;
import dev.plenum.prompt.Picture;
import dev.plenum.team.Model;
import dev.plenum.team.Price;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what one request cost. */
public final class Costs {
    private static final int BYTES_IN_A_TOKEN = 4;

    private Costs() {}

    /**
     * A count that is missing or not above zero is estimated, since servers that do not count often say zero.
     *
     * @param model null for a remote agent, which has no price
     */
    public static Cost of(
            @Nullable Model model,
            Answer.@Nullable Usage told,
            Supplier<Stream<String>> sent,
            long images,
            Supplier<Stream<String>> received) {
        long toldIn = told == null ? 0 : Math.max(0, told.inputTokens());
        long toldOut = told == null ? 0 : Math.max(0, told.outputTokens());
        long in = toldIn > 0 ? toldIn : estimate(sent.get()) + images * Picture.TOKENS;
        long out = toldOut > 0 ? toldOut : estimate(received.get());
        long read = told == null ? 0 : Math.min(told.cacheRead(), toldIn);
        long written = told == null ? 0 : Math.min(told.cacheWritten(), toldIn - read);
        Price price = model == null ? null : model.price();
        return new Cost(
                in,
                out,
                price == null ? BigDecimal.ZERO : price.of(in, out, read, written),
                in - toldIn + out - toldOut,
                price == null ? in + out : 0);
    }

    /** For a reply that cannot be used, where there is nothing to estimate from. */
    public static Cost of(@Nullable Model model, Answer.Usage told) {
        return of(model, told, Stream::empty, 0, Stream::empty);
    }

    /** Reads a reply in any provider's format. Null if it has no counts. */
    public static Answer.@Nullable Usage toldIn(JsonNode reply) {
        int read = first(
                reply,
                "/usage/prompt_tokens_details/cached_tokens",
                "/usage/input_tokens_details/cached_tokens",
                "/usage/cache_read_input_tokens",
                "/usage/prompt_cache_hit_tokens",
                "/usage/cached_tokens",
                "/usageMetadata/cachedContentTokenCount",
                "/prompt_eval_cached_count");
        int written = first(
                reply,
                "/usage/prompt_tokens_details/cache_write_tokens",
                "/usage/input_tokens_details/cache_write_tokens",
                "/usage/cache_creation_input_tokens");
        long in = first(reply, "/usage/prompt_tokens", "/usageMetadata/promptTokenCount", "/prompt_eval_count");
        if (in == 0) {
            // Responses and Anthropic share this name, but only Anthropic leaves cached tokens out of it.
            in = first(reply, "/usage/input_tokens");
            in += reply.path("usage").has("input_tokens_details") ? 0 : (long) read + written;
        }
        long out = (long) first(
                        reply,
                        "/usage/output_tokens",
                        "/usage/completion_tokens",
                        "/usageMetadata/candidatesTokenCount",
                        "/eval_count")
                + first(reply, "/usageMetadata/thoughtsTokenCount");
        // Some servers bill thinking as output, but count it only in the total.
        if (in > 0) {
            out = Math.max(out, first(reply, "/usage/total_tokens", "/usageMetadata/totalTokenCount") - in);
        }
        return in == 0 && out == 0 ? null : new Answer.Usage(capped(in), capped(out), read, written);
    }

    private static int capped(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    private static int first(JsonNode reply, String... pointers) {
        return Stream.of(pointers)
                .map(reply::at)
                .filter(JsonNode::canConvertToInt)
                .mapToInt(JsonNode::asInt)
                .filter(count -> count > 0)
                .findFirst()
                .orElse(0);
    }

    private static long estimate(Stream<String> texts) {
        long bytes = texts.mapToLong(text -> text.getBytes(StandardCharsets.UTF_8).length)
                .sum();
        return (bytes + BYTES_IN_A_TOKEN - 1) / BYTES_IN_A_TOKEN;
    }
}
