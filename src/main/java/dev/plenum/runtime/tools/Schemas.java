package dev.plenum.runtime.tools;

import dev.plenum.runtime.Json;
import java.util.LinkedHashMap;
import java.util.Map;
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
        return kept;
    }
}
