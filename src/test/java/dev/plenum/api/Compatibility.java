package dev.plenum.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds what a program written against one OpenAPI document would miss in another. */
final class Compatibility {
    /** What the server gives or takes. Losing one is a break. */
    private final Set<String> offers = new TreeSet<>();

    /** What the server insists on, with the part that it belongs to. A new one in an old part is a break. */
    private final Map<String, String> demands = new TreeMap<>();

    private final JsonNode document;

    private Compatibility(JsonNode document) {
        this.document = document;
        document.path("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry(
                        (method, operation) -> operation(method.toUpperCase(Locale.ROOT) + " " + path, operation)));
    }

    static List<String> breaks(JsonNode released, JsonNode current) {
        Compatibility before = new Compatibility(released);
        Compatibility now = new Compatibility(current);
        return Stream.concat(
                        before.offers.stream()
                                .filter(offer -> !now.offers.contains(offer))
                                .map(offer -> "gone: " + offer),
                        now.demands.keySet().stream()
                                .filter(demand -> !before.demands.containsKey(demand)
                                        && before.offers.contains(now.demands.get(demand)))
                                .map(demand -> "now required: " + demand))
                .toList();
    }

    private void operation(String route, JsonNode operation) {
        offers.add(route);
        if (!(operation.has("security") ? operation : document).path("security").isEmpty()) {
            demands.put(route + " token", route);
        }
        if (operation.at("/requestBody/required").asBoolean()) {
            demands.put(route + " body", route);
        }
        for (JsonNode parameter : operation.path("parameters")) {
            String place = route + " " + parameter.path("in").asText() + " "
                    + parameter.path("name").asText();
            schema(place, parameter.path("schema"), true, Set.of());
            if (parameter.path("required").asBoolean()) {
                demands.put(place, route);
            }
        }
        operation
                .at("/requestBody/content")
                .forEachEntry((type, body) -> schema(route + " takes " + type, body.path("schema"), true, Set.of()));
        operation.path("responses").forEachEntry((status, response) -> {
            offers.add(route + " " + status);
            response.path("content")
                    .forEachEntry((type, body) ->
                            schema(route + " " + status + " " + type, body.path("schema"), false, Set.of()));
        });
    }

    /** @param within the named schemas around this one, since some contain themselves */
    private void schema(String place, JsonNode schema, boolean isInput, Set<String> within) {
        offers.add(place);
        String reference = schema.path("$ref").asText();
        if (!reference.isEmpty() && !within.contains(reference)) {
            Set<String> deeper = new HashSet<>(within);
            deeper.add(reference);
            schema(place, document.at(reference.substring(1)), isInput, deeper);
        }
        JsonNode type = schema.path("type");
        (type.isTextual() ? Stream.of(type) : type.valueStream())
                .forEach(name -> offers.add(place + " as " + name.asText()));
        schema.path("enum").forEach(value -> offers.add(place + " = " + value.asText()));
        schema.path("properties").forEachEntry((name, field) -> schema(place + " ." + name, field, isInput, within));
        Stream.of("items", "additionalProperties")
                .filter(schema::has)
                .forEach(key -> schema(place + " []", schema.get(key), isInput, within));
        Stream.of("allOf", "anyOf", "oneOf")
                .flatMap(key -> schema.path(key).valueStream())
                .forEach(part -> schema(place, part, isInput, within));
        if (isInput) {
            schema.path("required").forEach(name -> demands.put(place + " ." + name.asText(), place));
        }
    }
}
