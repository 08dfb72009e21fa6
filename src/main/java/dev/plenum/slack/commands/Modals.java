package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.model.view.View;
import com.slack.api.model.view.ViewState;
import dev.plenum.core.Wording;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApiException;
import java.util.Map;
import java.util.Objects;

/** The pieces of a form in Slack. A field's label is the wording {@code FORM.FIELD}. */
final class Modals {

    private Modals() {}

    /** The title and the button are given by their wording's keys. The metadata comes back when the form is sent. */
    static ObjectNode form(String id, String metadata, String title, String submit) {
        ObjectNode view = BlockKit.typed("modal").put("callback_id", id).put("private_metadata", metadata);
        view.set("title", BlockKit.label(Wording.of(title)));
        return view.set("submit", BlockKit.label(Wording.of(submit)));
    }

    /** Adds a block, and gives its element. */
    static ObjectNode input(ObjectNode view, String id, String type) {
        ObjectNode block =
                view.withArray("blocks").addObject().put("type", "input").put("block_id", id);
        block.set("label", BlockKit.label(Wording.of(view.path("callback_id").asText() + "." + id)));
        return block.putObject("element").put("type", type).put("action_id", id);
    }

    static ObjectNode input(ObjectNode view, String id, String type, String hint) {
        ObjectNode element = input(view, id, type);
        lastBlock(view).set("hint", BlockKit.plainText(Wording.of(hint)));
        return element;
    }

    static void option(ObjectNode menu, String value, String text) {
        menu.withArray("options").addObject().put("value", value).set("text", BlockKit.label(text));
    }

    static void open(ObjectNode view, String trigger, SlackContext link) throws WebApiException {
        link.api().json("views.open", Map.of("trigger_id", trigger, "view", view.toString()));
    }

    static ViewState.Value field(View view, String id) {
        return Objects.requireNonNull(
                Objects.requireNonNull(view.getState().getValues().get(id)).get(id));
    }

    static ObjectNode lastBlock(ObjectNode view) {
        return view.withObject("/blocks/" + (view.path("blocks").size() - 1));
    }
}
