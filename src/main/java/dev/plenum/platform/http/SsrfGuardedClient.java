package dev.plenum.platform.http;

import dev.plenum.core.Failure.Cause;
import dev.plenum.platform.threads.DaemonThreads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import okhttp3.Call;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/**
 * Calls URLs that no operator chose. A name is looked up once for each connection, and the connection goes to the very
 * addresses that were checked. Java's own client has no hook for that. Every failure is a {@link CallFailed}.
 */
public final class SsrfGuardedClient {
    private static final int MOST_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Outbound outbound;
    private final AddressRule rule;
    private final OkHttpClient client;
    // A look-up cannot be interrupted, so the caller waits for another thread, and no longer than its deadline.
    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("plenum-untrusted"));

    /** @param allowedNetworks addresses and CIDR ranges that may be called though they are not public */
    public SsrfGuardedClient(Outbound outbound, String allowedNetworks, Dns resolver) {
        this.outbound = outbound;
        this.rule = new AddressRule(allowedNetworks);
        this.client = new OkHttpClient.Builder()
                .dns(host -> rule.checked(host, resolver.lookup(host)))
                .proxy(Proxy.NO_PROXY)
                .sslSocketFactory(outbound.sslContext().getSocketFactory(), outbound.trustManager())
                .protocols(List.of(Protocol.HTTP_1_1))
                .followRedirects(false)
                .connectTimeout(JsonPoster.CONNECT_TIMEOUT)
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .build();
    }

    /** The URL, unless its text alone shows that it will not be called. */
    public URI checked(String url) {
        return parse(url).uri();
    }

    /** Follows redirects, each under the same rule. */
    public HttpReply get(URI url, int maxBytes, Deadline deadline) {
        Bounds bounds = new Bounds(
                maxBytes,
                new CallFailed(Cause.TOO_LONG, "The reply is over the limit of " + maxBytes + " bytes."),
                deadline,
                "");
        HttpUrl target = parse(url.toString());
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpReply reply = send(request(target).build(), bounds);
            Optional<String> location = reply.headers().firstValue("Location");
            if (!REDIRECTS.contains(reply.statusCode()) || location.isEmpty()) {
                return reply;
            }
            HttpUrl next = parse(Objects.toString(target.resolve(location.get()), ""));
            if (target.isHttps() && !next.isHttps()) {
                throw new CallFailed(Cause.MISCONFIGURED, target.host() + " redirects from https to plain http.");
            }
            target = next;
        }
        throw new CallFailed(Cause.MISCONFIGURED, "There are more than " + MOST_REDIRECTS + " redirects.");
    }

    /** Follows no redirect, since that would carry the thread to a place that no operator approved. */
    HttpReply exchange(URI url, Map<String, String> headers, @Nullable String body, Bounds bounds) {
        Request.Builder request = request(parse(url.toString()));
        if (body != null) {
            request.header("Content-Type", "application/json").post(new SentOnce(body));
        }
        try {
            headers.forEach((name, value) -> request.header(name, value.strip()));
        } catch (IllegalArgumentException e) {
            throw CallFailed.unsendable();
        }
        return send(request.build(), bounds);
    }

    private HttpUrl parse(String text) {
        HttpUrl url = text.matches("(?i)https?://[^/\\\\\\s][^\\\\\\s]*") ? HttpUrl.parse(text) : null;
        if (url == null) {
            throw new CallFailed(Cause.MISCONFIGURED, "The address is not an absolute http or https URL.");
        }
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            throw new CallFailed(Cause.MISCONFIGURED, "The URL has a user name in it, which can disguise its host.");
        }
        // OkHttp asks no resolver about an IP address.
        rule.checkSpelling(url.host());
        if (!url.host().matches("[a-z0-9.:-]+") || url.uri().getHost() == null) {
            throw new CallFailed(Cause.MISCONFIGURED, "The URL's host is not a valid host name.");
        }
        return url;
    }

    private static Request.Builder request(HttpUrl url) {
        return new Request.Builder()
                .url(url)
                .header("Accept", "application/json")
                .header("User-Agent", "Plenum")
                // A kept connection can go stale, and a POST that fails on one is not sent again.
                .header("Connection", "close");
    }

    private HttpReply send(Request request, Bounds bounds) {
        URI url = request.url().uri();
        Call call = clientFor(url).newCall(request);
        try {
            return bounds.await(url, threads.submit(() -> read(call, url, bounds)));
        } finally {
            call.cancel();
        }
    }

    private OkHttpClient clientFor(URI url) {
        return outbound.proxySelector().select(url).get(0).address() instanceof InetSocketAddress proxy
                ? client.newBuilder()
                        .socketFactory(new Tunnels(proxy, outbound.proxyAuthorization(url)))
                        .build()
                : client;
    }

    private static HttpReply read(Call call, URI url, Bounds bounds) throws IOException {
        try (Response response = call.execute()) {
            // Already unzipped, so the cap holds for what is kept in memory.
            BufferedSource body = Objects.requireNonNull(response.body()).source();
            if (body.request(bounds.maxBytes() + 1)) {
                throw bounds.overSize();
            }
            HttpHeaders headers = HttpHeaders.of(response.headers().toMultimap(), (name, value) -> true);
            return new HttpReply(url, response.code(), headers, body.readByteArray());
        }
    }

    /** Keeps OkHttp from repeating a request by itself. */
    private static final class SentOnce extends RequestBody {
        private final byte[] body;

        SentOnce(String body) {
            this.body = body.getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public @Nullable MediaType contentType() {
            // The request's own header stands.
            return null;
        }

        @Override
        public long contentLength() {
            return body.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(body);
        }

        @Override
        public boolean isOneShot() {
            return true;
        }
    }
}
