package dev.plenum.testing.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.plenum.core.Json;
import io.quarkus.arc.Arc;
import io.quarkus.vertx.http.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One request, to the service under test unless its address names a host. It follows no redirect. */
public final class Request {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();

    private final HttpRequest.Builder request =
            HttpRequest.newBuilder().timeout(Duration.ofMinutes(3)).header("Accept", "*/*");
    private final List<String> query = new ArrayList<>();
    private BodyPublisher body = BodyPublishers.noBody();
    private Consumer<Response> check = response -> {};

    private Request() {}

    public static Request anonymous() {
        return new Request();
    }

    public static Request bearing(String token) {
        return new Request().header("Authorization", "Bearer " + token);
    }

    /** Of the service under test. */
    public static int port() {
        return Arc.container().select(HttpServer.class).get().getPort();
    }

    public Request header(String name, String value) {
        request.setHeader(name, value);
        return this;
    }

    public Request accept(String type) {
        return header("Accept", type);
    }

    public Request contentType(String type) {
        return header("Content-Type", type);
    }

    public Request cookies(Map<String, String> cookies) {
        return cookies.isEmpty()
                ? this
                : header(
                        "Cookie",
                        cookies.entrySet().stream().map(Object::toString).collect(joining("; ")));
    }

    public Request queryParam(String name, String value) {
        query.add(name + "=" + URLEncoder.encode(value, UTF_8));
        return this;
    }

    public Request body(byte[] bytes) {
        body = BodyPublishers.ofByteArray(bytes);
        return this;
    }

    public Request body(String text) {
        return body(text.getBytes(UTF_8));
    }

    public Request json(Object value) {
        return contentType("application/json").body(Json.write(value));
    }

    public Request checkedBy(Consumer<Response> check) {
        this.check = check;
        return this;
    }

    public Response get(String address) {
        return send("GET", address);
    }

    public Response post(String address) {
        return send("POST", address);
    }

    public Response put(String address) {
        return send("PUT", address);
    }

    public Response delete(String address) {
        return send("DELETE", address);
    }

    /** The address is sent as it is, so text that needs encoding goes through {@link #queryParam}. */
    public Response send(String method, String address) {
        String host = address.startsWith("/") ? "http://localhost:" + port() : "";
        URI uri = URI.create(host + address + (query.isEmpty() ? "" : "?" + String.join("&", query)));
        try {
            Response response =
                    new Response(HTTP.send(request.uri(uri).method(method, body).build(), BodyHandlers.ofByteArray()));
            check.accept(response);
            return response;
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + uri, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
