package dev.plenum.runtime.hosted;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.tools.ToolCalls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a model gave for one request. It is stored as JSON, without its usage. */
public record Said(
        String text,
        List<ToolCalls.Request> calls,
        @JsonIgnore Answer.@Nullable Usage usage) {}
