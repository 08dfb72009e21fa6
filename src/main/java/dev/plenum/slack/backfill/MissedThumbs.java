package dev.plenum.slack.backfill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.ChannelId;
import dev.plenum.engine.feedback.Ratings;
import dev.plenum.engine.intake.OutsideThreads;
import dev.plenum.history.search.Transcripts;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.commands.Thumbs;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jboss.logging.Logger;

/** Brings ratings in line with the thumbs that a thread shows. Slack gives those no time, so all are compared. */
@Singleton
class MissedThumbs {
    private static final Logger LOG = Logger.getLogger(MissedThumbs.class);

    /** A socket that is renewed leaves a gap under this, with its margins, and Slack sends its events again. */
    private static final Duration SHORTEST_GAP = Duration.ofMinutes(2);

    /** Each thread costs a call, and older ones are seldom rated. */
    private static final Duration RATED_WITHIN = Duration.ofDays(7);

    private final Thumbs thumbs;
    private final Ratings ratings;
    private final Transcripts transcripts;
    private final OutsideThreads threads;
    private final BackfillTasks tasks;
    private final Clock clock;

    MissedThumbs(
            Thumbs thumbs,
            Ratings ratings,
            Transcripts transcripts,
            OutsideThreads threads,
            BackfillTasks tasks,
            Clock clock) {
        this.thumbs = thumbs;
        this.ratings = ratings;
        this.transcripts = transcripts;
        this.threads = threads;
        this.tasks = tasks;
        this.clock = clock;
    }

    /** A root shows no sign of a thumb on a reply. Open threads, and those with news, are read anyway. */
    void lookInEndedThreads(BackfillTask task, HistoryPage roots) {
        Instant gap = SlackEvent.timeOf(task.since());
        if (gap.plus(SHORTEST_GAP).isAfter(clock.instant())) {
            return;
        }
        ChannelId channel = task.channelId();
        String oldest = SlackEvent.tsOf(gap.minus(RATED_WITHIN));
        Set<String> open = Set.copyOf(threads.openIn(channel));
        List<String> ended = roots.messages().stream()
                .filter(root -> root.field("latest_reply").compareTo(oldest) >= 0
                        && root.field("latest_reply").compareTo(task.since()) < 0)
                .map(SlackEvent::ts)
                .filter(thread -> !open.contains(thread)
                        && transcripts.idOf(channel, thread).isPresent())
                .sorted(Comparator.reverseOrder())
                .toList();
        BackfillTask.readThumbs(task.channel(), ended, task.since()).ifPresent(tasks::send);
    }

    Optional<BackfillTask> readNext(BackfillTask task, SlackContext link) throws WebApiException {
        try {
            HistoryPage page = HistoryPage.read(task, link, clock.instant());
            take(task, page, link);
            if (!page.next().isEmpty()) {
                return Optional.of(task.nextPage(page.next()));
            }
        } catch (WebApiException e) {
            if (!e.reason().equals("thread_not_found")) {
                throw e;
            }
        }
        return BackfillTask.readThumbs(task.channel(), List.of(StringUtils.split(task.event())), task.since());
    }

    /** From a page that was read for its messages, which must not wait because Slack will not say who rated. */
    void takeInPassing(BackfillTask task, HistoryPage page, SlackContext link) {
        try {
            take(task, page, link);
        } catch (WebApiException e) {
            LOG.debugf("Will read the thumbs of %s in %s later: %s", task.thread(), task.channel(), e.reason());
            BackfillTask.readThumbs(task.channel(), List.of(task.thread()), task.since())
                    .ifPresent(tasks::send);
        }
    }

    private void take(BackfillTask task, HistoryPage page, SlackContext link) throws WebApiException {
        Optional<UUID> conversation = transcripts.idOf(task.channelId(), task.thread());
        if (conversation.isEmpty()) {
            return;
        }
        Map<String, List<Ratings.CurrentReaction>> standing = ratings.standingIn(conversation.get()).stream()
                .collect(Collectors.groupingBy(Ratings.CurrentReaction::post));
        for (SlackEvent post : page.messages()) {
            if (link.api().self().wrote(post.field("user"), post.field("bot_id"))) {
                compare(post, standing.getOrDefault(post.ts(), List.of()), page.settled(), link);
            }
        }
    }

    /** @param version an event after it outranks what was read */
    private void compare(SlackEvent post, List<Ratings.CurrentReaction> known, String version, SlackContext link)
            throws WebApiException {
        Set<Ratings.CurrentReaction> gone = new HashSet<>(known);
        for (JsonNode reaction : post.json().path("reactions")) {
            String emoji = reaction.path("name").asText();
            for (JsonNode user : reaction.path("users")) {
                if (!gone.remove(new Ratings.CurrentReaction(user.asText(), post.ts(), emoji))) {
                    thumbs.recall(post, user.asText(), emoji, true, version, link);
                }
            }
            // Slack names only some of many people, and then nobody is known to have taken theirs back.
            if (reaction.path("count").asInt() > reaction.path("users").size()) {
                gone.removeIf(thumb -> thumb.emoji().equals(emoji));
            }
        }
        for (Ratings.CurrentReaction thumb : gone) {
            thumbs.recall(post, thumb.account(), thumb.emoji(), false, version, link);
        }
    }
}
