package dev.plenum.engine.intake;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.engine.ConversationLocks;
import dev.plenum.engine.Decisions;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.rules.deliberation.Room;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A deliberation's minutes and its principal's notes. It checks no rights. */
@Singleton
public class Whispers {
    private final ConversationLocks locks;
    private final Decisions decisions;
    private final ConversationRows conversations;
    private final MessageRows messages;

    /** @param target null for a note to all */
    public record Note(int seq, @Nullable EnsName target, String text, Instant createdAt) {}

    Whispers(ConversationLocks locks, Decisions decisions, ConversationRows conversations, MessageRows messages) {
        this.locks = locks;
        this.decisions = decisions;
        this.conversations = conversations;
        this.messages = messages;
    }

    /** Empty for an ordinary conversation. Its private whispers are for the principal alone to know of. */
    public Optional<Minutes> minutesOf(UUID id) {
        return Minutes.of(conversations.get(id).state());
    }

    /** The private ones too. */
    public List<Note> in(UUID id) {
        return minutesOf(id).map(Minutes::whispers).orElse(List.of()).stream()
                .flatMap(whisper -> messages
                        .one(id, whisper.seq())
                        .map(message -> new Note(message.seq(), whisper.target(), message.text(), message.createdAt()))
                        .stream())
                .toList();
    }

    /** @param target an agent's full name, short name or posture; null for all */
    public Note whisper(UUID id, Author principal, String text, @Nullable String target) {
        return locks.call(id, conversation -> {
            decisions.apply(conversation, new Event.Check());
            Minutes running = Minutes.of(conversation.state())
                    .filter(minutes -> !minutes.isOver())
                    .orElseThrow(() -> Refusal.conflict("Only a deliberation that is still running takes whispers."));
            Room room = running.room();
            EnsName agent = target == null
                    ? null
                    : room.find(target)
                            .orElseThrow(() -> Refusal.invalid("\"%.80s\" is not in the room, which has %s."
                                    .formatted(
                                            target,
                                            room.seats().stream()
                                                    .map(seat -> seat.agent().value())
                                                    .collect(Collectors.joining(", ")))));
            if (agent != null && !running.speaksAgain(agent)) {
                throw Refusal.conflict(agent.shortName() + " has no round left in which to read it. Whisper to all.");
            }
            int seq = conversation.state().lastSeq() + 1;
            decisions.apply(conversation, new Event.Whispered(principal, text, agent));
            return new Note(seq, agent, text, conversation.now);
        });
    }
}
