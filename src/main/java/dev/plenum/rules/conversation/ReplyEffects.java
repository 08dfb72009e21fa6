package dev.plenum.rules.conversation;

import dev.plenum.core.EnsName;
import dev.plenum.core.Reply;
import dev.plenum.rules.conversation.State.Phase;
import dev.plenum.rules.conversation.Turn.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the rules make of one reply, in a conversation where the others are idle and turns are left.
 *
 * @param text as it would be posted
 * @param wakes the agents that it wakes and the people that it calls in
 * @param answers whether it concludes with no further turn
 * @param waits whether it begins a wait for a person
 * @param binds whether it links an expert to a memory session
 */
public record ReplyEffects(
        String text, List<EnsName> wakes, boolean ends, boolean answers, boolean waits, boolean passes, boolean binds) {

    /**
     * @param session the one that the agent has already
     * @param teammateReplied whether there is a reply that could stand as the answer
     * @param waiting whether the conversation waits for a person already
     */
    public record Setting(
            UUID conversation,
            Roster roster,
            EnsName agent,
            @Nullable UUID session,
            boolean concluding,
            boolean teammateReplied,
            boolean canWait,
            boolean waiting) {}

    /** For a reply that the rules do not read. */
    public static ReplyEffects none(String text) {
        return new ReplyEffects(text, List.of(), false, false, false, false, false);
    }

    public static ReplyEffects of(Setting setting, Event.TurnReplied reply) {
        EnsName agent = setting.agent();
        State before = new State();
        before.phase = setting.concluding() ? Phase.CONCLUDING : Phase.OPEN;
        before.facilitator = setting.roster().facilitator().orElse(null);
        if (setting.session() != null) {
            before.sessions.put(agent, setting.session());
        }
        before.teammateSeq = setting.teammateReplied() ? 1 : 0;
        before.lastSeq = before.teammateSeq;
        if (setting.waiting()) {
            before.waits.add(new Wait(Wait.Kind.ANSWER, 0, List.of(), Instant.EPOCH.minusSeconds(1)));
        }
        Purpose steering = setting.concluding() ? Purpose.CONCLUDE : Purpose.STEER;
        Turn turn = new Turn(reply.turn(), agent, agent.equals(before.facilitator) ? steering : Purpose.ANSWER, 0, 0)
                .started(0);
        before.turns.add(turn);
        before.lastTurn = turn.number();

        Duration humanWait = setting.canWait() ? Duration.ofDays(1) : Duration.ZERO;
        Timing timing = new Timing(
                Duration.ZERO, Duration.ZERO, Duration.ZERO, false, Integer.MAX_VALUE, Duration.ZERO, humanWait);
        DecisionBuilder decision = new DecisionBuilder(before, Instant.EPOCH, setting.roster(), timing);
        Turns.replied(decision, setting.conversation(), turn, reply);

        String text = Reply.of(reply.text()).text();
        List<EnsName> wakes = new ArrayList<>();
        boolean passes = false;
        for (Effect effect : decision.effects) {
            if (effect instanceof Effect.Store store && store.message().author().is(agent)) {
                text = store.message().text();
                wakes.addAll(store.callsIn());
            } else if (effect instanceof Effect.Wake wake && !wake.turn().isFacilitators()) {
                wakes.add(wake.turn().agent());
            } else if (effect instanceof Effect.Finish finish && finish.ending() == Effect.Ending.PASSED) {
                passes = true;
            }
        }
        return new ReplyEffects(
                text,
                List.copyOf(wakes),
                decision.state.phase != Phase.OPEN,
                decision.state.endedFor == Why.ANSWER_MARKER,
                !before.waits.containsAll(decision.state.waits),
                passes,
                !decision.state.sessions.equals(before.sessions));
    }
}
