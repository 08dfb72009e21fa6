package dev.plenum.runtime.hosted;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.CutReplies;
import dev.plenum.runtime.tools.ToolCalls;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model gave for one request. It is stored as JSON, without its usage.
 *
 * @param signature Gemini's seal on the thinking behind its calls, without which it refuses them in a later request
 * @param cut whether it stops at a token limit
 */
public record Said(
        String text,
        List<ToolCalls.Request> calls,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String signature,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean cut,
        @JsonIgnore Answer.@Nullable Usage usage) {

    public Said(String text, List<ToolCalls.Request> calls, Answer.@Nullable Usage usage) {
        this(text, calls, null, false, usage);
    }

    /** Its text, or the part of it that is wanted, with a warning if it was cut. */
    public String marked(String part) {
        return cut ? CutReplies.marked(part) : part;
    }

    Stream<String> texts() {
        return Stream.concat(Stream.of(text), calls.stream().map(call -> call.name() + call.arguments()));
    }
}
