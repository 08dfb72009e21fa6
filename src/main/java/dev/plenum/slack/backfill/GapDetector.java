package dev.plenum.slack.backfill;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.intake.DirectChats;
import dev.plenum.engine.intake.OutsideThreads;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import dev.plenum.slack.Listener;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.Connection;
import dev.plenum.slack.connection.Workspace;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jboss.logging.Logger;

/** Notes that Slack can be heard, and after any gap in that schedules tasks for what was said meanwhile. */
@Singleton
class GapDetector implements Listener {
    private static final Logger LOG = Logger.getLogger(GapDetector.class);
    private static final Duration BEAT = Duration.ofSeconds(30);
    /** Covers a socket that died before we noticed, and a clock that is not quite Slack's. */
    private static final Duration MARGIN = Duration.ofMinutes(1);
    /** An answer to an older question would only surprise. */
    private static final Duration FURTHEST_BACK = Duration.ofDays(1);

    /** Each costs a call, of about 50 that Slack allows in a minute. */
    private static final int MOST_CHATS = 200;

    private final Workspace workspace;
    private final BackfillTasks backfillTasks;
    private final OutsideThreads threads;
    private final DirectChats chats;
    private final TeamDirectory directory;
    private final Sql sql;
    private final Clock clock;
    private boolean wasDeaf;

    GapDetector(
            Workspace workspace,
            BackfillTasks backfillTasks,
            OutsideThreads threads,
            DirectChats chats,
            TeamDirectory directory,
            Sql sql,
            Clock clock) {
        this.workspace = workspace;
        this.backfillTasks = backfillTasks;
        this.threads = threads;
        this.chats = chats;
        this.directory = directory;
        this.sql = sql;
        this.clock = clock;
    }

    void start(@Observes @Priority(400) StartupEvent event, Loops loops) {
        loops.start("slack-gaps", BEAT, BEAT, this::beatIfConnected);
    }

    @Override
    public synchronized void listening(SlackContext link) {
        wasDeaf = true;
        beat(link);
    }

    private synchronized void beatIfConnected() {
        Connection connection = workspace.connection();
        if (connection != null && connection.isListening()) {
            beat(connection.link());
        } else {
            wasDeaf = true;
        }
    }

    private void beat(SlackContext link) {
        try {
            String team = link.api().self().teamId();
            QuarkusTransaction.requiringNew().run(() -> note(team));
            wasDeaf = false;
            backfillTasks.wake();
            threads.dropOldEarlyArrivals();
        } catch (WebApiException | RuntimeException e) {
            wasDeaf = true;
            LOG.debugf("Could not note that Slack is heard, and will catch up later: %s", e.toString());
        }
    }

    /** The tasks commit with the new time, so a crash cannot skip the gap. */
    private void note(String team) {
        Instant now = clock.instant();
        sql.first("select heard_at from slack_watch where workspace = ? for update", Instant.class, team)
                .filter(heard -> wasDeaf || heard.plus(BEAT).plus(MARGIN).isBefore(now))
                .ifPresent(
                        heard -> catchUpFrom(Collections.max(List.of(heard.minus(MARGIN), now.minus(FURTHEST_BACK)))));
        sql.change("""
                insert into slack_watch values (?, ?)
                on conflict (workspace) do update set heard_at = excluded.heard_at""", team, now);
    }

    private void catchUpFrom(Instant gap) {
        String since = SlackEvent.tsOf(gap);
        Team team = directory.current();
        team.channels().values().stream().filter(Channel::isSlack).forEach(channel -> catchUp(channel.id(), since));
        if (team.forDirectMessages().isPresent()) {
            chats.latest(MOST_CHATS).forEach(chat -> catchUp(chat, since));
            backfillTasks.send(BackfillTask.findChats(since));
        }
    }

    private void catchUp(ChannelId channel, String since) {
        backfillTasks.send(BackfillTask.readChannel(channel, since));
        threads.openIn(channel).forEach(thread -> backfillTasks.send(BackfillTask.readThread(channel, thread, since)));
    }
}
