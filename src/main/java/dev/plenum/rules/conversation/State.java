package dev.plenum.rules.conversation;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import dev.plenum.core.Spend;
import dev.plenum.core.StoredAsJson;
import dev.plenum.core.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules remember of a conversation. They change only a copy, so to everyone else it is a value.
 * The fields that differ from their defaults are stored as JSON, so never rename one or change its default.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
@JsonAutoDetect(fieldVisibility = Visibility.ANY, isGetterVisibility = Visibility.NONE)
public final class State implements StoredAsJson {

    public enum Phase {
        UNOPENED,
        OPEN,
        CONCLUDING,
        CLOSED
    }

    Phase phase = Phase.UNOPENED;

    @Nullable
    Outcome outcome;

    int lastSeq;
    int lastTurn;
    List<Turn> turns = new ArrayList<>();
    List<Unanswered> unanswered = new ArrayList<>();
    Map<EnsName, UUID> sessions = new TreeMap<>();
    Set<String> noticesGiven = new TreeSet<>();

    @Nullable
    EnsName facilitator;

    /** The last message or note that the facilitator did not write. */
    int newsSeq;

    /** The last message that a turn of the facilitator was sent, whatever came of it. */
    int shownSeq;

    /** The last message that a person wrote. */
    int personSeq;

    List<Wait> waits = new ArrayList<>();

    /** The agents whose tasks wait for an answer, each with the message that asked. */
    Map<EnsName, Integer> asking = new TreeMap<>();

    /** The turns whose agents work on a task elsewhere, each with the time that it began. */
    Map<Integer, Instant> tasks = new TreeMap<>();

    /** The messages that concluded it, one for each time. */
    List<Integer> answers = new ArrayList<>();

    /** Why it concludes, or how it came to close. It outlasts a reopening in which the facilitator only passes. */
    @Nullable
    Why endedFor;

    /** How it stood before it was reopened. */
    @Nullable
    Outcome earlierOutcome;

    /** Open, but waiting for room in its channel: its turns stay due, and its timers at zero. */
    boolean queued;

    /** What another set of rules remembers, in its own words. */
    @Nullable
    String notes;

    // The rest starts afresh at each opening.
    int openingSeq;
    Stopwatch stopwatch = Stopwatch.startingAt(Instant.EPOCH);
    Duration facilitatorLastActive = Duration.ZERO;
    int turnsCounted;
    Set<String> notesGiven = new TreeSet<>();

    /** The note of the last decision on a tool call. */
    int decidedSeq;

    /** The last reply of an expert or clone, or 0. */
    int teammateSeq;

    /** Since the opening the facilitator has only passed, and nobody else was woken or called in. */
    boolean quiet;

    /** A turn has started. */
    boolean begun;

    /** What earlier openings cost. Null from a reopening until the next reading, and the null must be stored. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    @Nullable
    Spend spentBefore = Spend.ZERO;

    /** The budget that has run out. */
    @Nullable
    Why ranOut;

    State copy() {
        State copy = new State();
        copy.phase = phase;
        copy.outcome = outcome;
        copy.lastSeq = lastSeq;
        copy.lastTurn = lastTurn;
        copy.turns.addAll(turns);
        copy.unanswered.addAll(unanswered);
        copy.sessions.putAll(sessions);
        copy.noticesGiven.addAll(noticesGiven);
        copy.facilitator = facilitator;
        copy.newsSeq = newsSeq;
        copy.shownSeq = shownSeq;
        copy.personSeq = personSeq;
        copy.waits.addAll(waits);
        copy.asking.putAll(asking);
        copy.tasks.putAll(tasks);
        copy.answers.addAll(answers);
        copy.endedFor = endedFor;
        copy.earlierOutcome = earlierOutcome;
        copy.teammateSeq = teammateSeq;
        copy.decidedSeq = decidedSeq;
        copy.openingSeq = openingSeq;
        copy.stopwatch = stopwatch;
        copy.facilitatorLastActive = facilitatorLastActive;
        copy.turnsCounted = turnsCounted;
        copy.notesGiven.addAll(notesGiven);
        copy.quiet = quiet;
        copy.notes = notes;
        copy.queued = queued;
        copy.begun = begun;
        copy.spentBefore = spentBefore;
        copy.ranOut = ranOut;
        return copy;
    }

