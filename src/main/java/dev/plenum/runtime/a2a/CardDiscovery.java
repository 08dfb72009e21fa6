package dev.plenum.runtime.a2a;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plenum.core.Failure.Cause;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.HttpReply;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.team.Endpoint;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Finds an agent's card from the URL that an operator gave, and looks on no other host. */
final class CardDiscovery {
    private static final String WELL_KNOWN = ".well-known/agent-card.json";

    private final Cache<Endpoint, AgentCard> recent =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(5)).build();
    private final JsonPoster poster;

    CardDiscovery(JsonPoster poster) {
        this.poster = poster;
    }

    AgentCard recent(Endpoint endpoint, Deadline deadline) {
        AgentCard known = recent.getIfPresent(endpoint);
        return known != null ? known : fresh(endpoint, deadline);
    }

    AgentCard fresh(Endpoint endpoint, Deadline deadline) {
        AgentCard card = find(endpoint, deadline);
        recent.put(endpoint, card);
        return card;
    }

    private AgentCard find(Endpoint endpoint, Deadline deadline) {
        HttpUrl given = HttpUrl.get(endpoint.url().toString());
        HttpUrl below = given.newBuilder().addPathSegments(WELL_KNOWN).build();
        HttpUrl atRoot = given.newBuilder().encodedPath("/" + WELL_KNOWN).build();
        Map<String, String> headers = new HashMap<>(Map.of("A2A-Version", "1.0"));
        if (endpoint.apiKey() != null) {
            headers.put("Authorization", "Bearer " + endpoint.apiKey().reveal());
        }
        List<CallFailed> failures = new ArrayList<>();
        for (HttpUrl place : given.encodedPath().endsWith(".json")
                ? List.of(given)
                : Stream.of(below, atRoot, given).distinct().toList()) {
            HttpReply reply = poster.exchange(place.uri(), headers, null, deadline);
            JsonNode json;
            try {
                json = poster.read(reply);
            } catch (CallFailed e) {
                failures.add(e);
                continue;
            }
            if (AgentCard.isOne(json)) {
                AgentCard card = AgentCard.of(json, place.uri());
                // A host with many agents has some other one's card at its root.
                if (place.equals(below) || place.equals(given) || isBelow(card.url(), given)) {
                    return card;
                }
            }
        }
        String firstFailure =
                failures.isEmpty() ? "" : failures.get(0).failure().detail();
        throw failures.stream()
                .filter(e -> e.failure().cause().isPassing() || e.failure().cause() == Cause.BAD_KEY)
                .findFirst()
                .orElseGet(() -> new CallFailed(
                        Cause.MISCONFIGURED,
                        "No agent card was found for this URL. Give the URL of the agent, or of its card. "
                                + firstFailure));
    }

    private static boolean isBelow(URI url, HttpUrl given) {
        return (url.getRawPath() + "/").startsWith(given.encodedPath().replaceFirst("/?$", "/"));
    }
}
