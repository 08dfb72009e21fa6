package dev.plenum.history.explain;

import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.engine.store.Trace;
import dev.plenum.history.explain.Explanation.Account;
import dev.plenum.history.explain.Explanation.TurnAccount;
import dev.plenum.history.explain.History.Taken;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.conversation.Why;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.rules.deliberation.Part;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gathers each agent's part in one message. The team of today plays no part in it.
 *
 * @param readable the messages that the reader may know of
 * @param seenIn the messages that a turn was sent, by its number
 */
record AgentExplanations(History history, Message message, List<Message> readable, IntFunction<List<Integer>> seenIn) {
    // A reason also tells which role its agent had then.
    private static final Set<Why> OF_A_PERSON = Set.of(Why.CALLED_IN, Why.NOT_CALLED_IN);
    private static final Set<Why> OF_THE_FACILITATOR = Set.of(
            Why.OPENED,
            Why.REOPENED,
            Why.NEWS,
            Why.PERSON_WROTE,
            Why.ASKED_TO_CONCLUDE,
            Why.FACILITATOR_DUE,
            Why.FACILITATOR_BUSY,
            Why.FACILITATOR_AWAITS_OTHERS,
            Why.FACILITATOR_AWAITS_TICK,
            Why.FACILITATOR_OFF_DUTY);
    private static final Set<Why> OF_A_DELIBERATION = Set.of(Why.BY_ROUNDS, Why.DROPPED_OUT, Why.NOT_IN_ROOM);

    Stream<EnsName> agents() {
        return Stream.concat(whisperedTo().stream(), reasons().flatMap(reason -> reason.agents().stream()))
                .distinct();
    }

    Account of(EnsName agent) {
        List<Reason> reasons =
                reasons().filter(reason -> reason.agents().contains(agent)).toList();
        boolean deliberates =
                whisperedTo().isPresent() || reasons().anyMatch(reason -> OF_A_DELIBERATION.contains(reason.why()));
        List<Taken> own = history.turns().stream()
                .filter(turn -> turn.trace().agent().equals(agent))
                .toList();
        List<Taken> turns = message.author().is(agent) ? thatWrote(own) : thatFollowed(own, deliberates);
        List<String> sentences = whisperedTo().isPresent()
                ? List.of(Wording.of("explain.whispered", message.seq()))
                : reasons.stream()
                        .filter(reason -> reason.turn() == null)
                        .map(Reason::inFull)
                        .distinct()
                        .toList();
        boolean isPerson = reasons.stream().anyMatch(reason -> OF_A_PERSON.contains(reason.why()));
        Predicate<Message> sees = turns.stream()
                .filter(turn -> turn.seenUpTo() > 0)
                .findFirst()
                .map(this::sentIn)
                .orElseGet(() -> upToHere(deliberates ? sentInAny(own) : visibleTo(agent, reasons)));
        return new Account(
                agent,
                sentences,
                turns.stream().map(this::account).toList(),
                isPerson
                        ? null
                        : readable.stream()
                                .filter(sees)
                                .map(Message::seq)
                                .sorted()
                                .toList());
    }

    private Stream<Reason> reasons() {
        return history.reasons().stream().filter(reason -> reason.seq() == message.seq());
    }

    private Optional<EnsName> whisperedTo() {
        return Optional.ofNullable(history.minutes())
                .flatMap(minutes -> minutes.whisperIn(message))
                .map(Minutes.Whisper::target);
    }

    /** A deliberation's last post is no turn's reply: it is set out from the last draft. */
    private List<Taken> thatWrote(List<Taken> own) {
        return own.stream()
                .filter(turn -> turn.replySeq() == message.seq())
                .findFirst()
                .or(() -> own.stream().filter(this::isDraft).reduce((earlier, later) -> later))
                .stream()
                .toList();
    }

    private boolean isDraft(Taken turn) {
        return turn.trace().outcome().equals("replied")
                && Optional.ofNullable(history.minutes())
                        .flatMap(minutes -> minutes.partOf(turn.trace().number()))
                        .filter(part -> part.kind() == Part.Kind.CONCLUSION || part.kind() == Part.Kind.REVISION)
                        .isPresent();
    }

    private List<Taken> thatFollowed(List<Taken> own, boolean deliberates) {
        List<Taken> caused =
                own.stream().filter(turn -> turn.causeSeq() == message.seq()).toList();
        if (!caused.isEmpty()) {
            return caused;
        }
        // Only in a deliberation does a later turn see what the next one does not.
        return own.stream()
                .filter(turn -> turn.seenUpTo() >= message.seq())
                .limit(deliberates ? own.size() : 1)
                .filter(turn -> sentIn(turn).test(message))
                .limit(1)
                .toList();
    }

    private Predicate<Message> sentIn(Taken turn) {
        Set<Integer> sent = Set.copyOf(seenIn.apply(turn.trace().number()));
        return other -> sent.contains(other.seq());
    }

    private Predicate<Message> sentInAny(List<Taken> turns) {
        return turns.stream().map(this::sentIn).reduce(other -> false, Predicate::or);
    }

    private Predicate<Message> upToHere(Predicate<Message> sees) {
        return sees.and(other -> other.seq() <= message.seq());
    }

    private static Predicate<Message> visibleTo(EnsName agent, List<Reason> reasons) {
        boolean facilitates = reasons.stream().anyMatch(reason -> OF_THE_FACILITATOR.contains(reason.why()));
        return other -> other.isVisibleTo(agent, facilitates ? Role.FACILITATOR : Role.EXPERT);
    }

    /** A reader would look in vain for a note's number. */
    private String sentence(Reason reason) {
        boolean ofANote = reason.why() == Why.NEWS
                && history.messages().stream().anyMatch(other -> other.seq() == reason.seq() && other.isNote());
        return ofANote ? Wording.of("explain.note") : reason.inFull();
    }

    private TurnAccount account(Taken turn) {
        Trace trace = turn.trace();
        // The first began it, and a second called it off.
        List<String> reasons = history.reasons().stream()
                .filter(reason -> Objects.equals(reason.turn(), trace.number()))
                .map(this::sentence)
                .toList();
        String ending = switch (trace.outcome()) {
            case "running" ->
                Wording.of(
                        turn.awaits() == 0
                                ? "explain.running"
                                : turn.awaits() == Turn.APPROVAL ? "explain.awaits-approval" : "explain.awaits-agent");
            case "due", "passed" -> Wording.of("explain." + trace.outcome());
            case "replied" ->
                turn.replySeq() > 0
                        ? Wording.of("explain.replied", turn.replySeq())
                        : SilentReplies.explain(trace.template(), trace.outcome(), trace.reply())
                                .orElseGet(() -> Wording.of("explain.replied-unposted"));
            // Only what kind of failure it was: the other side's words may quote a template.
            case "failed", "skipped" -> Wording.of("explain.no-answer", Wording.of("cause." + turn.cause()));
            default -> Wording.of("explain.called-off") + (reasons.size() > 1 ? " " + reasons.get(1) : "");
        };
        return new TurnAccount(
                trace.number(), reasons.isEmpty() ? trace.reason() : reasons.get(0), trace.outcome(), ending);
    }
}
