package dev.plenum.runtime.tools.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.plenum.core.Json;
import dev.plenum.core.Wording;
import dev.plenum.prompt.Picture;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolImages;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.binary.Base64;

/** What a model reads of the result of an MCP call. */
final class McpResults {
    private McpResults() {}

    static Tool.Result read(JsonNode result) {
        List<Picture> images = new ArrayList<>();
        List<String> texts = new ArrayList<>(result.path("content")
                .valueStream()
                .map(content -> textOf(content, images))
                .toList());
        JsonNode data = result.path("structuredContent");
        if (result.hasNonNull("structuredContent") && texts.stream().noneMatch(text -> repeats(text, data))) {
            texts.add(data.toString());
        }
        return Tool.Result.of(String.join("\n", texts), result.path("isError").asBoolean(), images);
    }

    private static String textOf(JsonNode content, List<Picture> images) {
        JsonNode image = content.path("type").asText().equals("image")
                ? content.path("data")
                : content.at("/resource/mimeType").asText().startsWith("image/")
                        ? content.at("/resource/blob")
                        : MissingNode.getInstance();
        if (image.isTextual()) {
            // Unlike the JDK's, this decoder never throws. What is not base64 is then no image.
            return ToolImages.read(Base64.decodeBase64(image.asText()), images);
        }
        if (content.path("text").isTextual()) {
            return content.path("text").asText();
        }
        if (content.at("/resource/text").isTextual()) {
            return content.at("/resource/text").asText();
        }
        return content.path("uri").isTextual()
                ? content.path("uri").asText()
                : Wording.of("call.not-text", content.path("type").asText());
    }

    /** Most servers send their data as text too, or wrap their text in an object of one field. */
    private static boolean repeats(String text, JsonNode data) {
        if (data.size() == 1 && text.equals(data.elements().next().textValue())) {
            return true;
        }
        try {
            return data.equals(Json.MAPPER.readTree(text));
        } catch (JsonProcessingException e) {
            return false;
        }
    }
}
