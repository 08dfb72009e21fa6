package dev.plenum.slack.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.plenum.core.Wording;
import dev.plenum.engine.outbox.Progress;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.Markup;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The one message that says who is working in a thread. It is stored as JSON, without its text. It goes under the app's
 * own name, so nothing that reads the thread takes it for an agent's post.
 */
final class ProgressLine {
    private static final Logger LOG = Logger.getLogger(ProgressLine.class);
    /** A message may be there before a read of its thread shows it. */
    private static final Duration UNTIL_READABLE = Duration.ofSeconds(10);

    /** This keeps it within the 3,000 characters of a block. */
    private static final int MOST_AGENTS = 10;

    private static final Duration UNTIL_MENDED = Duration.ofMinutes(1);

    private @Nullable String ts;
    private int shownHash;
    /** It may have been posted without our learning where. */
    private boolean unsure;
    /** Slack would not have it, or someone deleted it, so it is not posted again. */
    private boolean unwanted;

    private Instant notBefore = Instant.EPOCH;

    static String textOf(Progress progress) {
        if (progress.queued()) {
            return Wording.of("working.queued");
        }
        return progress.working().stream()
                .distinct()
                .map(agent -> progress.doing().containsKey(agent)
                        ? Wording.of(
                                "working.on",
                                agent.shortName(),
                                progress.doing().get(agent))
                        : Wording.of("working", agent.shortName()))
                .limit(MOST_AGENTS)
                .collect(Collectors.joining("\n"));
    }

    boolean isPosted() {
        return ts != null;
    }

    void doubt() {
        unsure = ts == null;
        shownHash = 0;
    }

    /**
     * Gives when to go on, if Slack does not yet show the text.
     *
     * @param text empty to take the line away
     * @param editWait zero if an edit may go now, which counts it
     */
    Optional<Instant> show(String text, ProgressTask task, Connection slack, Supplier<Duration> editWait, Instant now) {
        if (now.isBefore(notBefore)) {
            return Optional.of(notBefore);
        }
        WebApi api = slack.link().api();
        try {
            if (unsure) {
                ts = new Receipts(api)
                        .find(task.channelId(), task.id(), task.thread())
                        .get(0);
                unsure = false;
            }
            if (text.isEmpty() || unwanted) {
                remove(task, api);
            } else if (ts == null || text.hashCode() != shownHash) {
                Duration wait = ts == null ? slack.pacer().claim(task.channelId(), task.id(), true) : editWait.get();
                if (!wait.isZero()) {
                    return Optional.of(now.plus(wait));
                }
                write(text, task, api);
            }
            return Optional.empty();
        } catch (WebApiException e) {
            LOG.debugf("Slack did not take the progress of conversation %s (%s).", task.conversation(), e.reason());
            if (e.isLasting() && !e.needsAnOperator()) {
                unwanted = true;
                return Optional.of(now);
            }
            notBefore = now.plus(e.needsAnOperator() ? UNTIL_MENDED : e.pause());
            if (e.kind() == WebApiException.Kind.UNSURE && !unsure) {
                doubt();
                notBefore = unsure ? now.plus(UNTIL_READABLE) : notBefore;
            }
            return Optional.of(notBefore);
        }
    }

    private void write(String text, ProgressTask task, WebApi api) throws WebApiException {
        Map<String, String> form = new HashMap<>(content(text));
        form.put("channel", task.channel());
        if (ts != null) {
            form.put("ts", ts);
            api.json("chat.update", form);
        } else {
            form.putAll(Map.of("thread_ts", task.thread(), "unfurl_links", "0", "unfurl_media", "0"));
            form.put("metadata", Receipts.progressMark(task.id()));
            JsonNode answer = api.json("chat.postMessage", form);
            ts = answer.path("ts").asText();
            if (Poster.isOutsideThread(answer)) {
                unwanted = true;
                remove(task, api);
            }
        }
        shownHash = text.hashCode();
    }

    void remove(ProgressTask task, WebApi api) throws WebApiException {
        if (ts == null) {
            return;
        }
        try {
            api.json("chat.delete", Map.of("channel", task.channel(), "ts", ts));
        } catch (WebApiException e) {
            if (!e.isLasting() || e.needsAnOperator()) {
                throw e;
            }
            if (!e.reason().equals("message_not_found")) {
                LOG.warnf("A line of progress stays in %s: %s", task.channel(), e.reason());
            }
        }
        ts = null;
    }

    /** Small and grey. It is plain text, as part of it is a model's. */
    static Map<String, String> content(String text) {
        ArrayNode blocks = BlockKit.blocks(BlockKit.context(text));
        return Map.of("text", Markup.escape(text), "blocks", blocks.toString(), "parse", "none", "link_names", "0");
    }
}
