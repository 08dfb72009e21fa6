package dev.plenum.runtime.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Brings a tool's JSON schema into a form that every provider takes, and keeps all that it says of the parameters. */
final class Schemas {
    /** The first two name a dialect or a base that no longer holds, and OpenAI refuses the others at the top. */
    private static final List<String> NOT_AT_THE_TOP = List.of("$schema", "$id", "enum", "const", "not");

    private Schemas() {}

    /** Its top level is sorted, so that it has the same bytes on every node and after a restart. */
    static Map<String, Object> portable(Map<String, Object> schema) {
        ObjectNode given = Json.read(Json.write(schema).replace("\"#/definitions/", "\"#/$defs/"), ObjectNode.class);
        given.removeNulls();
        if (given.remove("definitions") instanceof ObjectNode definitions) {
            given.withObjectProperty("$defs").setAll(definitions);
        }
        ObjectNode flat =
                SchemaFlattener.flattened(given).remove(NOT_AT_THE_TOP).put("type", "object");
        flat.putIfAbsent("properties", flat.objectNode());
        return new TreeMap<>(Json.object(spelledOut(flat).toString()).orElseThrow());
    }

    /** JSON Schema allows {@code true} for "anything" and {@code false} for "nothing", where Ollama wants objects. */
    private static JsonNode spelledOut(JsonNode any) {
        if (!(any instanceof ObjectNode schema)) {
            return JsonNodeFactory.instance.objectNode();
        }
        for (String named : List.of("properties", "$defs")) {
            if (schema.path(named) instanceof ObjectNode inner) {
                inner.removeIf(BooleanNode.FALSE::equals);
                inner.properties().forEach(entry -> entry.setValue(spelledOut(entry.getValue())));
            }
        }
        for (String listed : List.of("allOf", "anyOf", "oneOf")) {
            if (schema.path(listed) instanceof ArrayNode all) {
                schema.putArray(listed)
                        .addAll(all.valueStream().map(Schemas::spelledOut).toList());
            }
        }
        // Anthropic refuses the older way to write a tuple, so each place may hold what any of them does.
        if (schema.path("items") instanceof ArrayNode tuple && !tuple.isEmpty()) {
            schema.putObject("items").set("anyOf", tuple);
        }
        // OpenAI and Gemini refuse the whole request if a list does not say what it holds.
        if (schema.has("items") || schema.path("type").toString().contains("\"array\"")) {
            schema.set("items", spelledOut(schema.path("items")));
        }
        return schema;
    }
}
