package dev.plenum.team;

import com.fasterxml.jackson.annotation.JsonValue;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a remote agent answers. */
public record Endpoint(
        URI url,
        Protocol protocol,
        @Nullable Secret apiKey,
        @Nullable String model) {

    public enum Protocol {
        RESPONSES,
        CHAT_COMPLETIONS;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
