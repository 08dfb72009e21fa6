package dev.plenum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.Json;
import dev.plenum.core.Refusal;
import dev.plenum.core.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** A client of the service's HTTP API, as the user admin. */
final class ApiClient {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(3))
            .build();

    private final URI service;
    private final String token;

    ApiClient(URI service, String token) {
        this.service = service;
        this.token = token;
    }

    /** Whether it is Plenum that listens there. Asked without a token, since it may be anything. */
    static boolean answersAt(URI service) throws InterruptedException {
        HttpRequest probe = HttpRequest.newBuilder(service.resolve("/q/health/live"))
                .timeout(Duration.ofSeconds(5))
                .build();
        try {
            HttpResponse<InputStream> response = HTTP.send(probe, BodyHandlers.ofInputStream());
            response.body().close();
            return response.headers().allValues("Server").contains("Plenum");
        } catch (IOException nothingThere) {
            return false;
        }
    }

    String text(String path) throws InterruptedException {
        return read(request(path));
    }

    JsonNode get(String path) throws InterruptedException {
        return parse(text(path));
    }

    /** The items of every page of a list. */
    List<JsonNode> all(String path) throws InterruptedException {
        List<JsonNode> items = new ArrayList<>();
        JsonNode page = get(path);
        page.path("items").forEach(items::add);
        while (page.hasNonNull("next")) {
            page = get(path + "?cursor=" + Texts.percentEncoded(page.get("next").asText()));
            page.path("items").forEach(items::add);
        }
        return items;
    }

    JsonNode post(String path, Map<String, ?> body) throws InterruptedException {
        return parse(read(request(path)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(Json.write(body)))));
    }

    JsonNode upload(Path file) throws InterruptedException, IOException {
        return parse(read(
                request("/files?name=" + Texts.percentEncoded(file.getFileName().toString()))
                        .POST(BodyPublishers.ofFile(file))));
    }

    /** Hands over each server-sent event, with its name, until the listener takes one as the last. Gives that one. */
    JsonNode follow(String path, BiPredicate<String, JsonNode> isLast) throws InterruptedException {
        HttpRequest.Builder request = request(path).header("Accept", "text/event-stream");
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(request), UTF_8))) {
            String name = "message";
            StringBuilder data = new StringBuilder();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("event:")) {
                    name = line.substring("event:".length()).strip();
                } else if (line.startsWith("data:")) {
                    data.append(line, "data:".length(), line.length()).append('\n');
                } else if (line.isEmpty()) {
                    if (!data.toString().isBlank()) {
                        JsonNode event = parse(data.toString());
                        if (isLast.test(name, event)) {
                            return event;
                        }
                    }
                    name = "message";
                    data.setLength(0);
                }
            }
            throw lost();
        } catch (IOException e) {
            throw lost();
        }
    }

    private Refusal lost() {
        return Refusal.invalid("Lost the connection to Plenum at " + service
                + ". What it had accepted is stored, and goes on when it runs again.");
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(service.resolve("/api/v1" + path))
                .timeout(Duration.ofSeconds(60))
                .header("Authorization", "Bearer " + token);
    }

    private String read(HttpRequest.Builder request) throws InterruptedException {
        try (InputStream body = open(request)) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw lost();
        }
    }

    private InputStream open(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = HTTP.send(request.build(), BodyHandlers.ofInputStream());
        int status = response.statusCode();
        if (status / 100 == 2) {
            return response.body();
        }
        try (InputStream body = response.body()) {
            if (status == 401) {
                throw Refusal.forbidden("Plenum at " + service + " refused the admin token."
                        + " Set PLENUM_ADMIN_TOKEN or PLENUM_DATA_DIR as they are for that service.");
            }
            String unexplained = "Plenum at " + service + " answered with status " + status + ". See its log.";
            boolean isProblem =
                    response.headers().firstValue("Content-Type").orElse("").contains("json");
            throw Refusal.invalid(
                    isProblem ? Json.MAPPER.readTree(body).path("detail").asText(unexplained) : unexplained);
        }
    }

    private JsonNode parse(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Plenum at " + service + " sent something that is not JSON", e);
        }
    }
}
