package dev.plenum.team;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Who can enter a channel on its platform. */
public enum ChannelKind {
    PUBLIC,
    PRIVATE,
    DIRECT;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
