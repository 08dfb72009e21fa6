package dev.plenum.runtime.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the top of a schema into one plain object, since OpenAI and Anthropic refuse a combination there. */
final class SchemaFlattener {
    private static final Pattern INWARD = Pattern.compile("\"#(/(?:all|any|one)Of/[^\"]*)\"");
    private static final List<String> CHOICES = List.of("anyOf", "oneOf");

    /** A ladder of references would otherwise double the work at each rung. */
    private static final int MOST_FOLLOWED = 1000;

    private final ObjectNode root;
    private final Set<String> following = new HashSet<>();
    private int followed;

    private SchemaFlattener(ObjectNode root) {
        this.root = root;
    }

    static ObjectNode flattened(ObjectNode schema) {
        // What a reference finds inside a combination gets a name, since the combination goes.
        Matcher inward = INWARD.matcher(schema.toString());
        ObjectNode named = Json.read(
                inward.replaceAll(ref -> Matcher.quoteReplacement("\"#/$defs/" + nameOf(ref) + "\"")),
                ObjectNode.class);
        inward.reset()
                .results()
                .forEach(ref -> named.withObjectProperty("$defs")
                        .set(nameOf(ref), named.at(ref.group(1)).deepCopy()));
        return new SchemaFlattener(named).flatten(named);
    }

    private static String nameOf(MatchResult ref) {
        return ref.group(1).replaceAll("\\W", "_");
    }

    private ObjectNode flatten(JsonNode schema) {
        ObjectNode flat = schema instanceof ObjectNode object ? object.deepCopy() : root.objectNode();
        flat.remove(List.of("$ref", "allOf", "anyOf", "oneOf"));
        String ref = schema.path("$ref").asText();
        if (ref.startsWith("#/") && followed++ < MOST_FOLLOWED && following.add(ref)) {
            merge(flat, flatten(root.at(ref.substring(1))), "allOf");
            following.remove(ref);
        }
        schema.path("allOf").forEach(part -> merge(flat, flatten(part), "allOf"));
        for (String choice : CHOICES) {
            if (!schema.path(choice).isEmpty()) {
                List<ObjectNode> alternatives =
                        schema.path(choice).valueStream().map(this::flatten).toList();
                merge(flat, either(alternatives), "allOf");
            }
        }
        return flat;
    }

    /** Has every alternative's properties, and requires those that all of them do. */
    private ObjectNode either(List<ObjectNode> alternatives) {
        ObjectNode union = root.objectNode();
        alternatives.forEach(alternative -> merge(union, alternative, "anyOf"));
        union.withArrayProperty("required")
                .removeIf(name -> alternatives.stream()
                        .anyMatch(one -> one.path("required").valueStream().noneMatch(name::equals)));
        return union.retain("properties", "required");
    }

    /** @param combination joins two schemas of one property */
    private static void merge(ObjectNode into, ObjectNode part, String combination) {
        ObjectNode properties = into.withObjectProperty("properties");
        part.path("properties").forEachEntry((name, schema) -> {
            JsonNode known = properties.get(name);
            if (known == null || known.equals(schema)) {
                properties.set(name, schema);
            } else {
                properties.putObject(name).putArray(combination).add(known).add(schema);
            }
        });
        ArrayNode required = into.withArrayProperty("required");
        part.path("required")
                .valueStream()
                .filter(name -> required.valueStream().noneMatch(name::equals))
                .forEach(required::add);
        if (part.has("description")) {
            into.putIfAbsent("description", part.get("description"));
        }
    }
}
