package dev.plenum.rules.conversation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Message.Audience;
import dev.plenum.core.Outcome;
import dev.plenum.core.Reply;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.State.Phase;
import java.util.List;

/** What a message from a person or another app does. */
final class MessageRules {
    private MessageRules() {}

    static void hear(DecisionBuilder decision, Event.Heard heard) {
        State state = decision.state;
        boolean isReply = state.lastSeq > 0;
        boolean fromPerson = heard.author().kind() == Author.Kind.PERSON;
        List<EnsName> named = decision.roster.namedIn(heard.text());
        Message message = decision.store(
                heard.author(), heard.text(), Audience.THREAD, Mentions.humans(decision, heard.author(), named));

        if (fromPerson) {
            state.personSeq = message.seq();
        }
        if (fromPerson && isReply && Reply.isOnlyEnd(heard.text())) {
            Lifecycle.concludeAtOnce(decision, message.seq());
            return;
        }

        boolean mayOpen = (fromPerson || !isReply) && isAdmitted(decision, heard);
        if (!state.isOpen()) {
            openIfAllowed(decision, message, mayOpen);
            if (state.isOpen() && heard.channelIsFull()) {
                state.queued = true;
                decision.because(Why.QUEUED, message.seq());
            }
        }
        if (state.isOpen() && isReply && mayOpen) {
            state.unanswered.add(new Unanswered(message.seq(), false, decision.roster.answerers(named)));
        }
        Mentions.wakeNamed(decision, message);
    }

    private static boolean isAdmitted(DecisionBuilder decision, Event.Heard heard) {
        boolean stopped = decision.state.outcome == Outcome.CANCELLED && decision.state.endedFor != Why.OVERTAKEN;
        return stopped
                ? decision.roster.addresses(heard.text(), heard.mentionsBot())
                : decision.roster.admits(heard.author(), heard.text(), heard.mentionsBot());
    }

    private static void openIfAllowed(DecisionBuilder decision, Message message, boolean mayOpen) {
        if (!mayOpen) {
            decision.because(Why.NOT_AN_OPENER, message.seq());
        } else if (decision.roster.facilitator().isPresent()) {
            Lifecycle.open(decision, message.seq(), decision.state.phase == Phase.UNOPENED ? Why.OPENED : Why.REOPENED);
        } else {
            decision.because(Why.NO_FACILITATOR, message.seq());
            if (!decision.roster.roles().isEmpty()) {
                decision.effects.add(new Effect.AskForFacilitator(Wording.of("notice.no-facilitator")));
            }
        }
    }
}
