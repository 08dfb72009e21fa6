package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import dev.plenum.core.Json;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;
import java.util.stream.Stream;

/**
 * One provider API. LangChain4j writes its prompt and reads its text. Tools and their steps are written here as JSON,
 * because LangChain4j keeps only the parts of a schema or a message that it knows, and providers want the whole.
 */
abstract class WireFormat {
    /** LangChain4j appends its routes to this, and {@link ModelClient} puts the real address in its place. */
    static final String BASE = "http://model.invalid";

    /** Some clients insist on a key. The real one is added with the address. */
    static final String NO_KEY = "none";

    /** Stored with each step, so that a message goes back only to the API that wrote it. */
    final String name;

    /** The field without which a reply is not of this API. */
    final String replyField;

    final ImageParts images;
    private final String historyField;

    WireFormat(String name, String historyField, String replyField, ImageParts images) {
        this.name = name;
        this.historyField = historyField;
        this.replyField = replyField;
        this.images = images;
    }

    /** With retries off, since the engine has its own. */
    abstract ChatModel connect(Model model, HttpClientBuilder http);

    /** The list that a step's message and results are added to. */
    ArrayNode history(ObjectNode request) {
        return request.withArrayProperty(historyField);
    }

    /** @param mayCall false when the model must answer; the tools stay, since providers check that they do */
    abstract void offer(ObjectNode request, List<Tool> tools, boolean mayCall);

    /** Adds to a whole request what LangChain4j has no way to say. */
    abstract void finish(ObjectNode request, Model model);

    /** What the model said, as the items that a later request's history holds. */
    abstract ArrayNode message(ObjectNode reply);

    abstract List<WireCall> calls(ArrayNode message);

    /** Takes out the calls, and mends the shapes in which LangChain4j would misread the text. */
    abstract void leaveText(ObjectNode reply);

    /** @param results one for each call, in order */
    abstract void answer(ArrayNode history, List<WireCall> calls, List<String> results);

    void say(ArrayNode history, Prompt.Entry entry) {
        history.addObject().put("role", entry.role().toString()).put("content", entry.content());
    }

    /** Says a user's entry with its images. Few APIs take one inside a tool's result, and all take it here. */
    void show(ArrayNode history, Prompt.Entry entry) {
        say(history, Prompt.Entry.user(entry.text()));
        images.addTo((ObjectNode) history.get(history.size() - 1), List.of(entry));
    }

    /** Drops from a message what is valid only after the very prompt and tools that it answered. */
    void unbind(ArrayNode message) {}

    static ObjectNode declaration(Tool tool, String schemaField) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", tool.name())
                .put("description", tool.description())
                .set(schemaField, Json.tree(tool.parameters()));
    }

    static Stream<ObjectNode> objects(JsonNode list) {
        return list.valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
    }

    static boolean isOfType(JsonNode item, String type) {
        return item.path("type").asText().equals(type);
    }
}
