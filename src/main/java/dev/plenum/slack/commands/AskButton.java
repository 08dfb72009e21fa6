package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.app_backend.interactive_components.payload.BlockActionPayload;
import com.slack.api.bolt.App;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Wording;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.intake.OutsideThreads;
import dev.plenum.platform.http.Deadline;
import dev.plenum.rules.conversation.Roster;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.backfill.BackfillTask;
import dev.plenum.slack.backfill.BackfillTasks;
import dev.plenum.slack.inbound.MessageParser;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jboss.logging.Logger;

/**
 * The button under a hint. It repeats the person's message with the full names in front, and that is heard as any other
 * message of theirs would be. So it takes no more rights than writing does.
 */
@Singleton
public class AskButton implements Listener {
    private static final Logger LOG = Logger.getLogger(AskButton.class);
    private static final String ASK = "ask";
    private static final Duration FOR_LOOKUPS = Duration.ofSeconds(10);

    private final TeamDirectory directory;
    private final OutsideThreads threads;
    private final BackfillTasks backfillTasks;

    AskButton(TeamDirectory directory, OutsideThreads threads, BackfillTasks backfillTasks) {
        this.directory = directory;
        this.threads = threads;
        this.backfillTasks = backfillTasks;
    }

    /** The blocks of a hint about the message {@code ts}. */
    public static String under(String hint, String ts, List<EnsName> agents) {

        String label = Wording.of(
                "hint.button", agents.stream().map(EnsName::shortName).collect(Collectors.joining(" and ")));
        ObjectNode button = BlockKit.button(ASK, ts + " " + StringUtils.join(agents, " "), label);
        return BlockKit.blocks(BlockKit.section(hint), BlockKit.actions(button)).toString();
    }

    @Override
    public void mount(App app, SlackContext link) {
        app.blockAction(ASK, (request, context) -> {
            link.background().execute(() -> answer(request.getPayload(), link));
            return context.ack();
        });
    }

    /** After a failure the button stays, for another try. */
    private void answer(BlockActionPayload press, SlackContext link) {
        try {
            PrivateReplies.replace(ask(press, link), press.getResponseUrl(), link);
        } catch (WebApiException e) {
            PrivateReplies.send(Sentences.of("slack-failed", e.reason()), press.getResponseUrl(), link);
        } catch (RuntimeException e) {
            LOG.error("The button of a hint failed.", e);
            PrivateReplies.send(Sentences.of("failed"), press.getResponseUrl(), link);
        }
    }

    private String ask(BlockActionPayload press, SlackContext link) throws WebApiException {
        Team team = directory.current();
        ChannelId channel = new ChannelId(press.getChannel().getId());
        String value = press.getActions().get(0).getValue();
        Optional<Roster> roster = team.channel(channel).map(Channel::roster);
        List<EnsName> agents = roster.map(here -> here.namedIn(value)).orElse(List.of());
        String ts = StringUtils.substringBefore(value, ' ');
        Optional<IncomingMessage> original = read(channel, ts, press.getUser().getId(), link, team);
        if (agents.isEmpty() || original.isEmpty()) {
            return Sentences.of("hint.gone");
        }
        String text = withShortNames(original.get().text(), roster.orElseThrow());
        IncomingMessage repeat =
                original.get().repeatedAs(Wording.of("hint.request", StringUtils.join(agents, ", "), text));
        OutsideThreads.Receipt receipt = threads.receive(repeat);
        if (receipt == OutsideThreads.Receipt.NEEDS_THREAD) {
            backfillTasks.send(BackfillTask.adopt(repeat));
        }
        return receipt == OutsideThreads.Receipt.NOTHING_TO_DO
                ? Sentences.of("hint.not-taken")
                : Sentences.of("hint.done", Sentences.names(agents));
    }

    /** From Slack, since a message that opened nothing was not kept. Empty unless that account wrote it. */
    private static Optional<IncomingMessage> read(
            ChannelId channel, String ts, String account, SlackContext link, Team team) throws WebApiException {
        if (!(link.api().message(channel, ts) instanceof ObjectNode found)) {
            return Optional.empty();
        }
        SlackEvent message = new SlackEvent(found.put("channel", channel.value()), Deadline.after(FOR_LOOKUPS), true);
        return message.field("user").equals(account) ? MessageParser.parse(message, link, team) : Optional.empty();
    }

    /** Those whom the message did name have been called already. */
    private static String withShortNames(String text, Roster roster) {
        String shortened = text;
        for (EnsName agent : roster.namedIn(text)) {
            shortened = Pattern.compile(agent.value(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                    .matcher(shortened)
                    .replaceAll(Matcher.quoteReplacement(agent.shortName()));
        }
        return shortened;
    }
}
