package dev.plenum.runtime.hosted;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One step of a turn that is over: what the model said, and the result of each of its calls. */
record Exchange(Said said, List<String> results) {

    List<String> texts() {
        return Stream.of(
                        Stream.of(said.text()),
                        said.calls().stream().map(call -> call.name() + call.arguments()),
                        results.stream())
                .flatMap(Function.identity())
                .toList();
    }
}
