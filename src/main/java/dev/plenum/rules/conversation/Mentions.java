package dev.plenum.rules.conversation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Nearest;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.State.Phase;
import dev.plenum.rules.conversation.Turn.Purpose;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Whom a message wakes, and why the others sleep on. */
final class Mentions {
    /** A reply that lists hundreds of names is not asking for them. */
    private static final int MOST_UNKNOWN_NAMES = 10;

    private Mentions() {}

    static void wakeNamed(DecisionBuilder decision, Message message) {
        Roster roster = decision.roster;
        List<EnsName> named = roster.namedIn(message.text());
        List<EnsName> notNamed = roster.answerers(roster.roles().keySet()).stream()
                .filter(agent -> !named.contains(agent) && !message.author().is(agent))
                .toList();
        if (!notNamed.isEmpty()) {
            List<NearMisses.Miss> misses = new ArrayList<>(NearMisses.in(message.text(), roster.roles()));
            misses.addAll(NearMisses.shortNamesIn(message.text(), notNamed));
            Set<EnsName> unexplained = new HashSet<>(notNamed);
            for (NearMisses.Miss miss : misses) {
                if (unexplained.remove(miss.meant())) {
                    decision.reasons.add(
                            new Reason(Why.NOT_NAMED, message.seq(), List.of(miss.meant()), null, miss.typed()));
                }
            }
            decision.otherwise(Why.NOT_NAMED, message.seq(), notNamed);
        }
        for (EnsName agent : roster.answerers(named)) {
            if (!message.author().is(agent)) {
                wake(decision, agent, Why.NAMED, message.seq());
            }
        }
        callIn(decision, humans(decision, message.author(), named), message.seq());
    }

    static void wake(DecisionBuilder decision, EnsName agent, Why why, int seq) {
        State state = decision.state;
        Turn current = state.turnOf(agent).orElse(null);
        if (state.phase != Phase.OPEN) {
            decision.because(state.phase == Phase.CONCLUDING ? Why.CONCLUDING : Why.CLOSED, seq, agent);
        } else if (state.ranOut != null) {
            decision.because(Why.NO_BUDGET_LEFT, seq, agent);
        } else if (current != null && current.running()) {
            state.update(current.namedAgain(seq));
            decision.because(Why.STILL_WORKING, seq, agent);
        } else if (current != null) {
            decision.because(Why.ALREADY_DUE, seq, agent);
        } else if (!decision.hasTurnsLeft()) {
            decision.because(Why.NO_TURNS_LEFT, seq, agent);
        } else {
            state.turnsCounted++;
            state.quiet = false;
            decision.wake(agent, Purpose.ANSWER, why, seq);
        }
    }

    private static void callIn(DecisionBuilder decision, List<EnsName> humans, int seq) {
        humans.forEach(human -> decision.because(Why.CALLED_IN, seq, human));
        if (!humans.isEmpty() && decision.state.phase == Phase.OPEN) {
            decision.state.quiet = false;
            Waits.callIn(decision, humans, seq);
        }
    }

    /** Tells the facilitator that it called someone who is not here, so that it does not wait in vain. */
    static void noteUnknownNames(DecisionBuilder decision, String text) {
        List<EnsName> others = decision.roster.roles().keySet().stream()
                .filter(agent -> !agent.equals(decision.state.facilitator))
                .toList();
        Set<EnsName> unknown = EnsName.allIn(text);
        for (EnsName agent : decision.roster.namedIn(text)) {
            // Part of an unusual name, such as one that starts with an underscore, can read as a name of its own.
            unknown.removeAll(EnsName.allIn(agent.value()));
        }
        unknown.stream()
                .filter(name -> !decision.roster.roles().containsKey(name))
                .limit(MOST_UNKNOWN_NAMES)
                .forEach(name -> decision.noteOnce(
                        name + " UNKNOWN",
                        Nearest.to(name.value(), others)
                                .map(nearest -> Wording.of("note.unknown-name", name, nearest))
                                .orElseGet(() -> Wording.of("note.unknown-name-alone", name))));
    }

    static List<EnsName> humans(DecisionBuilder decision, Author author, List<EnsName> named) {
        return named.stream()
                .filter(name -> decision.roster.isHuman(name) && !name.equals(author.agent()))
                .toList();
    }
}
