package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.slack.api.app_backend.interactive_components.payload.BlockActionPayload;
import com.slack.api.bolt.App;
import com.slack.api.webhook.WebhookResponse;
import dev.plenum.core.Refusal;
import dev.plenum.identity.Caller;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApiException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/** Runs what a person asked for, and gives them a private answer whatever happens. */
@Singleton
class PrivateReplies {
    /** For work whose result the person sees anyway. */
    static final String NONE = "";

    private static final Logger LOG = Logger.getLogger(PrivateReplies.class);

    private final SlackAccounts accounts;
    private final GuestCheck guests;

    /** Gives the answer, in Slack's markup. */
    interface Work {
        String by(CommandUser commandUser, Caller caller) throws WebApiException;
    }

    interface ButtonWork {
        String by(Caller caller, BlockActionPayload press) throws WebApiException;
    }

    PrivateReplies(SlackAccounts accounts, GuestCheck guests) {
        this.accounts = accounts;
        this.guests = guests;
    }

    CompletableFuture<String> start(String account, SlackContext link, Work work) {
        return CompletableFuture.supplyAsync(() -> run(account, link, work), link.background());
    }

    void startAndReply(String account, String responseUrl, SlackContext link, Work work) {
        sendLater(start(account, link, work), responseUrl, link);
    }

    /** Acknowledges each press of the button at once, and answers when its work is done. */
    void onButton(App app, String action, SlackContext link, ButtonWork work) {
        app.blockAction(action, (request, context) -> {
            BlockActionPayload press = request.getPayload();
            String account = press.getUser().getId();
            startAndReply(account, press.getResponseUrl(), link, (person, caller) -> work.by(caller, press));
            return context.ack();
        });
    }

    /** A response URL works where the bot is not a member too. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both steps catch what they throw.
    static void sendLater(CompletableFuture<String> answer, String responseUrl, SlackContext link) {
        answer.thenAcceptAsync(text -> send(text, responseUrl, link), link.background());
    }

    static String json(String text) {
        return json(text, false);
    }

    /** Puts the answer in the place of the private message whose button was pressed. */
    static void replace(String text, String responseUrl, SlackContext link) {
        respond(json(text, true), responseUrl, link);
    }

    private static String json(String text, boolean replaces) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("response_type", "ephemeral")
                // After a button, Slack would otherwise put the answer in the place of the post.
                .put("replace_original", replaces)
                .put("text", text)
                .toString();
    }

    private String run(String account, SlackContext link, Work work) {
        boolean hasUser = true;
        try {
            Optional<CommandUser> commandUser = guests.identify(account, link);
            if (commandUser.isEmpty()) {
                return Sentences.of("outsider");
            }
            Caller caller = accounts.caller(account);
            hasUser = caller.hasUser();
            return work.by(commandUser.get(), caller);
        } catch (Refusal refusal) {
            boolean mayHelp = !hasUser && refusal.kind() == Refusal.Kind.FORBIDDEN;
            return Sentences.of(mayHelp ? "refused.no-user" : "refused", refusal.getMessage());
        } catch (WebApiException e) {
            return Sentences.of("slack-failed", e.reason());
        } catch (RuntimeException e) {
            LOG.error("A command or shortcut from Slack failed.", e);
            return Sentences.of("failed");
        }
    }

    static void send(String text, String responseUrl, SlackContext link) {
        if (!text.equals(NONE)) {
            respond(json(text), responseUrl, link);
        }
    }

    private static void respond(String json, String responseUrl, SlackContext link) {
        try {
            WebhookResponse response = link.api().sdk().send(responseUrl, json);
            if (response.getCode() != 200) {
                LOG.warnf("Slack did not take a private answer (HTTP %d).", response.getCode());
            }
        } catch (IOException | RuntimeException e) {
            // The name alone: a message may hold the address, which is a credential.
            LOG.warnf("Slack did not take a private answer (%s).", e.getClass().getSimpleName());
        }
    }
}
