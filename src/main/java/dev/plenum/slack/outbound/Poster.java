package dev.plenum.slack.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import dev.plenum.engine.outbox.Destination.Delivered;
import dev.plenum.engine.outbox.Destination.Delivery;
import dev.plenum.engine.outbox.Destination.Later;
import dev.plenum.engine.outbox.Destination.Parked;
import dev.plenum.engine.outbox.Post;
import dev.plenum.platform.threads.Caches;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.SlackCredentials;
import jakarta.ws.rs.POST;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends a post's parts in order, going on from where the last attempt stopped. */
public final class Poster {
    private static final String POST = "chat.postMessage";
    private static final String BARS_THE_THREAD =
            "(channel|thread)_not_found|not_in_channel|is_archived|restricted_action.*|cannot_reply_to_message|messages_tab_disabled";
    private static final Duration UNTIL_MENDED = Duration.ofSeconds(30);

    private static final Logger LOG = Logger.getLogger(Poster.class);

    private final WebApi api;
    private final Pacer pacer;
    private final Receipts receipts;
    /** The first part of each post that is under way. After a restart, Slack is asked instead. */
    private final Cache<UUID, String> firstParts =
            Caches.builder().maximumSize(10_000).build();

    public Poster(WebApi api, Pacer pacer) {
        this.api = api;
        this.pacer = pacer;
        this.receipts = new Receipts(api);
    }

    Delivery deliver(SlackPost slackPost) {
        Post post = slackPost.post();
        Post.Approval approval = post.approval();
        if (approval == null || !approval.settled()) {
            return new Attempt(slackPost).run();
        }
        String ts = approval.askedIn();
        if (ts != null) {
            try {
                call("chat.update", post, withBlocks -> slackPost.update(ts, withBlocks));
                return new Delivered(ts);
            } catch (WebApiException e) {
                if (e.needsAnOperator()) {
                    return new Later(UNTIL_MENDED, post.partsSent(), post.unsure(), explain(e.reason()));
                }
                if (!e.isLasting()) {
                    return new Later(e.pause(), post.partsSent(), post.unsure(), "Slack: " + e.reason());
                }
                LOG.infof("Slack would not change post %s (%s). Posting the decision on its own.", ts, e.reason());
            }
        }
        return new Attempt(slackPost.captionAlone()).run();
    }

    /** @param form with blocks, or without */
    private JsonNode call(String method, Post post, Function<Boolean, Map<String, String>> form)
            throws WebApiException {
        try {
            return api.json(method, form.apply(true));
        } catch (WebApiException e) {
            if (e.kind() != WebApiException.Kind.PAYLOAD) {
                throw e;
            }
            LOG.infof("Slack refused the blocks of post %s (%s). Sending it as text.", post.id(), e.reason());
            return api.json(method, form.apply(false));
        }
    }

    private final class Attempt {
        private final SlackPost slackPost;
        private final Post post;
        private int sent;
        private boolean unsure;
        private @Nullable String first;
        private @Nullable String last;

        Attempt(SlackPost slackPost) {
            this.slackPost = slackPost;
            this.post = slackPost.post();
            this.sent = post.partsSent();
            this.unsure = post.unsure();
            this.first = firstParts.getIfPresent(post.id());
        }

        Delivery run() {
            try {
                takeStock();
            } catch (WebApiException e) {
                return new Later(e.pause(), post.partsSent(), unsure, "Slack cannot be read: " + e.reason());
            }
            try {
                return sendTheRest();
            } catch (WebApiException e) {
                if (e.needsAnOperator()) {
                    return new Later(UNTIL_MENDED, sent, false, explain(e.reason()));
                }
                if (e.isLasting()) {
                    return new Parked(sent, explain(e.reason()));
                }
                if (e.kind() == WebApiException.Kind.LIMITED) {
                    pacer.hold(post.channel(), e.pause());
                }
                return new Later(e.pause(), sent, e.kind() == WebApiException.Kind.UNSURE, "Slack: " + e.reason());
            }
        }

        private void takeStock() throws WebApiException {
            if (post.thread() == null && first == null && (unsure || sent > 0)) {
                first = receipts.find(post.channel(), post.id(), "").get(0);
                // Without its first part the rest has no thread to go in.
                sent = first == null ? 0 : Math.max(sent, 1);
            }
            String thread = thread();
            if (thread != null && (unsure || (sent > 0 && first == null))) {
                Map<Integer, String> found = receipts.find(post.channel(), post.id(), thread);
                first = found.getOrDefault(0, first);
                last = found.get(slackPost.parts().size() - 1);
                while (found.containsKey(sent)) {
                    sent++;
                }
            }
            unsure = false;
            if (first != null) {
                firstParts.put(post.id(), first);
            }
        }

        private Delivery sendTheRest() throws WebApiException {
            for (; sent < slackPost.parts().size(); sent++) {
                Duration wait = pacer.claim(post);
                if (!wait.isZero()) {
                    return new Later(wait, sent, false, "Waiting for the channel's turn to post");
                }
                String thread = thread();
                JsonNode response = send(thread);
                String ts = response.path("ts").asText();
                if (thread != null && isOutsideThread(response) && receipts.isGone(post, thread)) {
                    withdraw(ts);
                    return new Parked(sent, "The thread was deleted in Slack.");
                }
                last = ts;
                if (first == null) {
                    first = ts;
                    firstParts.put(post.id(), ts);
                }
            }
            firstParts.invalidate(post.id());
            return first == null ? new Parked(sent, "There was nothing left to show.") : new Delivered(first, last);
        }

        /** A part that is refused for what it says would hold up the thread for good, so a line takes its place. */
        private JsonNode send(@Nullable String thread) throws WebApiException {
            try {
                return call(POST, post, withBlocks -> slackPost.request(sent, thread, withBlocks));
            } catch (WebApiException e) {
                if (!e.isLasting() || e.needsAnOperator() || e.reason().matches(BARS_THE_THREAD)) {
                    throw e;
                }
                LOG.warnf("Slack refused the text of post %s (%s). Saying so in its place.", post.id(), e.reason());
                return api.json(POST, slackPost.leavingOut(sent, e.reason()).request(sent, thread, false));
            }
        }

        private void withdraw(String ts) {
            try {
                api.call(slack -> slack.chatDelete(
                        request -> request.channel(post.channel().value()).ts(ts)));
            } catch (WebApiException e) {
                LOG.warnf("A reply to a deleted thread stays in %s: %s", post.channel(), e.reason());
            }
        }

        private @Nullable String thread() {
            return post.thread() != null ? post.thread() : first;
        }
    }

    /** When a thread's root is gone, Slack posts in the channel instead and calls it a success. */
    static boolean isOutsideThread(JsonNode response) {
        return response.has("message") && !response.path("message").hasNonNull("thread_ts");
    }

    private static String explain(String error) {
        String fix = switch (error) {
            case "not_in_channel", "channel_not_found" -> " Check the channel's id, and /invite @plenum there.";
            case "is_archived" -> " The channel is archived.";
            case "missing_scope" -> " Give the app the scopes of `plenum slack-manifest` and reinstall it.";
            case "invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive" ->
                " SLACK_BOT_TOKEN no longer works. " + SlackCredentials.BOT_TOKEN_FIX;
            default -> "";
        };
        return "Slack refused the post (" + error + ")." + fix;
    }
}