    /** As if that much time had not passed, for the timers and for the waits. */
    public State without(Duration downtime) {
        State next = copy();
        next.stopwatch = stopwatch.without(downtime);
        next.waits.replaceAll(wait -> wait.without(downtime));
        return next;
    }

    public Phase phase() {
        return phase;
    }

    /** The part of all that the conversation has spent that counts against its budget. */
    public Spend sinceOpening(Spend total) {
        return spentBefore == null ? Spend.ZERO : total.minus(spentBefore);
    }

    public boolean isOpen() {
        return phase == Phase.OPEN || phase == Phase.CONCLUDING;
    }

    public @Nullable String notes() {
        return notes;
    }

    public Optional<Why> ranOut() {
        return Optional.ofNullable(ranOut);
    }

    public boolean isQueued() {
        return queued;
    }

    public @Nullable Outcome outcome() {
        return outcome;
    }

    public int lastSeq() {
        return lastSeq;
    }

    public int openingSeq() {
        return openingSeq;
    }

    /** When it last opened, or left its channel's queue. */
    public Instant openedAt() {
        return stopwatch.openedAt();
    }

    public List<Turn> turns() {
        return List.copyOf(turns);
    }

    public Optional<Turn> turn(int number) {
        return turns.stream().filter(turn -> turn.number() == number).findFirst();
    }

    /** A turn that waits for a person is not at work. */
    public List<EnsName> working() {
        return queued || onlyWaits()
                ? List.of()
                : turns.stream().map(Turn::agent).toList();
    }

    public List<Wait> waits() {
        return List.copyOf(waits);
    }

    /** Whether it waits for a person, and no agent works or is owed a turn meanwhile. */
    public boolean onlyWaits() {
        return !waits.isEmpty()
                && turns.stream().allMatch(turn -> waitsFor(turn.number(), Turn.APPROVAL))
                && !owesPersonATurn();
    }

    boolean owesPersonATurn() {
        return phase == Phase.OPEN
                && facilitator != null
                && ranOut == null
                && personSeq > shownSeq
                && facilitatorsTurn().isEmpty();
    }

    public List<Integer> answers() {
        return List.copyOf(answers);
    }

    /** The timer, limit or budget that is making it conclude, or that did. */
    public Optional<Why> forcedBy() {
        return Optional.ofNullable(endedFor).filter(why -> phase != Phase.OPEN && why.forces());
    }

    public boolean isAskedToConclude() {
        return phase == Phase.CONCLUDING && endedFor == Why.ASKED_TO_CONCLUDE;
    }

    /** Whether it has a conclusion that the team, or a person, chose to give. */
    public boolean isSettled() {
        return outcome == Outcome.CONCLUDED && forcedBy().isEmpty() && endedFor != Why.NO_CONCLUSION;
    }

    /** Null while the timers stand still. */
    public @Nullable Instant concludesAt(Timing timing) {
        return stopwatch.reaches(timing.concludeAfter());
    }

    /** Null while the timers stand still. */
    public @Nullable Instant expiresAt(Timing timing) {
        return stopwatch.reaches(timing.expireAfter());
    }

    /** What each working agent is at, where there is more to say than that it works. */
    public Map<EnsName, String> progress() {
        Map<EnsName, String> all = new LinkedHashMap<>();
        for (Turn turn : turns) {
            String text = turn.awaits() == Turn.APPROVAL ? Wording.of("progress.approval") : turn.progress();
            if (!text.isEmpty()) {
                all.put(turn.agent(), text);
            }
        }
        return all;
    }

    /** Whether the one turn waits for the other, or for an approval, directly or through more turns. */
    public boolean waitsFor(int one, int other) {
        int at = one;
        for (int hops = 0; hops < turns.size() && at > 0; hops++) {
            at = turn(at).map(Turn::awaits).orElse(0);
            if (at == other) {
                return true;
            }
        }
        return false;
    }

    /** Null unless it is an expert that has been bound. */
    public @Nullable UUID sessionOf(EnsName expert) {
        return sessions.get(expert);
    }

    public Optional<Turn> turnOf(EnsName agent) {
        return turns.stream().filter(turn -> turn.agent().equals(agent)).findFirst();
    }

    Optional<Turn> facilitatorsTurn() {
        return turns.stream().filter(Turn::isFacilitators).findFirst();
    }

    void update(Turn changed) {
        turns.replaceAll(turn -> turn.number() == changed.number() ? changed : turn);
    }
}
