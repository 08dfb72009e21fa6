package dev.plenum.rules.deliberation;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.rules.conversation.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that the rules remember of a deliberation. Stored as JSON: add a field with a default, and never rename one. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY, isGetterVisibility = JsonAutoDetect.Visibility.NONE)
public final class Minutes {

    public enum Verdict {
        CLEAN,
        REVISED,
        UNCONVERGED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param target null for a note to all */
    public record Whisper(int seq, @Nullable EnsName target) {}

    public record Challenge(int seq, int round, EnsName from, EnsName to) {}

    String principal = "";
    Room room = new Room(List.of(), 0);
    int round;
    /** How many seats of an open round have been called. */
    int called;

    boolean concluding;
    boolean over;
    Map<Integer, Part> parts = new TreeMap<>();
    List<Whisper> whispers = new ArrayList<>();
    List<Challenge> challenges = new ArrayList<>();
    List<EnsName> spoke = new ArrayList<>();
    List<EnsName> failed = new ArrayList<>();
    List<Conclusion> drafts = new ArrayList<>();
    List<String> objections = new ArrayList<>();

    @Nullable
    Verdict verdict;

    boolean reviewDue;

    /** Empty for a thread that never was a deliberation. */
    public static Optional<Minutes> of(State state) {
        return Optional.ofNullable(state.notes()).map(notes -> Json.read(notes, Minutes.class));
    }

    String write() {
        return Json.write(this);
    }

    Conclusion lastDraft() {
        return drafts.get(drafts.size() - 1);
    }

    /** The author id of whoever asked. */
    public String principal() {
        return principal;
    }

    public Room room() {
        return room;
    }

    public int round() {
        return round;
    }

    public boolean isOver() {
        return over;
    }

    public Optional<Part> partOf(int turn) {
        return Optional.ofNullable(parts.get(turn));
    }

    public List<Whisper> whispers() {
        return List.copyOf(whispers);
    }

    public List<Challenge> challenges() {
        return List.copyOf(challenges);
    }

    public List<EnsName> failed() {
        return List.copyOf(failed);
    }

    /** The first, and its revision if there is one. */
    public List<Conclusion> drafts() {
        return List.copyOf(drafts);
    }

    /** One for each audit that did not pass. */
    public List<String> objections() {
        return List.copyOf(objections);
    }

    /** Null until there is a final conclusion, which is the last draft. */
    public @Nullable Verdict verdict() {
        return verdict;
    }

    /** Whether it has a round still to begin, in which it would read a note. */
    public boolean speaksAgain(EnsName agent) {
        return !concluding
                && !failed.contains(agent)
                && (round < room.rounds()
                        || room.seats().stream()
                                .skip(called)
                                .anyMatch(seat -> seat.agent().equals(agent)));
    }

    /** The one test of who sees what. The question is always the first message. */
    public boolean shows(Message message, EnsName agent, Part part) {
        Optional<Whisper> whisper = whisperIn(message);
        if (message.seq() == 1 || part.kind() == Part.Kind.AUDIT) {
            return message.seq() == 1;
        }
        if (whisper.isPresent()) {
            return whisper.get().target() == null
                    || (part.kind() == Part.Kind.VIEW
                            && agent.equals(whisper.get().target()));
        }
        return message.author().kind() == Author.Kind.AGENT && !(part.kind() == Part.Kind.VIEW && part.round() == 1);
    }

    public Optional<Whisper> whisperIn(Message message) {
        return whispers.stream()
                .filter(whisper -> whisper.seq() == message.seq())
                .findFirst();
    }
}
