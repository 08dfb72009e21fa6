package dev.plenum.engine.schedule;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.engine.intake.AppConversations;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Channel;
import dev.plenum.team.Schedule;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs the channels' schedules. A run moves its schedule's due time in the transaction that opens its conversation, so
 * it happens once, however many nodes try. The next time counts from now, so all missed runs make one.
 */
@Singleton
public class ScheduleRuns {
    private static final Logger LOG = Logger.getLogger(ScheduleRuns.class);

    private final AppConversations conversations;
    private final TeamDirectory directory;
    private final Sql sql;
    private final Clock clock;

    /**
     * @param conversationId null if it opened none, or that has been deleted
     * @param problem why it opened none, or empty
     */
    public record LastRun(
            String name, Instant ranAt, @Nullable UUID conversationId, String problem) {}

    private record Due(ChannelId channel, String name, Instant dueAt) {}

    ScheduleRuns(AppConversations conversations, TeamDirectory directory, Sql sql, Clock clock) {
        this.conversations = conversations;
        this.directory = directory;
        this.sql = sql;
        this.clock = clock;
    }

    public List<LastRun> lastIn(ChannelId channel) {
        return sql.list("select * from schedule_run where channel = ? and ran_at is not null", LastRun.class, channel);
    }

    /** In the caller's transaction. The next run stays when it is. */
    public UUID runNow(ChannelId channel, Schedule schedule) {
        keep(channel, schedule);
        UUID conversation = conversations.run(channel, schedule);
        note(channel, schedule, conversation, "");
        return conversation;
    }

    void runDue() {
        for (Due due : sql.inTransaction(this::followTeam)) {
            sql.runInTransaction(() -> directory
                    .current()
                    .channel(due.channel())
                    .flatMap(channel -> channel.schedule(due.name()))
                    .ifPresent(schedule -> runOnce(due, schedule)));
        }
    }

    Optional<Instant> nextDue() {
        return sql.first("select due_at from schedule_run order by due_at limit 1", Instant.class);
    }

    /** Brings the table in line with the team, and gives what is due. */
    private List<Due> followTeam() {
        // Before the team is read, so that an older team never has the last word.
        sql.finds("select pg_advisory_xact_lock(hashtextextended('/schedules', 0))");
        List<String> present = new ArrayList<>();
        for (Channel channel : directory.current().channels().values()) {
            for (Schedule schedule : channel.schedules()) {
                keep(channel.id(), schedule);
                present.add(channel.id() + "/" + schedule.name());
            }
        }
        sql.queue("delete from schedule_run where channel || '/' || name <> all(?)", present);
        return sql.list("select * from schedule_run where due_at <= ? order by due_at", Due.class, clock.instant());
    }

    private void keep(ChannelId channel, Schedule schedule) {
        sql.queue(
                """
                insert into schedule_run (channel, name, timing, due_at) values (?, ?, ?, ?)
                on conflict (channel, name) do update set timing = excluded.timing, due_at = excluded.due_at
                where schedule_run.timing <> excluded.timing""",
                channel,
                schedule.name(),
                schedule.cron() + " " + schedule.timeZone(),
                schedule.runAfter(clock.instant()));
    }

    private void runOnce(Due due, Schedule schedule) {
        int moved = sql.change(
                "update schedule_run set due_at = ? where channel = ? and name = ? and due_at = ?",
                schedule.runAfter(clock.instant()),
                due.channel(),
                due.name(),
                due.dueAt());
        if (moved == 0) {
            return;
        }
        try {
            note(due.channel(), schedule, conversations.run(due.channel(), schedule), "");
        } catch (Refusal refusal) {
            LOG.warnf("The schedule %s of %s opened nothing: %s", due.name(), due.channel(), refusal.getMessage());
            note(due.channel(), schedule, null, String.valueOf(refusal.getMessage()));
        }
    }

    private void note(ChannelId channel, Schedule schedule, @Nullable UUID conversation, String problem) {
        sql.queue(
                "update schedule_run set ran_at = ?, conversation_id = ?, problem = ? where channel = ? and name = ?",
                clock.instant(),
                conversation,
                problem,
                channel,
                schedule.name());
    }
}
