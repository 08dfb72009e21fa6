package dev.plenum.engine;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.core.Outcome;
import dev.plenum.core.Wording;
import dev.plenum.engine.intake.ChannelQueues;
import dev.plenum.engine.outbox.ApprovalPosts;
import dev.plenum.engine.outbox.Mark;
import dev.plenum.engine.outbox.Outbox;
import dev.plenum.engine.outbox.Post;
import dev.plenum.engine.outbox.Progress;
import dev.plenum.engine.schedule.Lane;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.schedule.Timers;
import dev.plenum.engine.store.ChannelNotices;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.Origin;
import dev.plenum.engine.store.StaleDays;
import dev.plenum.engine.store.Steps;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.Resolution;
import dev.plenum.rules.conversation.State;
import dev.plenum.rules.conversation.Why;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.telemetry.Telemetry;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks the rules about an event, and stores all that they decide in the caller's transaction. */
@Singleton
public class Decisions {
    private final MessageRows messages;
    private final Sql sql;
    private final Steps steps;
    private final TurnRows turns;
    private final Tasks tasks;
    private final Outbox outbox;
    private final Notices notices;
    private final ApprovalPosts approvalPosts;
    private final ChannelQueues queues;
    private final EngineMetrics meters;
    private final Telemetry telemetry;
    private final ChannelNotices channelNotices;
    private final StaleDays staleDays;

    Decisions(
            MessageRows messages,
            Sql sql,
            Steps steps,
            TurnRows turns,
            Tasks tasks,
            Outbox outbox,
            Notices notices,
            ApprovalPosts approvalPosts,
            ChannelQueues queues,
            EngineMetrics meters,
            Telemetry telemetry,
            ChannelNotices channelNotices,
            StaleDays staleDays) {
        this.messages = messages;
        this.sql = sql;
        this.steps = steps;
        this.turns = turns;
        this.tasks = tasks;
        this.outbox = outbox;
        this.notices = notices;
        this.approvalPosts = approvalPosts;
        this.queues = queues;
        this.meters = meters;
        this.telemetry = telemetry;
        this.channelNotices = channelNotices;
        this.staleDays = staleDays;
    }

    public void apply(LockedConversation conversation, Event event) {
        store(conversation, conversation.decide(event), null);
    }

    /** @param origin set if the event is a message that already stands in the outside thread */
    public void store(LockedConversation conversation, Decision decision, @Nullable Origin origin) {
        State before = conversation.state();
        int lastSeq = before.lastSeq();
        boolean tookPlace = conversation.row.takesPlace();
        conversation.adopt(decision);
        if (Resolution.of(before) != null || Resolution.of(decision.state()) != null) {
            staleDays.mark(conversation.id());
        }
        if (has(decision, Why.WAITED_IN_VAIN)) {
            outbox.putFirst(conversation);
        }
        for (Effect effect : decision.effects()) {
            if (effect instanceof Effect.Store store) {
                lastSeq = store.message().seq();
                storeMessage(conversation, store, origin);
            } else if (effect instanceof Effect.Announce announce) {
                notices.announce(conversation, lastSeq, announce.text());
            } else if (effect instanceof Effect.Remind reminder) {
                notices.remind(conversation, lastSeq, reminder);
            } else if (effect instanceof Effect.PassOver passed) {
                outbox.passOver(conversation, passed.fromSeq(), passed.toSeq());
            } else if (effect instanceof Effect.AskForFacilitator ask) {
                if (channelNotices.askForFacilitator(conversation.channel.id())) {
                    notices.announce(conversation, lastSeq, ask.text());
                }
            } else if (effect instanceof Effect.TurnAway away) {
                if (wasOpenedByPerson(conversation)
                        || channelNotices.tellBudgetSpent(conversation.channel.id(), away.day())) {
                    notices.announce(conversation, lastSeq, away.text());
                }
            } else if (effect instanceof Effect.Wake wake) {
                wake(conversation, wake);
            } else if (effect instanceof Effect.Retry retry) {
                tasks.schedule(Lane.TURN, conversation.id(), retry.turn().number(), retry.at());
            } else if (effect instanceof Effect.Finish finish) {
                finish(conversation, finish);
            }
        }
        if (!decision.reasons().isEmpty()) {
            sql.queue(
                    "insert into decision values (?, ?, ?, ?)",
                    conversation.id(),
                    conversation.row.nextPlace().number(),
                    Json.writeWithoutNulls(decision.reasons()),
                    conversation.now);
        }
        setTimer(conversation, decision.checkAt());
        if (tookPlace && !conversation.row.takesPlace()) {
            giveUpPlace(conversation);
        }
        followChange(conversation, before, decision);
    }

    private static boolean has(Decision decision, Why why) {
        return decision.reasons().stream().anyMatch(reason -> reason.why() == why);
    }

