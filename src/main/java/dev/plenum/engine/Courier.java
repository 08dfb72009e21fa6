package dev.plenum.engine;

import dev.plenum.conversation.Author;
import dev.plenum.engine.Destination.Delivered;
import dev.plenum.engine.Destination.Delivery;
import dev.plenum.engine.Destination.Later;
import dev.plenum.engine.Destination.Parked;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Delivers a conversation's oldest waiting post, then schedules itself for the next. */
@Singleton
class Courier {
    private static final Logger LOG = Logger.getLogger(Courier.class);
    private static final Duration WITHOUT_DESTINATION = Duration.ofSeconds(10);

    private final Locks locks;
    private final PostRows posts;
    private final MessageRows messages;
    private final Outbox outbox;
    private final Tasks tasks;

    Courier(Locks locks, PostRows posts, MessageRows messages, Outbox outbox, Tasks tasks) {
        this.locks = locks;
        this.posts = posts;
        this.messages = messages;
        this.outbox = outbox;
        this.tasks = tasks;
    }

    private record Parcel(Place place, Post post) {}

    void run(Job job) {
        locks.call(job.conversation(), conversation -> pickUp(conversation, job))
                .ifPresent(parcel -> {
                    Delivery delivery = deliver(parcel.post());
                    locks.run(job.conversation(), conversation -> settle(conversation, job, parcel, delivery));
                });
    }

    private Optional<Parcel> pickUp(Locked conversation, Job job) {
        tasks.confirm(job);
        Optional<PostRow> next = posts.next(conversation.id());
        Optional<Parcel> parcel =
                next.flatMap(row -> post(conversation, row).map(post -> new Parcel(row.place(), post)));
        if (parcel.isEmpty()) {
            next.ifPresent(posts::delete);
            goOn(conversation, job, conversation.now);
        }
        return parcel;
    }

    /** Empty if the message was deleted while it waited. */
    private Optional<Post> post(Locked conversation, PostRow row) {
        String notice = row.notice();
        return notice != null
                ? Optional.of(row.attempt(conversation.row, Author.PLENUM, notice))
                : messages.one(conversation.id(), row.seq())
                        .map(message -> row.attempt(conversation.row, message.author(), message.text()));
    }

    private Delivery deliver(Post post) {
        return outbox.destinationOf(post.channel())
                .map(destination -> destination.deliver(post))
                .orElseGet(() -> new Later(
                        WITHOUT_DESTINATION, post.partsSent(), post.unsure(), "Nothing is connected to this channel"));
    }

    private void settle(Locked conversation, Job job, Parcel parcel, Delivery delivery) {
        Optional<PostRow> row = posts.findByIdOptional(parcel.place());
        Instant next = conversation.now;
        if (delivery instanceof Delivered delivered) {
            row.ifPresent(posts::delete);
            if (conversation.row.thread() == null) {
                conversation.row.livesIn(delivered.id());
            }
            if (!conversation.state().working().isEmpty()) {
                // A post takes the status away.
                outbox.show(conversation);
            }
        } else if (delivery instanceof Later later) {
            row.ifPresent(post -> post.postpone(later));
            // If a person wrote meanwhile, the wait was worked out for a thread without one.
            next = conversation.row.hasPerson() == parcel.post().hasPerson() ? next.plus(later.delay()) : next;
        } else if (delivery instanceof Parked parked) {
            row.ifPresent(post -> post.park(parked));
            LOG.warnf(
                    "Parked a post of conversation %s, until an operator retries it: %s",
                    conversation.id(), parked.cause());
        }
        goOn(conversation, job, next);
    }

    /** Under the conversation's lock, so that a post added at this moment is either seen here or starts its own task. */
    private void goOn(Locked conversation, Job job, Instant at) {
        tasks.finish(job);
        if (posts.next(conversation.id()).isPresent()) {
            tasks.schedule(Lane.POST, conversation.id(), 0, at);
        } else {
            conversation.row.delivering(false);
        }
    }
}
