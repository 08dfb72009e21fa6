package dev.plenum.platform.http;

import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** How Plenum reaches other machines: {@code HTTPS_PROXY}, {@code NO_PROXY} and {@code PLENUM_CA_FILE}. */
public final class Outbound {
    private final Proxies proxies;
    private final X509TrustManager trustManager;
    private final SSLContext sslContext;

    /** A blank value means "not set". A wrong one is refused. */
    Outbound(String proxy, String noProxy, String caFile) {
        proxies = new Proxies(proxy.strip(), noProxy);
        try {
            trustManager = Authorities.trusting(caFile.strip());
            sslContext = SSLContext.getInstance("TLS");
            sslContext.init(null, new TrustManager[] {trustManager}, null);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("This Java installation cannot set up TLS.", e);
        }
    }

    public static Outbound from(Map<String, String> environment) {
        return new Outbound(
                environment.getOrDefault("HTTPS_PROXY", environment.getOrDefault("https_proxy", "")),
                environment.getOrDefault("NO_PROXY", environment.getOrDefault("no_proxy", "")),
                environment.getOrDefault("PLENUM_CA_FILE", ""));
    }

    public ProxySelector proxySelector() {
        return proxies;
    }

    /** The {@code Proxy-Authorization} value for a request, if it goes through a proxy that takes a password. */
    public Optional<String> proxyAuthorization(URI target) {
        return proxies.authorization(target);
    }

    public SSLContext sslContext() {
        return sslContext;
    }

    public X509TrustManager trustManager() {
        return trustManager;
    }

    /** It follows no redirects, since they would carry a key to wherever they point. */
    public HttpClient.Builder httpClient() {
        return HttpClient.newBuilder().proxy(proxies).sslContext(sslContext).followRedirects(HttpClient.Redirect.NEVER);
    }
}
