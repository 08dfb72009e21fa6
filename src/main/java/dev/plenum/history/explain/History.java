package dev.plenum.history.explain;

import dev.plenum.core.Failure;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.Trace;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.conversation.Why;
import dev.plenum.rules.deliberation.Minutes;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of how a conversation went.
 *
 * @param messages with its notes and private whispers
 * @param timedReasons oldest first
 * @param answers the messages that concluded it
 * @param minutes null unless it began as a deliberation
 */
public record History(
        List<Message> messages,
        List<TimedReason> timedReasons,
        List<Taken> turns,
        List<Integer> answers,
        @Nullable Minutes minutes) {

    public List<Reason> reasons() {
        return timedReasons.stream().map(TimedReason::reason).toList();
    }

    public boolean has(Why why) {
        return reasons().stream().anyMatch(reason -> reason.why() == why);
    }

    /** The messages without the notes and private whispers. */
    public List<Message> thread() {
        return messages.stream().filter(message -> !message.isNote()).toList();
    }

    public Mode mode() {
        return minutes == null ? Mode.CONVERSATION : Mode.DELIBERATION;
    }

    /**
     * A turn, and where it stands among the messages. Each of those is 0 where there is none.
     *
     * @param seenUpTo the last message that there was when it started
     * @param awaits as in {@link Turn}
     */
    public record Taken(
            Trace trace,
            Why why,
            int causeSeq,
            int seenUpTo,
            int replySeq,
            @Nullable String unpostedMarkers,
            int awaits) {
        /** Why its last failed attempt failed. */
        public Failure.Cause cause() {
            List<String> causes = trace.causes();
            return causes.isEmpty()
                    ? Failure.Cause.INTERNAL
                    : Failure.Cause.valueOf(causes.get(causes.size() - 1)
                            .toUpperCase(Locale.ROOT)
                            .replace(' ', '_'));
        }
    }
}
