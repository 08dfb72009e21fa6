package dev.plenum.runtime.tools;

import dev.plenum.runtime.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Brings a tool's JSON schema into the form that LangChain4j reads. */
final class Schemas {
    /** It refuses a schema with any other key at the top, and most MCP servers put {@code $schema} or {@code title} there. */
    private static final Set<String> AT_THE_TOP = Set.of("type", "description", "properties", "required", "$defs");

    private Schemas() {}

    static Map<String, Object> portable(Map<String, Object> schema) {
        Map<String, Object> kept = schema.containsKey("definitions")
                ? Json.object(Json.write(schema).replace("\"#/definitions/", "\"#/$defs/"))
                        .orElseThrow()
                : new LinkedHashMap<>(schema);
        Object definitions = kept.get("definitions");
        if (definitions != null) {
            kept.putIfAbsent("$defs", definitions);
        }
        kept.entrySet()
                .removeIf(entry -> !AT_THE_TOP.contains(entry.getKey())
                        && !(entry.getKey().equals("additionalProperties") && entry.getValue() instanceof Boolean));
        kept.values().removeIf(Objects::isNull);
        kept.putIfAbsent("type", "object");
        return spelledOut(kept);
    }

    /** JSON Schema allows {@code true} for "anything" and {@code false} for "nothing", where LangChain4j wants objects. */
    private static Map<String, Object> spelledOut(Map<?, ?> schema) {
        Map<String, Object> spelled = new LinkedHashMap<>();
        schema.forEach((key, value) -> spelled.put(
                key.toString(),
                switch (key.toString()) {
                    case "properties", "$defs" -> value instanceof Map<?, ?> named ? eachSpelledOut(named) : value;
                    case "items" -> value instanceof List<?> tuple ? anyOf(tuple) : inner(value);
                    case "anyOf" ->
                        value instanceof List<?> all
                                ? all.stream().map(Schemas::inner).toList()
                                : value;
                    default -> value;
                }));
        if ("array".equals(spelled.get("type"))) {
            // Gemini refuses the whole request if a list does not say what it holds.
            spelled.putIfAbsent("items", Map.of());
        }
        return spelled;
    }

    /** LangChain4j reads no tuples, so each place may hold what any of them does. */
    private static Map<String, Object> anyOf(List<?> tuple) {
        return tuple.isEmpty() ? Map.of() : spelledOut(Map.of("anyOf", tuple));
    }

    private static Map<String, Object> eachSpelledOut(Map<?, ?> named) {
        Map<String, Object> spelled = new LinkedHashMap<>();
        named.forEach((name, schema) -> {
            if (!Boolean.FALSE.equals(schema)) {
                spelled.put(name.toString(), inner(schema));
            }
        });
        return spelled;
    }

    private static Object inner(Object schema) {
        if (schema instanceof Map<?, ?> object) {
            return spelledOut(object);
        }
        return Boolean.TRUE.equals(schema) ? Map.of() : schema;
    }
}
