package dev.plenum.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.Json;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Holds every answer that a test gets to the OpenAPI document, which is otherwise only a guess at the code. */
final class AsDescribed {
    private static JsonNode document;
    private static List<Route> routes;

    private record Route(Pattern path, JsonNode operations) {}

    private AsDescribed() {}

    static void check(Response response) {
        String path = response.request().uri().getRawPath();
        String method = response.request().method().toLowerCase(Locale.ROOT);
        if (path.startsWith(Api.ROOT) && response.statusCode() / 100 == 2 && !method.matches("head|options")) {
            String place = method + " " + path + " " + response.statusCode();
            JsonNode described = route(path).at("/" + method + "/responses/" + response.statusCode());
            assertThat(described.isObject()).as("%s is described", place).isTrue();
            if (response.contentType().startsWith("application/json")) {
                check(
                        place,
                        Json.read(response.asString(), JsonNode.class),
                        described.at("/content/application~1json/schema"));
            }
        } else if (path.startsWith(Api.ROOT) && response.contentType().startsWith("application/problem+json")) {
            check(
                    path,
                    Json.read(response.asString(), JsonNode.class),
                    document().at("/components/schemas/Problem"));
        }
    }

    private static synchronized JsonNode document() {
        if (document == null) {
            document =
                    Json.read(Request.anonymous().get("/q/openapi?format=json").asString(), JsonNode.class);
        }
        return document;
    }

    /** Of two that match, the one with fewer parameters. */
    private static synchronized JsonNode route(String path) {
        if (routes == null) {
            routes = document()
                    .path("paths")
                    .propertyStream()
                    .sorted(Comparator.comparing(route -> route.getKey().split("\\{").length))
                    .map(route -> new Route(
                            Pattern.compile(route.getKey().replaceAll("\\{[^}]*}", "[^/]+") + "/?"), route.getValue()))
                    .toList();
        }
        return routes.stream()
                .filter(route -> route.path().matcher(path).matches())
                .findFirst()
                .orElseThrow(() -> new AssertionError(path + " is not described"))
                .operations();
    }

    private static void check(String place, JsonNode value, JsonNode schema) {
        assertThat(schema.isObject()).as("%s has a schema", place).isTrue();
        if (schema.has("$ref")) {
            check(place, value, document().at(schema.get("$ref").asText().substring(1)));
        } else if (schema.has("anyOf")) {
            check(place, value, schema.get("anyOf").get(value.isNull() ? 1 : 0));
        } else if (schema.has("type")) {
            assertThat(schema.get("type").toString()).as(place).containsAnyOf(typesOf(value));
            if (schema.has("enum")) {
                assertThat(schema.get("enum")).as(place).contains(value);
            }
            if (value.isArray()) {
                value.forEach(item -> check(place + " []", item, schema.path("items")));
            }
            value.forEachEntry((name, field) -> check(
                    place + " ." + name,
                    field,
                    schema.has("properties")
                            ? schema.get("properties").path(name)
                            : schema.path("additionalProperties")));
        }
    }

    private static String[] typesOf(JsonNode value) {
        return value.isIntegralNumber()
                ? new String[] {"integer", "number"}
                : new String[] {value.getNodeType().name().toLowerCase(Locale.ROOT)};
    }
}
