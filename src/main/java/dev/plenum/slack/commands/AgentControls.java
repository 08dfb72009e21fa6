package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.plenum.app.conversations.ThreadAccess;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.engine.intake.OutsideThreads;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Markup;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.AppManifest;
import dev.plenum.slack.outbound.AgentSession;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** The stop button and the suggested prompts of Slack's agent view. */
@Singleton
public class AgentControls implements Listener {
    public static final String STOPPED = "agent_session_stopped";

    private static final Logger LOG = Logger.getLogger(AgentControls.class);
    private static final int MOST_PROMPTS = 4;
    private static final int LONGEST_TITLE = 60;
    private static final int LONGEST_SUBJECT = 200;

    private final ThreadAccess threads;
    private final OutsideThreads stored;
    private final GuestCheck guests;
    private final SlackAccounts accounts;
    private final TeamDirectory directory;

    AgentControls(
            ThreadAccess threads,
            OutsideThreads stored,
            GuestCheck guests,
            SlackAccounts accounts,
            TeamDirectory directory) {
        this.threads = threads;
        this.stored = stored;
        this.guests = guests;
        this.accounts = accounts;
        this.directory = directory;
    }

    @Override
    public void on(SlackEvent event, SlackContext link) throws WebApiException {
        if (event.field("type").equals(STOPPED)) {
            stop(event, link);
        } else if (event.field("type").equals("app_home_opened")
                && event.field("tab").equals("messages")
                && AppManifest.hasAgentView(link.api())) {
            later(link, () -> suggest(event, link));
        }
    }

    private void stop(SlackEvent event, SlackContext link) throws WebApiException {
        String pressedAt = event.field("event_ts");
        // Slack may send it again, and by then the person may have asked something new.
        if (!pressedAt.isEmpty()
                && stored.storedIn(event.channel(), event.thread()).stream()
                        .anyMatch(ts -> ts.compareTo(pressedAt) > 0)) {
            return;
        }
        String account = event.field("user");
        // Only its own person can be in a chat with the app.
        if (!SlackEvent.isChat(event.channel())
                && guests.identify(account, link).isEmpty()) {
            tell(event, Sentences.of("outsider"), link);
            return;
        }
        try {
            threads.stop(accounts.caller(account), event.channel(), event.thread());
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.CONFLICT || refusal.kind() == Refusal.Kind.NOT_FOUND) {
                // Nothing is running, but Slack keeps the button until it is told so.
                later(link, () -> AgentSession.rest(event.channel(), event.thread(), link.api()));
            } else {
                tell(event, Sentences.of("refused", refusal.getMessage()), link);
            }
        }
    }

    private void suggest(SlackEvent event, SlackContext link) throws WebApiException {
        Optional<Channel> answering = directory.current().forDirectMessages();
        ArrayNode prompts = JsonNodeFactory.instance.arrayNode();
        answering.stream()
                .flatMap(channel -> channel.agents().stream())
                .filter(agent -> agent.role() != Role.HUMAN)
                .sorted(Comparator.comparing(agent -> agent.role() == Role.FACILITATOR))
                .map(agent -> agent.attributes().getOrDefault("expertise", "").strip())
                .filter(expertise -> !expertise.isEmpty())
                .distinct()
                .limit(MOST_PROMPTS)
                .forEach(expertise -> prompts.addObject()
                        .put("title", Markup.label(expertise, LONGEST_TITLE))
                        .put("message", Wording.of("agent-view.prompt", Markup.label(expertise, LONGEST_SUBJECT))));
        if (!prompts.isEmpty() && CommandUser.of(event.field("user"), link).isPresent()) {
            // With a thread_ts, Slack would take it for the older view and show nothing.
            Map<String, String> form = Map.of("channel_id", event.field("channel"), "prompts", prompts.toString());
            link.api().json("assistant.threads.setSuggestedPrompts", form);
        }
    }

    private static void tell(SlackEvent event, String text, SlackContext link) {
        later(link, () -> link.api().postEphemeral(event.channel(), event.thread(), event.field("user"), text, ""));
    }

    private interface Step {
        void run() throws WebApiException;
    }

    private static void later(SlackContext link, Step step) {
        link.background().execute(() -> {
            try {
                step.run();
            } catch (WebApiException e) {
                LOG.infof("Slack did not take a change to the agent view (%s).", e.reason());
            }
        });
    }
}
