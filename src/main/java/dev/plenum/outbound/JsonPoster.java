package dev.plenum.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.conversation.Failure.Cause;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Posts JSON once and returns the JSON that comes back. Anything else is a {@link CallFailed}. */
public final class JsonPoster {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
    // JSON may spend six bytes on one of text, and wraps it in fields of its own.
    private static final int ESCAPED_SIZE = 6;
    private static final int ENVELOPE_BYTES = 64 * 1024;

    private final Outbound outbound;
    private final HttpClient client;
    private final Clock clock;
    private final long maxReplyBytes;

    public JsonPoster(Outbound outbound, Clock clock, long maxReplyBytes) {
        this.outbound = outbound;
        // Reading a reply is brief, and cheaper on the thread that received it than the hand-over to another.
        this.client = outbound.httpClient()
                .executor(Runnable::run)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
        this.clock = clock;
        this.maxReplyBytes = maxReplyBytes;
    }

    /** For a server that may answer with anything. */
    public HttpResponse<byte[]> exchange(URI url, Map<String, String> headers, String body, Deadline deadline) {
        return send(request(url, headers, body), deadline);
    }

    public ObjectNode post(URI url, Map<String, String> headers, String body, Deadline deadline) {
        HttpResponse<byte[]> response = exchange(url, headers, body, deadline);
        // Java hands a proxy's refusal back as a response, and with no body at all.
        if (response.statusCode() == HttpURLConnection.HTTP_PROXY_AUTH) {
            throw new CallFailed(Cause.MISCONFIGURED, "The proxy wants a user and a password. Check HTTPS_PROXY.");
        }
        JsonNode json = parse(response.body());
        if (response.statusCode() / 100 != 2
                || json.path("error").isObject()
                || json.path("error").isTextual()) {
            throw CallFailed.rejected(Rejections.read(response, json, clock.instant()));
        }
        if (!json.isObject()) {
            String type = response.headers().firstValue("Content-Type").orElse("no content type");
            throw new CallFailed(
                    Cause.BAD_REPLY,
                    serverOf(url) + " did not answer with a JSON object (" + type + "). Check the URL.");
        }
        return (ObjectNode) json;
    }

    /** Names a server without the parts of its URL that may hold a key. */
    static String serverOf(URI url) {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }

    private HttpRequest request(URI url, Map<String, String> headers, String body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(url)
                    // On plain HTTP, Java would ask to upgrade to HTTP/2, which makes some servers drop the body.
                    .version(
                            "https".equalsIgnoreCase(url.getScheme())
                                    ? HttpClient.Version.HTTP_2
                                    : HttpClient.Version.HTTP_1_1)
                    .header("Content-Type", "application/json")
                    .header("Accept", "application/json")
                    .header("User-Agent", "Plenum")
                    .POST(HttpRequest.BodyPublishers.ofString(body));
            headers.forEach((name, value) -> request.setHeader(name, value.strip()));
            outbound.proxyAuthorization(url).ifPresent(login -> request.setHeader("Proxy-Authorization", login));
            return request.build();
        } catch (IllegalArgumentException e) {
            throw new CallFailed(
                    Cause.MISCONFIGURED,
                    "The URL, the key or a header cannot be sent over HTTP. Look for a line break or an unusual"
                            + " character in it, or a reserved header such as Host.");
        }
    }

    private HttpResponse<byte[]> send(HttpRequest request, Deadline deadline) {
        String server = serverOf(request.uri());
        long cap = maxReplyBytes * ESCAPED_SIZE + ENVELOPE_BYTES;
        CompletableFuture<HttpResponse<byte[]>> response =
                client.sendAsync(request, head -> new CappedBody(cap, CallFailed.overLimit(maxReplyBytes)));
        try {
            // A request's own time-out ends with the headers, and would let a slow body run on for ever.
            return response.get(deadline.remainingNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new CallFailed(
                    Cause.TIMEOUT,
                    server + " gave no whole reply within " + deadline.allowed().toMillis() / 1000.0
                            + " s (processing.turn_timeout).");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CallFailed(Cause.CONNECTION, "The call to " + server + " was interrupted.");
        } catch (ExecutionException e) {
            throw broken(server, e);
        } finally {
            response.cancel(true);
        }
    }

    private static CallFailed broken(String server, ExecutionException e) {
        CallFailed known = ExceptionUtils.throwableOfType(e, CallFailed.class);
        if (known != null) {
            return known;
        }
        String reason = ExceptionUtils.getRootCauseMessage(e);
        if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
            return new CallFailed(
                    Cause.MISCONFIGURED,
                    "The certificate of " + server + " is not trusted. If a private authority signed it, set"
                            + " PLENUM_CA_FILE. " + reason);
        }
        if (ExceptionUtils.indexOfType(e, UnresolvedAddressException.class) >= 0) {
            reason = "its name, or the proxy's, was not found";
        } else if (e.getCause() instanceof ConnectException) {
            reason = "nothing accepted the connection";
        }
        return new CallFailed(Cause.CONNECTION, "The connection to " + server + " failed: " + reason + ".");
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
