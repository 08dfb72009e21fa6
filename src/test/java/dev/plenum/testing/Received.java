package dev.plenum.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import dev.plenum.prompt.Prompt;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as it arrived. A hosted model gets neighbouring messages of one role as one, so there the turn prompt
 * includes the user messages just before it; a remote agent gets each by itself.
 */
public record Received(URI uri, Headers headers, JsonNode json) {
    public String system() {
        return Dialect.of(uri).system(json);
    }

    /** The history and the turn prompt. */
    public List<Prompt.Entry> messages() {
        return Dialect.of(uri).messages(json);
    }

    public List<Prompt.Entry> history() {
        return messages().subList(0, messages().size() - 1);
    }

    public String turnPrompt() {
        return messages().get(messages().size() - 1).content();
    }

    public List<String> toolNames() {
        return json.path("tools")
                .valueStream()
                .map(tool -> tool.at("/function/name").asText())
                .toList();
    }

    public List<String> toolResults() {
        return json.path("messages")
                .valueStream()
                .filter(message -> message.has("tool_call_id"))
                .map(message -> message.path("content").asText())
                .toList();
    }

    public @Nullable String header(String name) {
        return headers.getFirst(name);
    }

    /** The body of a reply in the caller's dialect. It reports 11 tokens in and 7 out. */
    public String replyWith(@Nullable String text) {
        return Dialect.of(uri).reply(text);
    }
}
