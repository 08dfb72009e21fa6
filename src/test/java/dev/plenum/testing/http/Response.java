package dev.plenum.testing.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.HttpCookie;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The whole answer to a {@link Request}. */
public final class Response {
    private final HttpResponse<byte[]> response;
    private final String text;

    Response(HttpResponse<byte[]> response) {
        this.response = response;
        this.text = new String(response.body(), UTF_8);
    }

    public HttpRequest request() {
        return response.request();
    }

    public int statusCode() {
        return response.statusCode();
    }

    public Response expect(int status) {
        assertThat(statusCode()).as("%s", text).isEqualTo(status);
        return this;
    }

    public @Nullable String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public List<String> headers(String name) {
        return response.headers().allValues(name);
    }

    public String contentType() {
        return response.headers().firstValue("Content-Type").orElse("");
    }

    /** Those that it sets. One that it removes is empty. */
    public Map<String, String> cookies() {
        Map<String, String> cookies = new HashMap<>();
        for (String header : headers("Set-Cookie")) {
            HttpCookie.parse(header).forEach(cookie -> cookies.put(cookie.getName(), cookie.getValue()));
        }
        return cookies;
    }

    public String asString() {
        return text;
    }

    public byte[] asByteArray() {
        return response.body();
    }

    public JsonPath jsonPath() {
        return JsonPath.from(text);
    }
}
