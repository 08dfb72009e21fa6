package dev.plenum.engine;

import dev.plenum.conversation.Author;
import dev.plenum.conversation.Decision;
import dev.plenum.conversation.Effect;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Event;
import dev.plenum.conversation.Message;
import dev.plenum.conversation.State;
import dev.plenum.conversation.Wording;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the rules about an event, and stores all that they decide in the caller's transaction. */
@Singleton
class Decisions {
    private final EntityManager entities;
    private final TurnRows turns;
    private final Tasks tasks;
    private final Outbox outbox;
    private final Queues queues;
    private final FacilitatorRequests facilitatorRequests;

    Decisions(
            EntityManager entities,
            TurnRows turns,
            Tasks tasks,
            Outbox outbox,
            Queues queues,
            FacilitatorRequests facilitatorRequests) {
        this.entities = entities;
        this.turns = turns;
        this.tasks = tasks;
        this.outbox = outbox;
        this.queues = queues;
        this.facilitatorRequests = facilitatorRequests;
    }

    void apply(Locked conversation, Event event) {
        store(conversation, conversation.decide(event), null);
    }

    /** @param origin set if the event is a message that already stands in the outside thread */
    void store(Locked conversation, Decision decision, @Nullable Origin origin) {
        State before = conversation.state();
        int lastSeq = before.lastSeq();
        conversation.adopt(decision);
        for (Effect effect : decision.effects()) {
            if (effect instanceof Effect.Store store) {
                lastSeq = store.message().seq();
                storeMessage(conversation, store, origin);
            } else if (effect instanceof Effect.Announce announce) {
                announce(conversation, lastSeq, announce.text());
            } else if (effect instanceof Effect.AskForFacilitator ask) {
                if (facilitatorRequests.isFirst(conversation.channel.id())) {
                    announce(conversation, lastSeq, ask.text());
                }
            } else if (effect instanceof Effect.Wake wake) {
                turns.persist(new TurnRow(conversation.id(), wake, conversation.now));
                if (!decision.state().isQueued()) {
                    tasks.schedule(Lane.TURN, conversation.id(), wake.turn().number(), conversation.now);
                }
            } else if (effect instanceof Effect.Retry retry) {
                tasks.schedule(Lane.TURN, conversation.id(), retry.turn().number(), retry.at());
            } else if (effect instanceof Effect.Finish finish) {
                turns.get(conversation.id(), finish.turn()).finish(finish, conversation.now);
            }
        }
        if (!decision.reasons().isEmpty()) {
            entities.persist(new DecisionRow(conversation.row.nextPlace(), decision.reasons(), conversation.now));
        }
        setTimer(conversation, decision.checkAt());
        followChange(conversation, before);
    }

    private void followChange(Locked conversation, State before) {
        State after = conversation.state();
        if (after.isQueued() && !before.isQueued() && queues.isNewStorm(conversation)) {
            announce(conversation, after.lastSeq(), Wording.of("notice.queued", conversation.channel.openLimit()));
        }
        if (before.isOpen() && !after.isOpen()) {
            giveUpPlace(conversation);
        }
        if (before.isOpen() != after.isOpen() || !before.working().equals(after.working())) {
            outbox.show(conversation);
        }
    }

    void giveUpPlace(Locked conversation) {
        if (outbox.isShownOutside(conversation.row) && queues.anyWaitIn(conversation.channel.id())) {
            tasks.schedule(Lane.TIMER, null, Timers.ADMIT, conversation.now);
        }
    }

    private void storeMessage(Locked conversation, Effect.Store store, @Nullable Origin origin) {
        Message message = store.message();
        entities.persist(new MessageRow(conversation.id(), message, message.isNote() ? null : origin));
        if (message.isNote()) {
            return;
        }
        if (message.author().kind() == Author.Kind.PERSON) {
            outbox.putFirst(conversation);
        }
        if (origin == null) {
            outbox.addMessage(conversation, message.seq(), store.callsIn());
            return;
        }
        // A person's own post notifies nobody by an agent's name, so Plenum does it for them.
        for (EnsName human : store.callsIn()) {
            if (conversation
                    .channel
                    .agent(human)
                    .filter(agent -> agent.slackUser() != null)
                    .isPresent()) {
                outbox.addNotice(conversation, Wording.of("notice.called-in", human), List.of(human));
            }
        }
    }

    private void announce(Locked conversation, int afterSeq, String text) {
        entities.persist(new NoticeRow(conversation.row.nextPlace(), new Notice(afterSeq, text, conversation.now)));
        outbox.addNotice(conversation, text, List.of());
    }

    private void setTimer(Locked conversation, @Nullable Instant checkAt) {
        if (checkAt == null) {
            conversation.row.needsNoTimer();
        } else if (conversation.row.needsTimerAt(checkAt, conversation.now)) {
            tasks.schedule(Lane.TIMER, conversation.id(), 0, checkAt);
        }
    }
}
