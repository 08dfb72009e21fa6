package dev.plenum.prompt;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Exactly what one turn sends, in order. */
public record Prompt(String system, List<Entry> messages, String turnPrompt) {

    public Stream<String> texts() {
        return Stream.concat(Stream.of(system, turnPrompt), messages.stream().map(Entry::content));
    }

    public int tokens() {
        return texts().mapToInt(Layers::tokens).sum();
    }

    public record Entry(Speaker role, String content) {
        public static Entry user(String content) {
            return new Entry(Speaker.USER, content);
        }

        public static Entry assistant(String content) {
            return new Entry(Speaker.ASSISTANT, content);
        }
    }

    public enum Speaker {
        USER,
        ASSISTANT;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
