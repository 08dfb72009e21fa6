package dev.plenum.slack.commands;

import static dev.plenum.slack.commands.Modals.field;
import static dev.plenum.slack.commands.Modals.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.app_backend.interactive_components.payload.MessageShortcutPayload;
import com.slack.api.bolt.App;
import com.slack.api.model.view.View;
import com.slack.api.util.json.GsonFactory;
import dev.plenum.app.agents.VerifiedAnswerAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.identity.Caller;
import dev.plenum.knowledge.VerifiedAnswer;
import dev.plenum.platform.http.Deadline;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.inbound.MessageParser;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/** The modal that turns a message into a verified answer, or into a proposal for one. */
@Singleton
class VerifyForm implements Listener {
    private static final String ID = "verify";
    private static final String AGENT = "agent";
    private static final String QUESTION = "question";
    private static final String ANSWER = "answer";

    private static final int MOST_OPTIONS = 100;

    private final VerifiedAnswerAccess verified;
    private final TeamDirectory directory;
    private final PrivateReplies replies;

    VerifyForm(VerifiedAnswerAccess verified, TeamDirectory directory, PrivateReplies replies) {
        this.verified = verified;
        this.directory = directory;
        this.replies = replies;
    }

    void open(Caller caller, MessageShortcutPayload payload, String thread, SlackContext link) throws WebApiException {
        ChannelId channel = new ChannelId(payload.getChannel().getId());
        if (SlackEvent.isChat(channel)) {
            throw Refusal.forbidden(Wording.of("verify.direct"));
        }
        VerifiedAnswerAccess.Form form = verified.formIn(caller, channel);
        List<VerifiedAnswerAccess.Taker> takers = form.takers();
        if (takers.isEmpty()) {
            throw Refusal.invalid(Wording.of("verify.nobody"));
        }
        ObjectNode view = Modals.form(ID, channel + " " + payload.getResponseUrl(), "verify.title", "verify.send");

        ObjectNode menu = input(view, AGENT, "static_select", "verify.agent.hint");
        takers.stream().limit(MOST_OPTIONS).forEach(taker -> {
            String key = taker.owned() ? "verify.agent.own" : "verify.agent.other";
            Modals.option(
                    menu, keyOf(taker.agent()), Wording.of(key, taker.agent().shortName()));
        });
        if (takers.size() == 1) {
            menu.set("initial_option", menu.path("options").get(0));
        }
        // A long thread's first message is only a guess at the question, which the person can correct.
        String question = "";
        if (!thread.equals(payload.getMessage().getTs())) {
            question = textOf(link.api().history(channel, thread, "", 1).at("/messages/0"), channel, link);
        }
        box(view, QUESTION, form.asQuestion(question), VerifiedAnswer.LONGEST_QUESTION);
        JsonNode answer = Json.read(GsonFactory.createSnakeCase().toJson(payload.getMessage()), JsonNode.class);
        box(view, ANSWER, textOf(answer, channel, link), VerifiedAnswer.LONGEST_ANSWER);
        Modals.open(view, payload.getTriggerId(), link);
    }

    @Override
    public void mount(App app, SlackContext link) {
        app.viewSubmission(ID, (request, context) -> {
            View view = request.getPayload().getView();
            for (String box : List.of(QUESTION, ANSWER)) {
                if (StringUtils.isBlank(field(view, box).getValue())) {
                    // The form stays open, with all that was typed.
                    return context.ackWithErrors(Map.of(box, Wording.of("verify.blank")));
                }
            }
            String[] origin = view.getPrivateMetadata().split(" ", 2);
            ChannelId channel = new ChannelId(origin[0]);
            String account = request.getPayload().getUser().getId();
            replies.startAndReply(account, origin[1], link, (person, caller) -> save(person, caller, channel, view));
            return context.ack();
        });
    }

    private String save(CommandUser person, Caller caller, ChannelId channel, View view) {
        String chosen = field(view, AGENT).getSelectedOption().getValue();
        EnsName agent = verified.formIn(caller, channel).takers().stream()
                .map(VerifiedAnswerAccess.Taker::agent)
                .filter(name -> keyOf(name).equals(chosen))
                .findFirst()
                .orElseThrow(() -> Refusal.conflict(Wording.of("verify.gone")));
        VerifiedAnswer saved = verified.saveFromSlack(
                caller,
                caller.hasUser() ? caller.name() : person.name() + " (" + caller.name() + ")",
                agent.value(),
                channel,
                new VerifiedAnswer.Draft(
                        field(view, QUESTION).getValue(),
                        field(view, ANSWER).getValue(),
                        false,
                        VerifiedAnswer.USUAL_REVIEW_DAYS));
        return saved.vouchedAt() == null
                ? Sentences.of("verify.proposed", agent)
                : Sentences.of("verify.done", agent, saved.reviewDays());
    }

    /** Empty for a message that the channel's agents would not hear. */
    private String textOf(JsonNode message, ChannelId channel, SlackContext link) throws WebApiException {
        if (!(message instanceof ObjectNode fields)) {
            return "";
        }
        SlackEvent event =
                new SlackEvent(fields.put("channel", channel.value()), Deadline.after(Lookups.PATIENCE), false);
        Team team = directory.current();
        Optional<IncomingMessage> own = MessageParser.ofOwnPost(event, link, team);
        return (own.isPresent() ? own : MessageParser.parse(event, link, team))
                .map(IncomingMessage::text)
                .orElse("");
    }

    /** A name can be longer than Slack lets a value be. */
    private static String keyOf(EnsName agent) {
        return DigestUtils.sha256Hex(agent.value());
    }

    private static void box(ObjectNode view, String id, String text, int longest) {
        String hint = text.length() > longest ? "verify.cut" : "verify." + id + ".hint";
        ObjectNode box =
                input(view, id, "plain_text_input", hint).put("multiline", true).put("max_length", longest);
        if (!text.isEmpty()) {
            box.put("initial_value", StringUtils.abbreviate(text, longest));
        }
    }
}
