package dev.plenum.slack.backfill;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Json;
import dev.plenum.engine.intake.DirectChats;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.intake.OutsideEdits;
import dev.plenum.engine.intake.OutsideThreads;
import dev.plenum.platform.http.Deadline;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.backfill.BackfillTask.Kind;
import dev.plenum.slack.backfill.BackfillTasks.Rest;
import dev.plenum.slack.connection.Connection;
import dev.plenum.slack.connection.Workspace;
import dev.plenum.slack.inbound.Inbox;
import dev.plenum.slack.inbound.MessageParser;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Reads from Slack what no event brought, a page at a time, so that a rate limit costs only a wait. */
@Singleton
class CatchUp {
    private static final Logger LOG = Logger.getLogger(CatchUp.class);
    private static final int MOST_THREAD_PAGES = 20;
    /** Of roots from before the gap, in which to look for threads with new replies. */
    private static final int MOST_OLDER_PAGES = 2;
    /** A root this new may just be late, so it counts as said to the team, as it would have on time. */
    private static final Duration STILL_ON_ITS_WAY = Duration.ofMinutes(10);

    private static final Duration UNTIL_CONNECTED = Duration.ofSeconds(10);

    private final Workspace workspace;
    private final Inbox inbox;
    private final AnsweredAlready answered;
    private final MissedThumbs thumbs;
    private final Downloads downloads;
    private final OutsideThreads threads;
    private final OutsideEdits edits;
    private final DirectChats chats;
    private final BackfillTasks backfillTasks;
    private final TeamDirectory directory;
    private final Clock clock;

    CatchUp(
            Workspace workspace,
            Inbox inbox,
            AnsweredAlready answered,
            MissedThumbs thumbs,
            Downloads downloads,
            OutsideThreads threads,
            OutsideEdits edits,
            DirectChats chats,
            BackfillTasks backfillTasks,
            TeamDirectory directory,
            Clock clock) {
        this.workspace = workspace;
        this.inbox = inbox;
        this.answered = answered;
        this.thumbs = thumbs;
        this.downloads = downloads;
        this.threads = threads;
        this.edits = edits;
        this.chats = chats;
        this.backfillTasks = backfillTasks;
        this.directory = directory;
        this.clock = clock;
    }

    Optional<Rest> run(BackfillTask task) {
        ChannelId channel = task.channelId();
        boolean isDirect = task.kind() == Kind.CHATS || SlackEvent.isChat(channel);
        if (!isDirect
                && task.kind() != Kind.DOWNLOAD
                && directory.current().channel(channel).isEmpty()) {
            return Optional.empty();
        }
        Connection connection = workspace.connection();
        if (connection == null) {
            return Optional.of(new Rest(task, UNTIL_CONNECTED));
        }
        Optional<BackfillTask> more = Optional.empty();
        try {
            more = step(task, connection.link());
        } catch (WebApiException e) {
            if (e.kind() == WebApiException.Kind.LIMITED) {
                return Optional.of(new Rest(task, task.pauseAtLimit(e.pause())));
            }
            Optional<BackfillTask> again = e.isLasting() ? Optional.empty() : task.setBack();
            if (again.isPresent()) {
                return again.map(next -> new Rest(next, next.pause()));
            }
            if (task.kind() == Kind.THREAD) {
                followLoss(channel, task.thread(), e.reason());
            } else if (task.kind() == Kind.DOWNLOAD) {
                downloads.giveUp(task, e);
            }
            LOG.warnf("Cannot read back in %s (%s). Going on with what is known.", task.channel(), e.reason());
        }
        if (more.isEmpty() && task.kind() == Kind.ADOPT) {
            String recent = SlackEvent.tsOf(clock.instant().minus(STILL_ON_ITS_WAY));
            boolean late = task.thread().compareTo(recent) > 0;
            threads.adopt(channel, task.thread(), late ? task.thread() : task.since());
        }
        if (more.isEmpty() && task.kind() == Kind.THREAD) {
            threads.caughtUp(channel, task.thread());
        }
        if (task.kind() == Kind.DETAILS) {
            threads.detailsCame(channel, task.thread());
        }
        return more.map(next -> new Rest(next, next.pace()));
    }

    /** Slack's refusal is the only sign of these once their events have been missed. */
    private void followLoss(ChannelId channel, String thread, String refusal) {
        if (refusal.equals("thread_not_found")) {
            edits.delete(channel, thread, thread);
        } else if (refusal.equals("not_in_channel")) {
            threads.closeAll(channel);
        }
    }

    private Optional<BackfillTask> step(BackfillTask task, SlackContext link) throws WebApiException {
        return switch (task.kind()) {
            case CHANNEL -> readChannel(task, link);
            case THREAD -> readThread(task, link);
            case THUMBS -> thumbs.readNext(task, link);
            case CHATS -> NewChats.find(task, link.api(), backfillTasks);
            case ADOPT -> readForAdoption(task, link);
            case DOWNLOAD -> {
                downloads.run(task, link.api());
                yield Optional.empty();
            }
            case DETAILS -> {
                link.lookups().learnOf(task.channelId());
                yield Optional.empty();
            }
            case FILES -> {
                // Its message was stored under the version that the event has, and only a later one replaces it.
                SlackEvent event = HistoryPage.eventOf(parse(task.event()));
                MessageParser.parse(event, link, directory.current(), event.version() + "+")
                        .ifPresent(edits::edit);
                yield Optional.empty();
            }
        };
    }

