package dev.plenum.rules.conversation;

import dev.plenum.core.EnsName;
import dev.plenum.core.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that a conversation waits for from a person. It is stored as JSON.
 *
 * @param number the message that asked, or for an approval the turn that made the call
 * @param agents the human agents that were called in, or the agent whose call it is
 * @param downtime since it began, which does not count; null if there was none
 */
public record Wait(
        Kind kind,
        int number,
        List<EnsName> agents,
        Instant since,
        boolean reminded,
        @Nullable Duration downtime) {
    private static final Duration LATEST_REMINDER = Duration.ofHours(1);

    public enum Kind {
        /** From the people in the thread, to the facilitator's question. */
        ANSWER,
        /** From human agents. */
        PERSON,
        APPROVAL
    }

    Wait(Kind kind, int number, List<EnsName> agents, Instant since) {
        this(kind, number, agents, since, false, null);
    }

    public Instant endsAt(Timing timing) {
        return countsFrom().plus(timing.humanWait());
    }

    Instant remindsAt(Timing timing) {
        return countsFrom().plus(Collections.min(List.of(timing.humanWait().dividedBy(2), LATEST_REMINDER)));
    }

    /** What is awaited, as a part of a sentence. It has short names only, which wake nobody. */
    public String inWords() {
        return Wording.of(
                "wait." + kind, agents.stream().map(EnsName::shortName).collect(Collectors.joining(", ")));
    }

    boolean isApprovalFor(int turn) {
        return kind == Kind.APPROVAL && number == turn;
    }

    Wait afterReminder() {
        return new Wait(kind, number, agents, since, true, downtime);
    }

    Wait without(Duration more) {
        return new Wait(kind, number, agents, since, reminded, downtime == null ? more : downtime.plus(more));
    }

    private Instant countsFrom() {
        return downtime == null ? since : since.plus(downtime);
    }
}
