package dev.plenum.engine;

import dev.plenum.conversation.Author;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Storable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message or notice that has yet to reach its outside thread. */
@Entity
@Table(name = "post")
class PostRow {
    @EmbeddedId
    private Place place;

    /** The message to post, or 0 for a notice. */
    private int seq;

    private @Nullable String notice;
    private List<String> callsIn;
    private int partsSent;
    private boolean unsure;
    private boolean parked;
    private @Nullable String cause;
    private Instant createdAt;

    protected PostRow() {}

    PostRow(Place place, int seq, @Nullable String notice, List<EnsName> callsIn, Instant now) {
        this.place = place;
        this.seq = seq;
        this.notice = notice;
        this.callsIn = callsIn.stream().map(EnsName::value).toList();
        this.createdAt = now;
    }

    Place place() {
        return place;
    }

    int seq() {
        return seq;
    }

    @Nullable
    String notice() {
        return notice;
    }

    /** Until an outcome is stored the post counts as perhaps sent, which is the truth after a crash. */
    Post attempt(ConversationRow conversation, Author author, String text) {
        Post post = new Post(
                place.asId("post"),
                conversation.channel(),
                conversation.thread(),
                author,
                text,
                callsIn.stream().map(EnsName::new).toList(),
                partsSent,
                unsure,
                conversation.hasPerson());
        unsure = true;
        return post;
    }

    void postpone(Destination.Later later) {
        partsSent = later.partsSent();
        unsure = later.unsure();
        cause = Storable.text(later.cause());
    }

    void park(Destination.Parked outcome) {
        partsSent = outcome.partsSent();
        cause = Storable.text(outcome.cause());
        parked = true;
    }

    void unpark() {
        parked = false;
        cause = null;
    }

    Undelivered.Stuck stuck() {
        return new Undelivered.Stuck(place.conversationId(), place.number(), parked, String.valueOf(cause), createdAt);
    }
}