    private Optional<BackfillTask> readChannel(BackfillTask task, SlackContext link) throws WebApiException {
        HistoryPage page = HistoryPage.read(task, link, clock.instant());
        boolean older = false;
        for (SlackEvent root : page.messages()) {
            older |= !isNews(root.ts(), task);
            if (isNews(root.field("latest_reply"), task)) {
                // The root comes with its thread, which shows whether it has been answered.
                backfillTasks.send(BackfillTask.readThread(root.channel(), root.ts(), task.since()));
            } else {
                replay(root, task, link);
            }
        }
        thumbs.lookInEndedThreads(task, page);
        int pages = task.pages() + (older ? 1 : 0);
        return page.next().isEmpty() || pages >= MOST_OLDER_PAGES
                ? Optional.empty()
                : Optional.of(task.nextPage(page.next(), pages));
    }

    /** News is carried to the last page, since any page may hold its answer. */
    private Optional<BackfillTask> readThread(BackfillTask task, SlackContext link) throws WebApiException {
        ChannelId channel = task.channelId();
        // Asked first, so that a message which arrives meanwhile is not taken for a deleted one.
        List<String> stored = SlackEvent.isChat(channel)
                ? chats.storedIn(channel, task.thread())
                : threads.storedIn(channel, task.thread());
        HistoryPage page = HistoryPage.read(task, link, clock.instant());
        if (page.messages().isEmpty() && !page.next().isEmpty()) {
            return Optional.of(task.nextPage(page.next()));
        }
        String last = page.messages().isEmpty()
                ? ""
                : page.messages().get(page.messages().size() - 1).ts();
        deleteMissing(task, stored, page, last);
        page.messages().forEach(inbox::forgetDeletedFiles);
        Map<String, SlackEvent> news = new TreeMap<>();
        parse(task.event()).forEach(carried -> {
            SlackEvent message = HistoryPage.eventOf(carried);
            news.put(message.ts(), message);
        });
        page.messages().stream()
                .filter(message -> isNews(message.version(), task) || message.isDeletion())
                .forEach(message -> news.put(message.ts(), message));
        if (!page.next().isEmpty()) {
            thumbs.takeInPassing(task, page, link);
            List<JsonNode> carried =
                    news.values().stream().map(SlackEvent::json).toList();
            return Optional.of(task.nextPage(page.next()).carrying(Json.write(carried), last));
        }
        answered.recover(List.copyOf(news.values()), task, link);
        for (SlackEvent message : news.values()) {
            replay(message, task, link);
        }
        thumbs.takeInPassing(task, page, link);
        return Optional.empty();
    }

    /** A reply that was deleted leaves no trace but its absence from the stretch of the thread that a page covers. */
    private void deleteMissing(BackfillTask task, List<String> stored, HistoryPage page, String last) {
        String from = task.cursor().isEmpty() ? task.thread() : task.readTo();
        if (from == null || last.isEmpty()) {
            return;
        }
        String settled = page.next().isEmpty() ? page.settled() : "";
        Set<String> shown = page.messages().stream().map(SlackEvent::ts).collect(Collectors.toSet());
        for (String id : stored) {
            if (id.compareTo(from) > 0
                    && (id.compareTo(last) < 0 || id.compareTo(settled) < 0)
                    && !shown.contains(id)) {
                edits.delete(task.channelId(), task.thread(), id);
            }
        }
    }

    private Optional<BackfillTask> readForAdoption(BackfillTask task, SlackContext link) throws WebApiException {
        HistoryPage page = HistoryPage.read(task, link, clock.instant());
        // The first turn should know the channel's purpose.
        Deadline.after(HistoryPage.FOR_LOOKUPS).await(link.lookups().channel(task.channel()));
        List<IncomingMessage> earlier = new ArrayList<>();
        for (SlackEvent message : page.messages()) {
            MessageParser.parse(message, link, directory.current()).ifPresent(earlier::add);
        }
        if (!earlier.isEmpty()) {
            threads.recall(task.channelId(), task.thread(), earlier);
        }
        return page.next().isEmpty() || task.pages() + 1 >= MOST_THREAD_PAGES
                ? Optional.empty()
                : Optional.of(task.nextPage(page.next()));
    }

    /** Does what the events that were missed would have done. */
    private void replay(SlackEvent message, BackfillTask task, SlackContext link) throws WebApiException {
        if (isNews(message.ts(), task) || message.isDeletion()) {
            inbox.on(message, link);
        }
        if (message.json().has("edited") && isNews(message.version(), task)) {
            MessageParser.parse(message, link, directory.current()).ifPresent(edits::edit);
        }
    }

    private static boolean isNews(String ts, BackfillTask task) {
        return ts.compareTo(task.since()) >= 0;
    }

    private static JsonNode parse(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
