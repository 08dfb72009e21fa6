package dev.plenum.slack;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The pieces of Slack's blocks that messages, forms and the Home tab share. */
public final class BlockKit {
    private static final int LONGEST_LABEL = 75;

    private BlockKit() {}

    public static ArrayNode blocks(ObjectNode... blocks) {
        return JsonNodeFactory.instance.arrayNode().addAll(List.of(blocks));
    }

    /** Verbatim, so that Slack makes no link or mention of its own. */
    public static ObjectNode section(String markup) {
        return typed("section").set("text", typed("mrkdwn").put("text", markup).put("verbatim", true));
    }

    /** Small and grey. */
    public static ObjectNode context(String text) {
        return typed("context").set("elements", blocks(plainText(text)));
    }

    public static ObjectNode actions(ObjectNode... buttons) {
        return typed("actions").set("elements", blocks(buttons));
    }

    public static ObjectNode button(String action, String value, String label) {
        return typed("button").put("action_id", action).put("value", value).set("text", label(label));
    }

    public static ObjectNode label(String text) {
        return plainText(StringUtils.abbreviate(text, LONGEST_LABEL));
    }

    public static ObjectNode plainText(String text) {
        return typed("plain_text").put("text", text);
    }

    public static ObjectNode typed(String type) {
        return JsonNodeFactory.instance.objectNode().put("type", type);
    }
}
