package dev.plenum.team.edit;

import dev.plenum.core.Nearest;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks one of a few words, whatever its letter case. */
public final class Choices {
    private Choices() {}

    static <T> Edit<T> pick(Edit<String> typed, T[] choices, Findings findings) {
        return typed.convert(text -> pick(text, choices, findings));
    }

    static Edit<Boolean> flag(Edit<String> typed, Findings findings) {
        return pick(typed, new Boolean[] {true, false}, findings);
    }

    /** A flag that is written as one of two words. */
    static Edit<Boolean> flag(Edit<String> typed, String off, String on, Findings findings) {
        return pick(typed, new String[] {off, on}, findings).map(on::equals);
    }

    static <T> Optional<T> pick(String typed, T[] choices, Findings findings) {
        Optional<T> picked = Stream.of(choices)
                .filter(choice -> choice.toString().equalsIgnoreCase(typed))
                .findFirst();
        if (picked.isEmpty()) {
            findings.problem(unknown(typed, List.of(choices)));
        }
        return picked;
    }

    static String unknown(String typed, List<?> choices) {
        return "\"%.80s\" is not one of %s. Did you mean %s?"
                .formatted(typed, list(choices), Nearest.to(typed, choices).orElseThrow());
    }

    public static String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
