package dev.plenum.runtime;

import dev.plenum.core.Failure;
import dev.plenum.rules.conversation.Turn;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one attempt at a turn gave. */
public sealed interface Answer {

    /**
     * @param text as the agent wrote it; the rules remove reasoning and the session line, and refuse a blank reply
     * @param session a memory session that the runtime opened for an unbound expert
     * @param asks whether the text is a question that its task cannot go on without
     */
    record Replied(
            String text, @Nullable UUID session, @Nullable Usage usage, boolean asks) implements Answer {
        public Replied(String text, @Nullable UUID session, @Nullable Usage usage) {
            this(text, session, usage, false);
        }
    }

    record Failed(Failure failure) implements Answer {}

    /**
     * @param turn the other agent's turn that it waits for, or that it waits for an approval, or 0
     * @param pause set if it waits for work elsewhere, and is to look again after this long
     */
    record Waiting(int turn, @Nullable Duration pause) implements Answer {
        public static final Waiting FOR_APPROVAL = new Waiting(Turn.APPROVAL);

        public Waiting(int turn) {
            this(turn, null);
        }

        public static Waiting paused(Duration pause) {
            return new Waiting(0, pause);
        }
    }

    /**
     * @param cacheRead those of the input tokens that the provider had in its cache
     * @param cacheWritten those of the input tokens that it put there
     */
    record Usage(int inputTokens, int outputTokens, int cacheRead, int cacheWritten) {}
}
