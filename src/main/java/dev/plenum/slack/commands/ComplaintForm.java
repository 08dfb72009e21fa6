package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.app_backend.interactive_components.payload.BlockActionPayload;
import com.slack.api.bolt.App;
import com.slack.api.model.view.View;
import dev.plenum.app.quality.RatingAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Wording;
import dev.plenum.engine.store.RowKey;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jboss.logging.Logger;

/** The box for what was wrong. A reaction cannot open a modal, so a private message offers it with a button. */
@Singleton
class ComplaintForm implements Listener {
    private static final Logger LOG = Logger.getLogger(ComplaintForm.class);
    private static final String ID = "complaint";

    private final RatingAccess ratings;
    private final PrivateReplies replies;

    ComplaintForm(RatingAccess ratings, PrivateReplies replies) {
        this.ratings = ratings;
        this.replies = replies;
    }

    static void offer(SlackEvent reaction, String thread, RowKey message, SlackContext link) {
        String key = wordingIn(reaction.channel());
        String text = Sentences.of(key + ".offer");
        ObjectNode button =
                BlockKit.button(ID, message.conversationId() + " " + message.number(), Wording.of(key + ".button"));
        ArrayNode blocks = BlockKit.blocks(BlockKit.section(text), BlockKit.actions(button));
        // Slack shows a private message in a thread only if the thread has replies.
        String shownIn = thread.equals(reaction.ts()) ? "" : thread;
        try {
            link.api().postEphemeral(reaction.channel(), shownIn, reaction.field("user"), text, blocks.toString());
        } catch (WebApiException e) {
            LOG.warnf("Could not offer the box for a thumbs-down in %s (%s).", reaction.channel(), e.reason());
        }
    }

    @Override
    public void mount(App app, SlackContext link) {
        replies.onButton(app, ID, link, (caller, press) -> open(press, link));
        app.viewSubmission(ID, (request, context) -> {
            View view = request.getPayload().getView();
            String[] origin = view.getPrivateMetadata().split(" ", 3);
            RowKey message = new RowKey(UUID.fromString(origin[0]), Integer.parseInt(origin[1]));
            String comment = Lookups.firstOf(Modals.field(view, ID).getValue());
            replies.startAndReply(request.getPayload().getUser().getId(), origin[2], link, (person, caller) -> {
                ratings.complain(caller, message, comment);
                PrivateReplies.replace(Sentences.of("complaint.done"), origin[2], link);
                return PrivateReplies.NONE;
            });
            return context.ack();
        });
    }

    private static String open(BlockActionPayload press, SlackContext link) throws WebApiException {
        String key = wordingIn(new ChannelId(press.getChannel().getId()));
        String metadata = press.getActions().get(0).getValue() + " " + press.getResponseUrl();
        ObjectNode view = Modals.form(ID, metadata, "complaint.title", key + ".send");
        view.putArray("blocks").add(BlockKit.section(Sentences.of(key + ".readers")));
        Modals.input(view, ID, "plain_text_input")
                .put("multiline", true)
                .put("max_length", RatingAccess.LONGEST_COMMENT);
        Modals.lastBlock(view).put("optional", true);
        Modals.open(view, press.getTriggerId(), link);
        return PrivateReplies.NONE;
    }

    /** In a chat with the app, sending the box also shares the question and the answer. */
    private static String wordingIn(ChannelId channel) {
        return SlackEvent.isChat(channel) ? "complaint.direct" : "complaint";
    }
}
