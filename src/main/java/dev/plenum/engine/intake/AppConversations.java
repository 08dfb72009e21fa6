package dev.plenum.engine.intake;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Openers;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Event;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Schedule;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The way in for a channel's schedules and webhooks, which write as apps do and have no outside thread yet. It checks no
 * rights. It works in the caller's transaction, which can go on after a refusal, since that stores nothing.
 */
@Singleton
public class AppConversations {
    private final ConversationLocks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final ChannelQueues queues;
    private final TeamDirectory directory;
    private final Clock clock;

    /** @param joined whether the conversation was open already */
    public record Started(UUID conversation, boolean joined) {}

    AppConversations(
            ConversationLocks locks,
            Decisions decisions,
            ConversationRows conversations,
            ChannelQueues queues,
            TeamDirectory directory,
            Clock clock) {
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.queues = queues;
        this.directory = directory;
        this.clock = clock;
    }

    /** @param sameness an open conversation that this webhook started with the same is joined */
    public Started alert(ChannelId channel, String webhook, String text, String sameness) {
        Author app = app(channel, Openers.WEBHOOK, webhook);
        UUID alert = IncomingMessage.alertOf(channel, app, sameness, List.of());
        Optional<ConversationRow> open = conversations.lockOpenAlert(alert);
        if (open.isPresent()) {
            decisions.apply(locks.hold(open.get()), new Event.Heard(app, text, false));
            return new Started(open.get().id(), true);
        }
        return new Started(open(ConversationRow.ofAlert(channel, alert, clock.instant()), app, text), false);
    }

    /** Adds to a conversation without reopening it. False if it has been deleted. */
    public boolean addTo(UUID conversation, String webhook, String text) {
        Optional<ConversationRow> found = conversations.lockIfThere(conversation);
        found.ifPresent(row -> decisions.apply(
                locks.hold(row), new Event.Heard(app(row.channel(), Openers.WEBHOOK, webhook), text, false)));
        return found.isPresent();
    }

    /** Its thread is started only once there is something to post in it. */
    public UUID run(ChannelId channel, Schedule schedule) {
        ConversationRow row = new ConversationRow(channel, null, clock.instant());
        row.openingHeld(true);
        return open(row, app(channel, Openers.SCHEDULE, schedule.name()), schedule.text());
    }

    private Author app(ChannelId id, String kind, String name) {
        Channel channel = directory.current().requireChannel(id);
        return Author.app(
                kind + name, name, channel.agents().stream().map(Agent::name).toList());
    }

    private UUID open(ConversationRow row, Author app, String text) {
        LockedConversation conversation = locks.hold(row);
        Decision decision = conversation.decide(new Event.Heard(app, text, false, queues.isFull(conversation.channel)));
        if (!decision.state().isOpen()) {
            throw Refusal.conflict(Wording.of("notice.no-facilitator"));
        }
        conversations.add(row);
        decisions.store(conversation, decision, null);
        return row.id();
    }
}
