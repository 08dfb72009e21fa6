package dev.plenum.team;

import com.fasterxml.jackson.annotation.JsonValue;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a remote agent answers.
 *
 * @param untrusted whether the URL came from an on-chain agent's card, and not from an operator
 * @param signX402 whether an operator trusts this URL with Plenum's signature
 */
public record Endpoint(
        URI url,
        Protocol protocol,
        @Nullable Secret apiKey,
        @Nullable String model,
        boolean untrusted,
        boolean signX402) {

    /** A signature names no host, so whoever gets one can pose as Plenum at another node. */
    public boolean getsSignature() {
        return untrusted || signX402;
    }

    public enum Protocol {
        RESPONSES,
        CHAT_COMPLETIONS,
        A2A;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
