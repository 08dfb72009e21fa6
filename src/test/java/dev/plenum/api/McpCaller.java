package dev.plenum.api;

import static dev.plenum.api.Client.expect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Json;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Someone who calls the MCP server's tools, as a client of the revision 2025-11-25 does. */
record McpCaller(Client user) {
    Response post(String body) {
        return user.request().contentType("application/json").body(body).post(Api.MCP);
    }

    Response call(String tool, Map<String, ?> arguments) {
        return post(Json.write(Map.of(
                "jsonrpc",
                "2.0",
                "id",
                1,
                "method",
                "tools/call",
                "params",
                Map.of("name", tool, "arguments", arguments))));
    }

    JsonPath result(String tool, Map<String, ?> arguments) {
        Response response = call(tool, arguments);
        assertThat(expect(200, response).getBoolean("result.isError"))
                .as(response.asString())
                .isFalse();
        return JsonPath.from(expect(200, response).getString("result.content[0].text"));
    }

    String refusal(String tool, Map<String, ?> arguments) {
        Response response = call(tool, arguments);
        assertThat(expect(200, response).getBoolean("result.isError"))
                .as(response.asString())
                .isTrue();
        return expect(200, response).getString("result.content[0].text");
    }

    /** For a call that waits for the team. */
    CompletableFuture<JsonPath> start(String tool, Map<String, ?> arguments) {
        return CompletableFuture.supplyAsync(() -> result(tool, arguments), call -> new Thread(call).start());
    }

    /** Keeps the engine going until then. */
    static <T> T finish(Idle idle, CompletableFuture<T> call) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(3))
                .until(() -> {
                    idle.runUntilIdle();
                    return call.isDone();
                });
        return call.join();
    }
}
