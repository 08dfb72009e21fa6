package dev.plenum.runtime.tools;

import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.prompt.Picture;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.files.Pictures;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The images that a tool returns, which are kept as steps beside its result. */
public final class ToolImages {
    private ToolImages() {}

    /** Adds the image to the list if it can be used, and gives what stands for it in the result's text. */
    public static String read(byte[] bytes, List<Picture> images) {
        try {
            images.add(Pictures.of(bytes));
            return Wording.of("call.image");
        } catch (Refusal e) {
            return Wording.of("call.bad-image", e.getMessage());
        }
    }

    static Stream<Step> steps(Step call, List<Picture> images) {
        return IntStream.range(0, images.size()).mapToObj(i -> {
            Picture image = images.get(i);
            return Step.started(key(call, i), Step.Kind.IMAGE, call.agent(), image.mediaType(), "")
                    .done(image.base64());
        });
    }

    public static Stream<PromptFile> of(Step call, Journal journal) {
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> journal.step(key(call, i)))
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .map(image -> new PromptFile(
                                image.key(), Wording.of("file.of-call", call.name()), PromptFile.Form.NAMED, "", null)
                        .showing(new Picture(image.name(), image.output())));
    }

    private static String key(Step call, int place) {
        return call.key() + "/image " + place;
    }
}
