package dev.plenum.team.edit;

import dev.plenum.team.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Checks the URLs, keys and headers that models and remote agents are called with. No message quotes a value. */
public final class ConnectionChecks {
    private static final int HIGHEST_PORT = 65_535;
    private static final String HEADER_NAME = "[A-Za-z0-9!#$%&'*+.^_`|~-]+";
    private static final String RESERVED_HEADER = "(?i)connection|content-length|expect|host|upgrade";

    private ConnectionChecks() {}

    public static Optional<URI> url(String text, Findings findings) {
        Optional<URI> url = parse(text);
        if (url.isEmpty()) {
            findings.problem("Expected an http or https URL, such as https://example.com/v1.");
        } else if (url.get().getRawUserInfo() != null) {
            findings.problem("A URL cannot hold a user name or password. Give the secret as api_key.");
        }
        return url;
    }

    private static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> url.getHost() != null && url.getPort() <= HIGHEST_PORT)
                    .filter(url -> String.valueOf(url.getScheme()).matches("(?i)https?"));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    public static Secret key(Secret key, Findings findings) {
        if (!key.reveal().chars().allMatch(c -> c >= ' ' && c <= '~')) {
            findings.problem("This is sent in an HTTP header, so it must be one line of plain ASCII.");
        }
        return key;
    }

    static Map<String, Secret> headers(Map<String, Secret> headers, Findings findings) {
        headers.forEach((name, value) -> {
            if (!name.matches(HEADER_NAME) || name.matches(RESERVED_HEADER)) {
                findings.at(name).problem("This is not the name of an HTTP header that a request may set.");
            }
            key(value, findings.at(name));
        });
        return new TreeMap<>(headers);
    }
}
