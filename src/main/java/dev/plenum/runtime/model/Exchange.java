package dev.plenum.runtime.model;

import dev.plenum.core.Wording;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One step of a turn that is over: what the model said, and the result of each of its calls. */
public record Exchange(ModelResponse response, List<String> results, List<PromptFile> images) {

    public Exchange {
        // Providers refuse an empty result.
        results = results.stream()
                .map(result -> StringUtils.defaultIfBlank(result, Wording.of("call.empty")))
                .toList();
    }

    public Stream<String> texts() {
        return Stream.concat(response.texts(), results.stream());
    }

    /** The results as a message, for calls that were written in the text. */
    String observation() {
        return Wording.of("call.observation", String.join("\n", results));
    }

    /** What follows the results, if they had images. */
    Optional<Prompt.Entry> gallery() {
        return images.isEmpty()
                ? Optional.empty()
                : Optional.of(Prompt.Entry.user(Wording.of("file.returned")).with(images));
    }
}
