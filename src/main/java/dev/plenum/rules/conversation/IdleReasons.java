package dev.plenum.rules.conversation;

import dev.plenum.core.EnsName;
import java.util.Set;

/**
 * Runs last, and notes where a new message left each agent that the rules have said nothing of. So the reasons about a
 * message name every agent that the channel had then. It changes no state.
 */
final class IdleReasons {
    private IdleReasons() {}

    static void note(DecisionBuilder decision, Event event) {
        decision.posted().ifPresent(seq -> {
            Roster roster = decision.roster;
            Set<EnsName> all = roster.roles().keySet();
            decision.otherwise(
                    ofFacilitator(decision), seq, roster.facilitator().stream().toList());
            // Any other message has been searched for their names.
            Why notSearched = event instanceof Event.Recalled ? Why.RECALLED : Why.ONLY_THE_END;
            decision.otherwise(notSearched, seq, roster.answerers(all));
            decision.otherwise(
                    Why.NOT_CALLED_IN, seq, all.stream().filter(roster::isHuman).toList());
        });
    }

    private static Why ofFacilitator(DecisionBuilder decision) {
        if (!decision.state.isOpen()) {
            return Why.FACILITATOR_OFF_DUTY;
        }
        return decision.state
                .facilitatorsTurn()
                .map(turn -> turn.running() || turn.purpose() == Turn.Purpose.CONCLUDE
                        ? Why.FACILITATOR_BUSY
                        : Why.FACILITATOR_DUE)
                .orElse(decision.timing.earlyWake() ? Why.FACILITATOR_AWAITS_OTHERS : Why.FACILITATOR_AWAITS_TICK);
    }
}
