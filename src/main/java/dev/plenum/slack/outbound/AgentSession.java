package dev.plenum.slack.outbound;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.identity.Caller;
import dev.plenum.slack.Markup;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.AppManifest;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** What the agent view shows of a thread: a title, and while it is processing a stop button. It is stored as JSON. */
public final class AgentSession {
    private static final Logger LOG = Logger.getLogger(AgentSession.class);
    private static final String PROCESSING = "processing";
    private static final String ACTIVE = "active";
    private static final String UNKNOWN = "";
    private static final int LONGEST_TITLE = 80;

    private String status = ACTIVE;
    private Instant notBefore = Instant.EPOCH;

    AgentSession() {}

    /** Takes the stop button away. */
    public static void rest(ChannelId channel, String thread, WebApi api) throws WebApiException {
        set(ACTIVE, channel.value(), thread, new HashMap<>(), api);
    }

    void doubt() {
        status = UNKNOWN;
    }

    /** Gives when to go on, if Slack does not yet show it. */
    Optional<Instant> show(
            boolean busy, ProgressTask task, Supplier<Optional<Message>> first, WebApi api, Instant now) {
        String wanted = busy ? PROCESSING : ACTIVE;
        if (wanted.equals(status) || !AppManifest.hasAgentView(api)) {
            return Optional.empty();
        }
        if (now.isBefore(notBefore)) {
            return Optional.of(notBefore);
        }
        Map<String, String> form = new HashMap<>();
        if (busy) {
            first.get().ifPresent(message -> introduce(message, form));
        }
        try {
            set(wanted, task.channel(), task.thread(), form, api);
        } catch (WebApiException e) {
            LOG.debugf("Slack did not take the status of conversation %s (%s).", task.conversation(), e.reason());
            if (!e.isLasting()) {
                if (e.kind() == WebApiException.Kind.UNSURE) {
                    doubt();
                }
                notBefore = now.plus(e.pause());
                return Optional.of(notBefore);
            }
        }
        status = wanted;
        return Optional.empty();
    }

    /** Slack heeds these only for a new session, so a title that the person has given stays. */
    private static void introduce(Message first, Map<String, String> form) {
        form.put("title", Markup.label(first.text(), LONGEST_TITLE));
        if (first.author().id().startsWith(Caller.SlackPerson.PREFIX)) {
            form.put("initiator_user_id", first.author().id().substring(Caller.SlackPerson.PREFIX.length()));
        }
    }

    private static void set(String status, String channel, String thread, Map<String, String> form, WebApi api)
            throws WebApiException {
        form.putAll(Map.of("channel_id", channel, "thread_ts", thread, "status", status));
        api.json("agents.sessions.setStatus", form);
    }
}
