package dev.plenum.prompt;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** Exactly what one turn sends, in order. */
public record Prompt(String system, List<Entry> messages, String turnPrompt) {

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
