package dev.plenum.engine;

import dev.plenum.conversation.Cost;
import dev.plenum.conversation.Effect;
import dev.plenum.conversation.Effect.Ending;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Failure;
import dev.plenum.conversation.Storable;
import dev.plenum.conversation.Why;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A turn from the moment that it is due, and afterwards its trace. */
@Entity
@Table(name = "turn")
class TurnRow {
    @EmbeddedId
    private Place place;

    private String agent;

    @Enumerated(EnumType.STRING)
    private Why why;

    private int causeSeq;
    private int follows;

    @Embedded
    private @Nullable Basis basis;

    @Enumerated(EnumType.STRING)
    private @Nullable Ending ending;

    private int attempts;
    private @Nullable List<String> errors;
    private int replySeq;
    private @Nullable String unpostedReply;
    private @Nullable String templateProblem;
    private Instant dueAt;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;

    protected TurnRow() {}

    TurnRow(UUID conversation, Effect.Wake wake, Instant now) {
        this.place = new Place(conversation, wake.turn().number());
        this.agent = wake.turn().agent().value();
        this.why = wake.why();
        this.causeSeq = wake.seq();
        this.follows = wake.turn().follows();
        this.dueAt = now;
    }

    UUID id() {
        return place.asId("turn");
    }

    int number() {
        return place.number();
    }

    Instant dueAt() {
        return dueAt;
    }

    EnsName agent() {
        return new EnsName(agent);
    }

    Why why() {
        return why;
    }

    int follows() {
        return follows;
    }

    int causeSeq() {
        return causeSeq;
    }

    int replySeq() {
        return replySeq;
    }

    boolean passed() {
        return ending == Ending.PASSED;
    }

    /** Null until it starts. */
    @Nullable
    Basis basis() {
        return basis;
    }

    void attempt(Basis from, Instant now) {
        basis = from;
        attempts++;
        if (startedAt == null) {
            startedAt = now;
        }
    }

    void fellBack(Basis onDefault, String problem) {
        basis = onDefault;
        templateProblem = Storable.text(templateProblem == null ? problem : templateProblem + "\n" + problem);
    }

    void failed(Failure failure) {
        String cause = failure.cause().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        List<String> all = new ArrayList<>(errors == null ? List.of() : errors);
        all.add(Storable.text(failure.detail().isEmpty() ? cause : cause + ": " + failure.detail()));
        errors = all;
    }

    /** A reply that became a message is kept there and not here. */
    void replied(String text) {
        if (ending == Ending.FAILED) {
            failed(new Failure(Failure.Cause.EMPTY_REPLY, ""));
        }
        unpostedReply = replySeq == 0 && !text.isEmpty() ? Storable.text(text) : null;
    }

    void finish(Effect.Finish finish, Instant now) {
        ending = finish.ending();
        replySeq = finish.seq();
        finishedAt = now;
    }

    Trace trace(@Nullable String postedReply, Cost cost) {
        String unfinished = startedAt == null ? "due" : "running";
        return new Trace(
                id(),
                place.number(),
                agent(),
                why.explain(causeSeq),
                ending == null ? unfinished : ending.toString(),
                basis == null ? null : basis.lastKey(),
                replySeq == 0 ? unpostedReply : postedReply,
                attempts,
                errors == null ? List.of() : List.copyOf(errors),
                templateProblem,
                cost,
                dueAt,
                startedAt,
                finishedAt);
    }
}
