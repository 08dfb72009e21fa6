package dev.plenum.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.conversation.Cost;
import dev.plenum.team.Model;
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
            Supplier<Stream<String>> received) {
        long toldIn = told == null ? 0 : Math.max(0, told.inputTokens());
        long toldOut = told == null ? 0 : Math.max(0, told.outputTokens());
        long in = toldIn > 0 ? toldIn : estimate(sent.get());
        long out = toldOut > 0 ? toldOut : estimate(received.get());
        return new Cost(
                in,
                out,
                model == null ? BigDecimal.ZERO : model.spend(in, out).money(),
                in - toldIn + out - toldOut,
                model == null || model.price() == null ? in + out : 0);
    }

    /** For a reply that cannot be used, where there is nothing to estimate from. */
    public static Cost of(@Nullable Model model, Answer.Usage told) {
        return of(model, told, Stream::empty, Stream::empty);
    }

    /** Reads a reply in any provider's format. Null if it has no counts. */
    public static Answer.@Nullable Usage toldIn(JsonNode reply) {
        int in = first(
                reply,
                "/usage/input_tokens",
                "/usage/prompt_tokens",
                "/usageMetadata/promptTokenCount",
                "/prompt_eval_count");
        int out = first(
                reply,
                "/usage/output_tokens",
                "/usage/completion_tokens",
                "/usageMetadata/candidatesTokenCount",
                "/eval_count");
        return in == 0 && out == 0 ? null : new Answer.Usage(in, out);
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
