package dev.plenum.engine.store;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Reply;
import dev.plenum.core.Requester;
import dev.plenum.core.Storable;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Effect.Ending;
import dev.plenum.rules.conversation.Why;
import dev.plenum.template.TemplateKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A turn from the moment that it is due, and afterwards its trace. */
public class TurnRow {
    private RowKey place;

    private EnsName agent;

    private Why why;

    private int causeSeq;
    private int follows;

    private @Nullable PromptRefs promptRefs;
    private @Nullable StoredRequester requester;

    private @Nullable Ending ending;

    private int attempts;
    private @Nullable List<String> errors;
    private int replySeq;
    private @Nullable String unpostedReply;
    private @Nullable String templateProblem;
    /** See {@link SentPrompts}. Empty until there is a record, and null in a turn of version 0.1. */
    private byte @Nullable [] sent = {};

    @SuppressWarnings("UnusedVariable") // Read by queries alone.
    private UUID @Nullable [] sentDictionary;

    private Instant dueAt;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;

    @SuppressWarnings("NullAway.Init") // Filled from its columns.
    TurnRow() {}

    public TurnRow(UUID conversation, Effect.Wake wake, Instant now) {
        this.place = new RowKey(conversation, wake.turn().number());
        this.agent = wake.turn().agent();
        this.why = wake.why();
        this.causeSeq = wake.seq();
        this.follows = wake.turn().follows();
        this.dueAt = now;
    }

    public UUID id() {
        return place.asId("turn");
    }

    public int number() {
        return place.number();
    }

    public Instant dueAt() {
        return dueAt;
    }

    public EnsName agent() {
        return agent;
    }

    public Why why() {
        return why;
    }

    public int follows() {
        return follows;
    }

    public int causeSeq() {
        return causeSeq;
    }

    public int replySeq() {
        return replySeq;
    }

    public boolean isOver() {
        return ending != null;
    }

    public boolean hadSeveralAttempts() {
        return attempts > 1;
    }

    public boolean passed() {
        return ending == Ending.PASSED;
    }

    /** Null until it starts. */
    public @Nullable PromptRefs promptRefs() {
        return promptRefs;
    }

    /** Null until it starts, and if no person's message led to it. */
    public @Nullable Requester requester() {
        return requester == null ? null : requester.requester();
    }

    public void requestedBy(Requester person) {
        requester = StoredRequester.of(person);
    }

    public void attempt(PromptRefs from, Instant now) {
        promptRefs = from;
        attempts++;
        if (startedAt == null) {
            startedAt = now;
        }
    }

    boolean hasSent() {
        return sent != null && sent.length > 0;
    }

    void sent(byte[] compressed, List<UUID> dictionary) {
        sent = compressed;
        sentDictionary = dictionary.toArray(UUID[]::new);
    }

    /** The attempt goes on after the pause, and is counted then. */
    public void paused() {
        if (ending == null) {
            attempts--;
        }
    }

    public void fellBack(PromptRefs onDefault, String problem) {
        promptRefs = onDefault;
        templateProblem = Storable.text(templateProblem == null ? problem : templateProblem + "\n" + problem);
    }

    public void failed(Failure failure) {
        String cause = failure.cause().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        List<String> all = new ArrayList<>(errors == null ? List.of() : errors);
        all.add(Storable.text(failure.detail().isEmpty() ? cause : cause + ": " + failure.detail()));
        errors = all;
    }

    /** A reply that became a message is kept there, and here only the markers that were taken out of it. */
    public void replied(String text) {
        if (ending == Ending.FAILED) {
            failed(new Failure(Failure.Cause.EMPTY_REPLY, ""));
        }
        String unposted = replySeq == 0 ? text : removedMarkers(Reply.of(text));
        unpostedReply = unposted.isEmpty() ? null : Storable.text(unposted);
    }

    private String removedMarkers(Reply reply) {
        return promptRefs == null || promptRefs.turnKey() != TemplateKey.FACILITATOR_DEFAULT
                ? ""
                : Stream.of(Reply.Marker.ANSWER, Reply.Marker.WAIT)
                        .filter(reply::has)
                        .map(Reply.Marker::toString)
                        .collect(Collectors.joining(" "));
    }

    /** Those of a facilitator's reply that no message holds, which may be all of it. Null if there are none. */
    public @Nullable String unpostedMarkers() {
        return ending == Ending.REPLIED ? unpostedReply : null;
    }

    public void finish(Effect.Finish finish, Instant now) {
        ending = finish.ending();
        replySeq = finish.seq();
        finishedAt = now;
    }

    public Trace trace(@Nullable String postedReply, Cost cost) {
        String unfinished = startedAt == null ? "due" : "running";
        return new Trace(
                id(),
                place.number(),
                agent(),
                why.explain(causeSeq),
                requester(),
                ending == null ? unfinished : ending.toString(),
                promptRefs == null ? null : promptRefs.lastKey(),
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
