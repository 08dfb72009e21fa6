package dev.plenum.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.TestService;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.vertx.core.json.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Someone who calls the API over HTTP. */
record Client(String name, @Nullable String token) {

    static final Client ADMIN = new Client("admin", TestService.ADMIN_TOKEN);
    static final Client NOBODY = new Client("nobody", null);

    static Client member() {
        return create(false);
    }

    static Client operator() {
        return create(true);
    }

    private static Client create(boolean operator) {
        String name = "user-" + unique();
        return new Client(
                name,
                expect(201, ADMIN.post("/users", Map.of("name", name, "operator", operator)))
                        .getString("token"));
    }

    static String unique() {
        return UUID.randomUUID().toString().substring(0, 8);
    }

    static JsonPath expect(int status, Response response) {
        response.expect(status);
        return JsonPath.from(response.contentType().contains("json") ? response.asString() : "");
    }

    /** Checks the form of a problem, and gives its detail. */
    static String problem(int status, Response response) {
        JsonPath problem = expect(status, response);
        assertThat(response.contentType()).startsWith("application/problem+json");
        assertThat(problem.getInt("status")).isEqualTo(status);
        assertThat(problem.getString("detail")).isNotBlank().doesNotContain("Exception", "dev.plenum", "java.");
        return problem.getString("detail");
    }

    Client tokenOf(String agent) {
        return new Client(
                agent, expect(201, post("/agents/" + agent + "/token")).getString("token"));
    }

    Request request() {
        return (token == null ? Request.anonymous() : Request.bearing(token)).checkedBy(AsDescribed::check);
    }

    /** For streams, in either direction. */
    HttpRequest.Builder streaming(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + Request.port() + Api.ROOT + path))
                .header("Authorization", "Bearer " + token);
    }

    Response get(String path) {
        return request().get(Api.ROOT + path);
    }

    JsonPath read(String path) {
        return expect(200, get(path));
    }

    Response post(String path) {
        return request().post(Api.ROOT + path);
    }

    Response post(String path, Object body) {
        return send("POST", path, body);
    }

    Response put(String path, Object body) {
        return send("PUT", path, body);
    }

    Response delete(String path) {
        return request().delete(Api.ROOT + path);
    }

    Response send(String method, String path, Object body) {
        return send(method, path, "application/json", Json.encode(body));
    }

    Response send(String method, String path, String type, String body) {
        return request().contentType(type).body(body).send(method, Api.ROOT + path);
    }

    Response applies(String yaml) {
        return send("PUT", "/team", "application/yaml", yaml);
    }

    /** Gives the new conversation's path. */
    String opens(String channel, String text) {
        return "/conversations/"
                + expect(201, post("/channels/" + channel + "/conversations", Map.of("text", text)))
                        .getString("id");
    }
}
