package dev.plenum.rules.deliberation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Reply;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.Roster;
import dev.plenum.rules.conversation.SharedRules;
import dev.plenum.rules.conversation.State;
import dev.plenum.rules.conversation.Timing;
import dev.plenum.rules.conversation.Why;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a deliberation: what people's acts and the time do to one. {@link Proceedings} has the order of its
 * turns. Once it is over, the thread goes by the rules of a conversation, and only the review is left.
 */
public final class Deliberations {
    private Deliberations() {}

    /** @param timing its time to conclude is the deliberation's time limit */
    public static Decision open(
            State before, Event.Heard question, Instant now, Room room, Roster roster, Timing timing) {
        SharedRules shared = new SharedRules(before, now, roster, timing);
        Minutes minutes = new Minutes();
        minutes.principal = question.author().id();
        minutes.room = room;
        Message asked = shared.store(question.author(), question.text(), Message.Audience.THREAD);
        shared.open(asked.seq(), question.channelIsFull());
        new Proceedings(shared, minutes, agent -> true).advance();
        noteBystanders(shared, minutes, agent -> true, roster);
        return shared.decision(minutes.write(), () -> Optional.ofNullable(nextCheck(shared, minutes)));
    }

    /** @param present whether an agent of the room is still there to be called */
    public static Decision decide(
            State before,
            Minutes minutes,
            Event event,
            Instant now,
            Predicate<EnsName> present,
            Roster roster,
            Timing timing) {
        SharedRules shared = new SharedRules(before, now, roster, timing);
        Proceedings proceedings = new Proceedings(shared, minutes, present);
        proceedings.catchUp();
        apply(shared, minutes, proceedings, event);
        if (shared.state().ranOut().isPresent()) {
            proceedings.forgoRevision();
        }
        proceedings.advance();
        minutes.over = !shared.state().isOpen();
        askForReview(shared, minutes);
        noteBystanders(shared, minutes, present, roster);
        return shared.decision(minutes.write(), () -> Optional.ofNullable(nextCheck(shared, minutes)));
    }

    /** Adds the review to what the rules of a conversation have decided. */
    public static Decision afterwards(
            Decision decided, Minutes minutes, Event event, Instant now, Roster roster, Timing timing) {
        SharedRules shared = new SharedRules(decided, now, roster, timing);
        minutes.reviewDue &= !(event instanceof Event.ThreadLost);
        askForReview(shared, minutes);
        return shared.decision(
                minutes.write(),
                () -> Stream.of(decided.checkAt(), reviewAt(minutes))
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder()));
    }

    private static void apply(SharedRules shared, Minutes minutes, Proceedings proceedings, Event event) {
        State state = shared.state();
        if (event instanceof Event.Heard heard) {
            int seq = shared.store(heard.author(), heard.text(), Message.Audience.THREAD)
                    .seq();
            if (heard.author().id().equals(minutes.principal) && heard.author().kind() == Author.Kind.PERSON) {
                minutes.whispers.add(new Minutes.Whisper(seq, null));
            } else {
                shared.because(Why.NOT_THE_PRINCIPAL, seq);
            }
        } else if (event instanceof Event.Whispered whisper) {
            Message.Audience audience = whisper.target() == null ? Message.Audience.THREAD : Message.Audience.ONE_AGENT;
            minutes.whispers.add(new Minutes.Whisper(
                    shared.store(whisper.author(), whisper.text(), audience).seq(), whisper.target()));
        } else if (event instanceof Event.TurnReplied replied) {
            state.turn(replied.turn())
                    .ifPresent(turn ->
                            proceedings.replied(turn, Reply.of(replied.text()).text()));
        } else if (event instanceof Event.TurnFailed failed) {
            state.turn(failed.turn())
                    .filter(turn -> !shared.retries(turn, failed.failure()))
                    .ifPresent(turn -> proceedings.failed(turn, failed.failure().cause()));
        } else if (event instanceof Event.ConcludeNow && state.isOpen()) {
            proceedings.conclude(Why.ASKED_TO_CONCLUDE);
        } else {
            shared.apply(event);
        }
    }

    /** A private whisper gets no reasons, since anyone who reads the conversation reads those. */
    private static void noteBystanders(SharedRules shared, Minutes minutes, Predicate<EnsName> present, Roster roster) {
        List<EnsName> seated = minutes.room.seats().stream()
                .map(Room.Seat::agent)
                .filter(present)
                .toList();
        shared.otherwise(
                Why.DROPPED_OUT,
                seated.stream().filter(minutes.failed::contains).toList());
        shared.otherwise(Why.BY_ROUNDS, seated);
        shared.otherwise(Why.NOT_IN_ROOM, roster.roles().keySet());
    }

    private static void askForReview(SharedRules shared, Minutes minutes) {
        Instant due = reviewAt(minutes);
        if (due != null && !due.isAfter(shared.now())) {
            minutes.reviewDue = false;
            shared.announce(
                    Wording.of("deliberation.review", minutes.lastDraft().keyCondition()));
        }
    }

    private static @Nullable Instant reviewAt(Minutes minutes) {
        String date = minutes.reviewDue ? minutes.lastDraft().reviewBy() : null;
        return date == null
                ? null
                : LocalDate.parse(date).atStartOfDay(ZoneOffset.UTC).toInstant();
    }

    private static @Nullable Instant nextCheck(SharedRules shared, Minutes minutes) {
        State state = shared.state();
        if (minutes.over || state.isQueued()) {
            return reviewAt(minutes);
        }
        return minutes.concluding ? state.expiresAt(shared.timing()) : state.concludesAt(shared.timing());
    }
}
