package dev.plenum.engine.schedule;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.intake.Approvals;
import dev.plenum.engine.intake.ChannelQueues;
import dev.plenum.engine.store.ChannelNotices;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import dev.plenum.rules.conversation.Event;
import dev.plenum.team.TeamChanged;
import dev.plenum.team.TeamDirectory;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;

/** Asks the rules again when their time comes, and for every open conversation when the team or settings change. */
@Singleton
public class Timers {
    /** The number of the job that has every open conversation checked. */
    private static final int TEAM_CHANGED = 0;

    /** The number of the job that lets queued conversations in. */
    public static final int ADMIT = 1;

    /** The number of the job that runs the schedules that are due. */
    private static final int SCHEDULES = 2;

    /** The number of the job that wakes the turns whose person has signed in. */
    static final int SIGN_INS = 3;

    private static final Duration LOOK_AT_LINES = Duration.ofSeconds(5);

    private final ConversationLocks locks;
    private final ChannelQueues queues;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final ChannelNotices channelNotices;
    private final TeamDirectory directory;
    private final ScheduleRuns schedules;
    private final Approvals approvals;
    private final Tasks tasks;
    private final Clock clock;
    private final Sql sql;

    Timers(
            ConversationLocks locks,
            ChannelQueues queues,
            Decisions decisions,
            ConversationRows conversations,
            ChannelNotices channelNotices,
            TeamDirectory directory,
            ScheduleRuns schedules,
            Approvals approvals,
            Tasks tasks,
            Clock clock,
            Sql sql) {
        this.approvals = approvals;
        this.schedules = schedules;
        this.locks = locks;
        this.queues = queues;
        this.decisions = decisions;
        this.conversations = conversations;
        this.channelNotices = channelNotices;
        this.directory = directory;
        this.tasks = tasks;
        this.clock = clock;
        this.sql = sql;
    }

    void onTeamChange(@Observes TeamChanged change) {
        tasks.schedule(Lane.TIMER, null, TEAM_CHANGED, clock.instant());
    }

    /** The environment may hold other settings than before the restart. */
    void onStart(@Observes @Priority(400) StartupEvent event, Loops loops, DueWork dueWork) {
        loops.start(
                "lines",
                LOOK_AT_LINES,
                LOOK_AT_LINES,
                dueWork.ifAny("select from conversation where queued", this::admit));
        sql.runInTransaction(() -> onTeamChange(new TeamChanged()));
    }

    void run(PickedTask job) {
        if (!job.isForEveryConversation()) {
            locks.run(job.conversation(), conversation -> {
                tasks.finish(job);
                decisions.apply(conversation, new Event.Check());
            });
            return;
        }
        switch (job.number()) {
            case SCHEDULES -> schedules.runDue();
            case SIGN_INS -> approvals.endSignInWaits();
            default -> admit();
        }
        sql.runInTransaction(() -> {
            tasks.finish(job);
            if (job.number() == SCHEDULES) {
                schedules.nextDue().ifPresent(due -> tasks.scheduleOnce(SCHEDULES, due));
            } else if (job.number() == TEAM_CHANGED) {
                fanOut();
            }
        });
    }

    private void admit() {
        for (ChannelId channel : queues.channelsWithALine()) {
            boolean more = true;
            while (more) {
                more = sql.inTransaction(
                        () -> queues.first(channel).map(this::admitIfRoom).orElse(false));
            }
        }
    }

    private boolean admitIfRoom(UUID id) {
        LockedConversation conversation =
                conversations.lockIfThere(id).map(locks::hold).orElse(null);
        if (conversation == null) {
            return true;
        }
        boolean room = queues.canAdmit(conversation.channel);
        if (room) {
            decisions.apply(conversation, new Event.Admitted());
        }
        return room;
    }

    private void fanOut() {
        tasks.schedule(Lane.TIMER, null, SCHEDULES, clock.instant());
        channelNotices.forgetThoseMet(directory.current());
        conversations.openIds().forEach(id -> tasks.schedule(Lane.TIMER, id, 0, clock.instant()));
    }
}
