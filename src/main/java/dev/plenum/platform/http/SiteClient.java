package dev.plenum.platform.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Fetches from one site that an operator chose, which may be on a private network. It calls no other, so nothing that
 * the site says can lead it, or its credentials, elsewhere. A failed call is an {@link IOException} in plain words.
 */
public final class SiteClient implements AutoCloseable {
    private static final int MOST_REDIRECTS = 5;
    private static final int HTTPS_PORT = 443;
    private static final Duration SILENCE = Duration.ofSeconds(60);

    private final OkHttpClient client;
    private final HttpUrl site;
    private final Optional<String> authorization;

    public SiteClient(Outbound outbound, HttpUrl site, Optional<String> authorization) {
        this.site = site;
        this.authorization = authorization;
        this.client = new OkHttpClient.Builder()
                .proxySelector(outbound.proxySelector())
                .proxyAuthenticator((route, asking) -> outbound.proxyAuthorization(
                                asking.request().url().uri())
                        .filter(login -> asking.request().header("Proxy-Authorization") == null)
                        .map(login -> asking.request()
                                .newBuilder()
                                .header("Proxy-Authorization", login)
                                .build())
                        .orElse(null))
                .sslSocketFactory(outbound.sslContext().getSocketFactory(), outbound.trustManager())
                .followRedirects(false)
                .connectTimeout(JsonPoster.CONNECT_TIMEOUT)
                .readTimeout(SILENCE)
                .build();
    }

    /** The address as it would be called, if it is on the site. Plain http and https count as one at their usual ports. */
    public Optional<HttpUrl> onSite(HttpUrl url) {
        if (!url.host().equals(site.host())
                || !url.username().isEmpty()
                || !url.password().isEmpty()) {
            return Optional.empty();
        }
        if (url.port() == site.port() && url.isHttps() == site.isHttps()) {
            return Optional.of(url);
        }
        return hasUsualPort(url) && hasUsualPort(site)
                ? Optional.of(url.newBuilder().scheme("https").port(HTTPS_PORT).build())
                : Optional.empty();
    }

    /** Follows the site's own redirects. The deadline covers the reading of the body too. */
    public Response get(HttpUrl url, Headers headers, Deadline deadline) throws IOException {
        HttpUrl target = url;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            Response response =
                    send(new Request.Builder().url(target).headers(headers).build(), deadline);
            HttpUrl next =
                    response.isRedirect() ? target.resolve(Objects.toString(response.header("Location"), "")) : null;
            if (next == null) {
                return response;
            }
            response.close();
            target = next;
        }
        throw new IOException("It redirects more than " + MOST_REDIRECTS + " times.");
    }

    /** Follows no redirect. */
    public Response send(Request request, Deadline deadline) throws IOException {
        HttpUrl url = onSite(request.url())
                .orElseThrow(() -> new IOException(
                        "It leads to another site, %s:%d, which is not followed. If that is a sign-in page, check the token."
                                .formatted(request.url().host(), request.url().port())));
        Request.Builder sent = request.newBuilder().url(url).header("User-Agent", "Plenum");
        authorization.ifPresent(value -> sent.header("Authorization", value));
        Call call = client.newCall(sent.build());
        call.timeout().timeout(Math.max(1, deadline.remaining().toMillis()), TimeUnit.MILLISECONDS);
        try {
            return call.execute();
        } catch (InterruptedIOException e) {
            throw new IOException(JsonPoster.serverOf(url.uri()) + " took too long to answer.", e);
        } catch (IOException e) {
            throw new IOException(Bounds.broken(url.uri(), e).failure().detail(), e);
        }
    }

    @Override
    public void close() {
        client.connectionPool().evictAll();
    }

    private static boolean hasUsualPort(HttpUrl url) {
        return url.port() == HttpUrl.defaultPort(url.scheme());
    }
}