    private void finish(LockedConversation conversation, Effect.Finish finish) {
        TurnRow row = turns.get(conversation, finish.turn());
        row.finish(finish, conversation.now);
        // A turn that came to its own end in one attempt never stopped for an approval.
        if (finish.ending() == Effect.Ending.ABANDONED || row.hadSeveralAttempts()) {
            for (Step call : steps.lapse(conversation, finish.turn())) {
                approvalPosts.settle(
                        conversation,
                        finish.turn(),
                        call,
                        Wording.of(
                                call.kind() == Step.Kind.SIGN_IN ? "notice.sign-in.lapsed" : "notice.lapsed",
                                call.name()));
            }
        }
        steps.forgetDeleted(conversation);
        sql.afterCommit(() -> meters.turnEnded(finish.ending()));
    }

    private boolean wasOpenedByPerson(LockedConversation conversation) {
        return messages.one(conversation.id(), conversation.state().openingSeq())
                .filter(message -> message.author().kind() == Author.Kind.PERSON)
                .isPresent();
    }

    private void wake(LockedConversation conversation, Effect.Wake wake) {
        TurnRow row = new TurnRow(conversation.id(), wake, conversation.now);
        turns.add(conversation, row);
        if (!conversation.state().isQueued() && !conversation.handToWorker(wake.turn(), row)) {
            // Tasks are picked by their time, so this puts the oldest conversation first.
            tasks.schedule(Lane.TURN, conversation.id(), row.number(), conversation.row.createdAt());
        }
    }

    private void followChange(LockedConversation conversation, State before, Decision decision) {
        State after = conversation.state();
        if (after.isQueued()
                && !before.isQueued()
                && !conversation.row.isOpeningHeld()
                && queues.isNewStorm(conversation)) {
            notices.announce(
                    conversation, after.lastSeq(), Wording.of("notice.queued", conversation.channel.openLimit()));
        }
        Outcome outcome = after.outcome();
        if (before.isOpen() && outcome != null) {
            // After a "thanks" it has the outcome that it had, which was counted then.
            Outcome counted = has(decision, Why.NOTHING_TO_DO) ? Outcome.IGNORED : outcome;
            sql.afterCommit(() -> {
                meters.closed(counted);
                telemetry.closed(
                        conversation.id(),
                        conversation.channel.id(),
                        before.openingSeq(),
                        before.openedAt(),
                        conversation.now,
                        counted);
            });
        }
        Mark former = Mark.of(before);
        // One agent that takes over from another changes only the line of progress, which is read when it first shows.
        boolean showsWho = before.working().isEmpty()
                || after.working().isEmpty()
                || !conversation.now.isBefore(conversation.row.createdAt().plus(Progress.SHOWN_AFTER));
        boolean workChanged =
                !before.working().equals(after.working()) || !before.progress().equals(after.progress());
        if (before.isOpen() != after.isOpen() || former != Mark.of(after) || (workChanged && showsWho)) {
            outbox.show(conversation, former);
        }
    }

    public void giveUpPlace(LockedConversation conversation) {
        // A person's conversation outside Slack is spared the query. Timers finds the room that it leaves.
        boolean lineIsLikely = outbox.isShownOutside(conversation) || !conversation.row.hasPerson();
        if (lineIsLikely && queues.anyWaitIn(conversation.channel.id())) {
            tasks.schedule(Lane.TIMER, null, Timers.ADMIT, conversation.now);
        }
    }

    private void storeMessage(LockedConversation conversation, Effect.Store store, @Nullable Origin origin) {
        Message message = store.message();
        conversation.stored.add(messages.add(conversation.id(), message, message.isNote() ? null : origin));
        if (message.isNote()) {
            return;
        }
        if (message.author().kind() == Author.Kind.PERSON) {
            outbox.putFirst(conversation);
        }
        if (origin == null) {
            outbox.addMessage(conversation, message.seq(), store.callsIn());
            return;
        }
        // A person's own post notifies nobody by an agent's name, so Plenum does it for them.
        for (EnsName human : store.callsIn()) {
            if (conversation
                    .channel
                    .agent(human)
                    .filter(agent -> agent.slackUser() != null)
                    .isPresent()) {
                outbox.addNotice(
                        conversation, Wording.of("notice.called-in", human), Post.Notified.humans(List.of(human)));
            }
        }
    }

    /** A timer that comes sooner than it is wanted will do, since it asks the rules again. */
    private void setTimer(LockedConversation conversation, @Nullable Instant wanted) {
        Instant set = conversation.row.checkAt();
        boolean willDo =
                set == null ? wanted == null : wanted != null && set.isAfter(conversation.now) && !set.isAfter(wanted);
        if (!willDo) {
            // Whole milliseconds, which a timer's id and the database both keep.
            Instant due = wanted == null ? null : wanted.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
            if (!Objects.equals(set, due)) {
                tasks.moveTimer(conversation.id(), set, due);
                conversation.row.checkAt(due);
            }
        }
    }
}
