package dev.plenum.slack.commands;

import static dev.plenum.slack.commands.Modals.field;
import static dev.plenum.slack.commands.Modals.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.bolt.App;
import com.slack.api.model.view.View;
import dev.plenum.app.conversations.DeliberationView;
import dev.plenum.app.conversations.ThreadAccess;
import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Wording;
import dev.plenum.identity.Caller;
import dev.plenum.rules.deliberation.Room;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.inbound.NameResolver;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;

/** The modal in which a deliberation's principal writes a note. Rights are checked again when it is sent. */
@Singleton
class WhisperForm implements Listener {
    private static final String ID = "whisper";
    private static final String TARGET = "target";
    private static final String TEXT = "text";
    private static final String ALL = "all";

    private final ThreadAccess threads;
    private final TeamDirectory directory;
    private final PrivateReplies replies;

    /** Where the shortcut was used. A modal belongs to no channel, so it carries this along. */
    record Origin(ChannelId channel, String thread, String responseUrl) {
        static Origin read(String metadata) {
            String[] parts = metadata.split(" ", 3);
            return new Origin(new ChannelId(parts[0]), parts[1], parts[2]);
        }

        String write() {
            return String.join(" ", channel.value(), thread, responseUrl);
        }
    }

    WhisperForm(ThreadAccess threads, TeamDirectory directory, PrivateReplies replies) {
        this.threads = threads;
        this.directory = directory;
        this.replies = replies;
    }

    void open(Caller caller, Origin origin, String trigger, SlackContext link) throws WebApiException {
        DeliberationView deliberation = threads.toWhisperIn(caller, origin.channel(), origin.thread());
        Modals.open(view(deliberation, origin), trigger, link);
    }

    @Override
    public void mount(App app, SlackContext link) {
        app.viewSubmission(ID, (request, context) -> {
            View view = request.getPayload().getView();
            Origin origin = Origin.read(view.getPrivateMetadata());
            String account = request.getPayload().getUser().getId();
            replies.startAndReply(
                    account, origin.responseUrl(), link, (person, caller) -> send(person, caller, origin, view, link));
            return context.ack();
        });
    }

    private String send(CommandUser commandUser, Caller caller, Origin origin, View view, SlackContext link)
            throws WebApiException {
        DeliberationView deliberation = threads.toWhisperIn(caller, origin.channel(), origin.thread());
        String chosen = field(view, TARGET).getSelectedOption().getValue();
        EnsName target = chosen.equals(ALL)
                ? null
                : deliberation.room().get(Integer.parseInt(chosen)).agent();
        Author author = NameResolver.in(origin.channel(), link, directory.current())
                .person(commandUser.account(), commandUser.name());
        String text = Lookups.firstOf(field(view, TEXT).getValue());
        threads.whisper(caller, author, origin.channel(), origin.thread(), text, target);
        return target == null ? Sentences.of("whisper.done.all") : Sentences.of("whisper.done", target);
    }

    private static ObjectNode view(DeliberationView deliberation, Origin origin) {
        ObjectNode view = Modals.form(ID, origin.write(), "shortcut.whisper", "whisper.send");
        // Nothing is chosen at first, so that no note is made public by an oversight.
        ObjectNode menu = input(view, TARGET, "static_select");
        for (int place = 0; place < deliberation.room().size(); place++) {
            Room.Seat seat = deliberation.room().get(place);
            if (!deliberation.failed().contains(seat.agent())) {
                // By its place, since a name can be longer than Slack lets a value be.
                Modals.option(menu, Integer.toString(place), Wording.of("whisper.agent", seat.agent(), seat.posture()));
            }
        }
        Modals.option(menu, ALL, Wording.of("whisper.all"));
        input(view, TEXT, "plain_text_input").put("multiline", true);
        return view;
    }
}
