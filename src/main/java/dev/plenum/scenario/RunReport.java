package dev.plenum.scenario;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Reply;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.conversation.Why;
import dev.plenum.runtime.Delegation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a simulated conversation has come to, and why, taken from the rules' own decisions. */
final class RunReport {
    private static final int LONGEST_QUOTE = 200;
    private static final Set<Why> NO_TURN = EnumSet.of(
            Why.NOT_NAMED,
            Why.OWN_MESSAGE,
            Why.CALLED_IN,
            Why.CONCLUDING,
            Why.CLOSED,
            Why.NO_TURNS_LEFT,
            Why.NOTHING_TO_SEE);
    private static final Set<Why> NOT_OPEN = EnumSet.of(
            Why.NO_FACILITATOR,
            Why.NOT_AN_OPENER,
            Why.NOTHING_TO_DO,
            Why.CONCLUDED,
            Why.NO_CONCLUSION,
            Why.EXPIRED,
            Why.WAITED_IN_VAIN,
            Why.CANCELLED);

    private final List<Message> messages = new ArrayList<>();
    private final Map<Integer, Effect.Wake> wakes = new HashMap<>();
    private final Map<Integer, Effect.Finish> endings = new HashMap<>();
    private final Map<Integer, String> replies = new HashMap<>();
    /** The last message as each turn began. */
    private final Map<Integer, Integer> begun = new TreeMap<>();

    private final Map<EnsName, Reason> firstCalls = new HashMap<>();
    private final Map<EnsName, List<Reason>> passedOver = new HashMap<>();
    private final Map<Integer, List<Attachment>> files = new HashMap<>();
    private String whyClosed = "";
    private @Nullable String conclusion;

    void add(Decision decision) {
        for (Effect effect : decision.effects()) {
            if (effect instanceof Effect.Store store) {
                messages.add(
                        store.message().with(files.getOrDefault(store.message().seq(), List.of())));
            } else if (effect instanceof Effect.Wake wake) {
                wakes.put(wake.turn().number(), wake);
            } else if (effect instanceof Effect.Finish finish) {
                endings.put(finish.turn(), finish);
            }
        }
        decision.reasons().forEach(this::add);
        if (decision.reasons().stream().anyMatch(reason -> reason.why() == Why.CONCLUDED)) {
            conclusion = lastConclusion(messages, decision.state().answers())
                    .orElseThrow()
                    .text();
        }
    }

    private void add(Reason reason) {
        for (EnsName agent : reason.agents()) {
            if (reason.why() == Why.CALLED_IN || reason.why() == Why.DELEGATED) {
                firstCalls.putIfAbsent(agent, reason);
            }
            if (NO_TURN.contains(reason.why())) {
                passedOver.computeIfAbsent(agent, name -> new ArrayList<>()).add(reason);
            }
        }
        if (NOT_OPEN.contains(reason.why())) {
            whyClosed = explain(reason);
        }
    }

    /** @param answers none in a deliberation, whose conclusion is the last that an agent wrote */
    static Optional<Message> lastConclusion(List<Message> thread, List<Integer> answers) {
        return thread.stream()
                .filter(message -> answers.isEmpty()
                        ? message.author().kind() == Author.Kind.AGENT
                        : message.seq() == answers.get(answers.size() - 1))
                .reduce((earlier, later) -> later);
    }

    /** For a message that is about to be stored. The rules see only its words. */
    void attach(int seq, List<Attachment> ofMessage) {
        files.put(seq, ofMessage);
    }

    void replied(int turn, String text) {
        replies.put(turn, Reply.of(text).text());
    }

    void began(Turn turn, int lastSeq) {
        begun.put(turn.number(), lastSeq);
        firstCalls.putIfAbsent(turn.agent(), reasonFor(turn.number()));
        passedOver.remove(turn.agent());
    }

    List<Message> messages() {
        return List.copyOf(messages);
    }

    Reason reasonFor(int turn) {
        Effect.Wake wake = Objects.requireNonNull(wakes.get(turn));
        return new Reason(wake.why(), wake.seq(), List.of(wake.turn().agent()));
    }

    boolean isTick(Turn turn) {
        return reasonFor(turn.number()).why() == Why.TICK;
    }

    boolean ended(int turn, Effect.Ending ending) {
        Effect.Finish finish = endings.get(turn);
        return finish != null && finish.ending() == ending;
    }

    /** Null if the turn gave none. */
    @Nullable
    String replyOf(int turn) {
        if (ended(turn, Effect.Ending.PASSED)) {
            return Reply.PASS;
        }
        Effect.Finish finish = endings.get(turn);
        // A reply that is only markers is not posted.
        return finish == null || finish.ending() != Effect.Ending.REPLIED
                ? null
                : text(finish.seq()).orElse(replies.get(turn));
    }

    Optional<Delegation.Answered> answerTo(EnsName agent, int seq) {
        return begun.entrySet().stream()
                .filter(turn -> turn.getValue() >= seq
                        && reasonFor(turn.getKey()).agents().contains(agent))
                .flatMap(turn -> Stream.ofNullable(endings.get(turn.getKey())))
                .findFirst()
                .map(finish -> new Delegation.Answered(text(finish.seq()).orElse(null)));
    }

    /** Ticks that the facilitator passed on only measure time, so they are left out. */
    long turns() {
        return begun.keySet().stream()
                .filter(turn -> reasonFor(turn).why() != Why.TICK || !ended(turn, Effect.Ending.PASSED))
                .count();
    }

    /** The latest, if the conversation was reopened. */
    @Nullable
    String conclusion() {
        return conclusion;
    }

    String whyClosed() {
        return whyClosed;
    }

    Optional<String> whyCalled(EnsName agent) {
        return Optional.ofNullable(firstCalls.get(agent)).map(this::explain);
    }

    /** Since its last turn. A message with part of its name was probably meant for it, so that one is preferred. */
    Optional<String> whyPassedOver(EnsName agent) {
        List<Reason> reasons = passedOver.getOrDefault(agent, List.of()).stream()
                .filter(reason -> reason.why() != Why.OWN_MESSAGE)
                .toList();
        return reasons.stream()
                .filter(reason ->
                        text(reason.seq()).orElse("").toLowerCase(Locale.ROOT).contains(agent.shortName()))
                .reduce((earlier, later) -> later)
                .or(() -> reasons.stream().reduce((earlier, later) -> later))
                .map(this::explain);
    }

    String explain(Reason reason) {
        return reason.why().explain(reason.seq())
                + text(reason.seq())
                        .map(text -> " Message " + reason.seq() + " is " + quote(text))
                        .orElse("");
    }

    private Optional<String> text(int seq) {
        return messages.stream()
                .filter(message -> message.seq() == seq)
                .findFirst()
                .map(Message::text);
    }

    static String quote(String text) {
        return '"' + StringUtils.abbreviate(StringUtils.normalizeSpace(text), LONGEST_QUOTE) + '"';
    }
}
