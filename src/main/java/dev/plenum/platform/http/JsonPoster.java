package dev.plenum.platform.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Json;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a request once and returns the JSON that comes back. Anything else is a {@link CallFailed}. */
public final class JsonPoster {
    // A number in a tool call must not be rounded on its way.
    private static final ObjectReader JSON = Json.EXACT.without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
    // JSON may spend six bytes on one of text, and wraps it in fields of its own.
    private static final int ESCAPED_SIZE = 6;
    private static final int ENVELOPE_BYTES = 64 * 1024;

    private final Outbound outbound;
    private final HttpClient client;
    private final Clock clock;
    private final long maxBodyBytes;
    private final CallFailed overLimit;

    public JsonPoster(Outbound outbound, Clock clock, long maxReplyBytes) {
        this.outbound = outbound;
        // Reading a reply is brief, and cheaper on the thread that received it than the hand-over to another.
        this.client = outbound.httpClient()
                .executor(Runnable::run)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
        this.clock = clock;
        this.maxBodyBytes = maxReplyBytes * ESCAPED_SIZE + ENVELOPE_BYTES;
        this.overLimit = CallFailed.overLimit(maxReplyBytes);
    }

    /** For a server that may answer with anything. With no body it is a GET. */
    public HttpReply exchange(URI url, Map<String, String> headers, @Nullable String body, Deadline deadline) {
        HttpRequest request = request(url, headers, body, deadline);
        Bounds bounds = bounds(deadline);
        HttpResponse.BodyHandler<byte[]> reader = head -> new CappedBody(url, bounds);
        // On two cores, sendAsync starts a thread for each call. A GET takes it all the same: Java may repeat one, and
        // would give it a fresh time-out.
        HttpResponse<byte[]> response = body != null
                ? bounds.call(url, () -> client.send(request, reader))
                : bounds.await(url, client.sendAsync(request, reader));
        return new HttpReply(url, response.statusCode(), response.headers(), response.body());
    }

    /** The same, for a URL that no operator chose. */
    public HttpReply exchange(
            SsrfGuardedClient guard, URI url, Map<String, String> headers, @Nullable String body, Deadline deadline) {
        return guard.exchange(url, headers, body, bounds(deadline));
    }

    public ObjectNode post(URI url, Map<String, String> headers, String body, Deadline deadline) {
        return read(exchange(url, headers, body, deadline));
    }

    public ObjectNode get(URI url, Map<String, String> headers, Deadline deadline) {
        return read(exchange(url, headers, null, deadline));
    }

    /** The JSON object of a reply that reports no error. */
    public ObjectNode read(HttpReply response) {
        // Java hands a proxy's refusal back as a response, and with no body at all.
        if (response.statusCode() == HttpURLConnection.HTTP_PROXY_AUTH) {
            throw CallFailed.proxyWantsLogin();
        }
        JsonNode json = Json.orMissing(JSON, response.body());
        if (response.statusCode() / 100 != 2
                || json.path("error").isObject()
                || json.path("error").isTextual()) {
            throw CallFailed.rejected(Rejections.read(response, json, clock.instant()));
        }
        if (!json.isObject()) {
            String type = response.headers().firstValue("Content-Type").orElse("no content type");
            throw new CallFailed(
                    Cause.BAD_REPLY,
                    serverOf(response.uri()) + " did not answer with a JSON object (" + type + "). Check the URL.");
        }
        return (ObjectNode) json;
    }

    /** What a reply that is not a success means. */
    public Failure failureOf(HttpReply response) {
        return Rejections.read(response, Json.orMissing(JSON, response.body()), clock.instant());
    }

    /** Names a server without the parts of its URL that may hold a key. */
    static String serverOf(URI url) {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }

    /** @param body null for a GET */
    private HttpRequest request(URI url, Map<String, String> headers, @Nullable String body, Deadline deadline) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(url)
                    // Over HTTP/2, Java keeps one connection to a host and fails each call beyond its streams.
                    .version(HttpClient.Version.HTTP_1_1)
                    .header("Accept", "application/json")
                    .header("User-Agent", "Plenum");
            if (body != null) {
                request.header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        // It must be above zero, and Java fires it up to a millisecond early.
                        .timeout(deadline.remaining().plusMillis(1));
            }
            headers.forEach((name, value) -> request.setHeader(name, value.strip()));
            outbound.proxyAuthorization(url).ifPresent(login -> request.setHeader("Proxy-Authorization", login));
            return request.build();
        } catch (IllegalArgumentException e) {
            throw CallFailed.unsendable();
        }
    }

    private Bounds bounds(Deadline deadline) {
        return new Bounds(maxBodyBytes, overLimit, deadline, " (processing.turn_timeout)");
    }
}
