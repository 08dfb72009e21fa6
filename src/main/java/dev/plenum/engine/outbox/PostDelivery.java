package dev.plenum.engine.outbox;

import static java.util.Objects.requireNonNullElseGet;

import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.EngineMetrics;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.outbox.Destination.Delivered;
import dev.plenum.engine.outbox.Destination.Delivery;
import dev.plenum.engine.outbox.Destination.Later;
import dev.plenum.engine.outbox.Destination.Parked;
import dev.plenum.engine.schedule.Lane;
import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.store.PostRows;
import dev.plenum.engine.store.PostRows.PendingPost;
import dev.plenum.engine.store.RowKey;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ObjectUtils;
import org.jboss.logging.Logger;

/** Delivers a conversation's waiting posts in order, until none is left or one must wait. */
@Singleton
public class PostDelivery {
    private static final Logger LOG = Logger.getLogger(PostDelivery.class);
    private static final Duration WITHOUT_DESTINATION = Duration.ofSeconds(10);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(30);
    /** A worker that last checked longer ago than this may have been paused, and its job handed on. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(3);

    private final ConversationLocks locks;
    private final PostRows posts;
    private final Outbox outbox;
    private final Tasks tasks;
    private final TeamDirectory directory;
    private final EngineMetrics meters;
    private final Clock clock;

    PostDelivery(
            ConversationLocks locks,
            PostRows posts,
            Outbox outbox,
            Tasks tasks,
            TeamDirectory directory,
            EngineMetrics meters,
            Clock clock) {
        this.clock = clock;
        this.directory = directory;
        this.locks = locks;
        this.posts = posts;
        this.outbox = outbox;
        this.tasks = tasks;
        this.meters = meters;
    }

    private record Outcome(PendingPost pendingPost, Delivery delivery) {
        /** Later posts need the id of one that starts a thread or has buttons. */
        boolean onlyNeedsSettling() {
            Post post = pendingPost.post();
            return delivery instanceof Delivered && post.thread() != null && post.approval() == null;
        }
    }

    /** @param checkedAt when the job was last known to be this worker's */
    private record Round(List<PendingPost> waiting, Instant checkedAt) {}

    public void run(PickedTask job) {
        if (job.isSecondHand()) {
            locks.run(job, conversation -> posts.doubtAll(conversation.id()));
        }
        Instant now = clock.instant();
        run(job, new Round(posts.waiting(job), now));
    }

    /** For a job that the caller's transaction makes, which reads its posts too. */
    Runnable prepare(PickedTask job, Instant now) {
        List<PendingPost> waiting = new ArrayList<>();
        posts.waitingAtEnd(job, waiting::addAll);
        return () -> run(job, new Round(waiting, now));
    }

    private void run(PickedTask job, Round first) {
        // A crash of PostgreSQL can bring back a post that was settled. It is settled again, and not sent again.
        Map<RowKey, Delivered> sent = new HashMap<>();
        Round round = first;
        do {
            List<Outcome> outcomes = deliver(round, sent);
            Map<RowKey, Delivered> arrived = arrivedAmong(outcomes);
            sent.putAll(arrived);
            outcomes.stream()
                    .filter(outcome -> !outcome.onlyNeedsSettling())
                    .findAny()
                    .ifPresent(last -> locks.run(job, conversation -> store(conversation, job, sent, last)));
            if (arrived.size() < outcomes.size()) {
                return;
            }
            round = locks.inTurn(() -> {
                Instant now = clock.instant();
                return new Round(posts.settle(job, arrived), now);
            });
        } while (!round.waiting().isEmpty());
    }

    /** Stops after an outcome that takes more than settling. */
    private List<Outcome> deliver(Round round, Map<RowKey, Delivered> sent) {
        List<Outcome> outcomes = new ArrayList<>();
        for (PendingPost pending : round.waiting()) {
            if (clock.instant().isAfter(round.checkedAt().plus(TRUSTED_FOR))) {
                break;
            }
            Outcome outcome =
                    new Outcome(pending, requireNonNullElseGet(sent.get(pending.place()), () -> send(pending)));
            outcomes.add(outcome);
            if (!outcome.onlyNeedsSettling()) {
                break;
            }
        }
        return outcomes;
    }

    private static Map<RowKey, Delivered> arrivedAmong(List<Outcome> outcomes) {
        Map<RowKey, Delivered> arrived = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            if (outcome.delivery() instanceof Delivered delivered) {
                arrived.put(outcome.pendingPost().place(), delivered);
            }
        }
        return arrived;
    }

    private Delivery send(PendingPost pending) {
        Post post = pending.post();
        Team team = directory.at(pending.teamRevision());
        Channel channel = team.presentOrRemoved(pending.channel());
        Delivery delivery = outbox.destinationOf(
                        post.directWith() == null ? channel : channel.directWith(post.directWith()))
                .map(destination -> destination.deliver(post, team))
                .orElseGet(() -> new Later(
                        WITHOUT_DESTINATION, post.partsSent(), post.unsure(), "Nothing is connected to this channel"));
        if (delivery instanceof Delivered) {
            meters.posted(Duration.between(pending.since(), clock.instant()));
        }
        return delivery;
    }

    private void store(LockedConversation conversation, PickedTask job, Map<RowKey, Delivered> sent, Outcome last) {
        PendingPost pending = last.pendingPost();
        posts.delivered(job, sent);
        if (last.delivery() instanceof Delivered delivered) {
            tasks.confirm(job);
            posts.keepButtons(pending.post(), delivered);
            if (conversation.row.thread() == null) {
                conversation.row.livesIn(delivered.id());
                outbox.show(conversation, null);
            }
        } else if (last.delivery() instanceof Parked parked) {
            tasks.finish(job);
            posts.park(pending.place(), parked);
            LOG.warnf(
                    "Parked a post of conversation %s, and those after it wait: %s", conversation.id(), parked.cause());
        } else if (last.delivery() instanceof Later later) {
            tasks.finish(job);
            posts.postpone(pending.place(), later);
            // If a person wrote meanwhile, the wait was worked out for a thread without one.
            boolean stands = conversation.row.hasPerson() == pending.post().hasPerson();
            tasks.schedule(
                    Lane.POST,
                    conversation.id(),
                    0,
                    stands ? conversation.now.plus(delay(pending, later, conversation.now)) : conversation.now);
        }
    }

    /** Each try at a post that stays in doubt reads its thread, and Slack allows few such calls. */
    private static Duration delay(PendingPost pending, Later later, Instant now) {
        Duration byAge = Duration.between(pending.since(), now).dividedBy(4);
        return pending.post().unsure() && later.unsure()
                ? ObjectUtils.max(later.delay(), ObjectUtils.min(byAge, LONGEST_BACK_OFF))
                : later.delay();
    }
}
