package dev.plenum.conversation;

import java.time.Instant;

/**
 * One entry of a transcript.
 *
 * @param seq its place in the conversation, from 1
 */
public record Message(int seq, Author author, String text, Instant createdAt, Audience audience) {

    public enum Audience {
        THREAD,
        /** A note from Plenum. It is not posted and is not part of the public transcript. */
        FACILITATOR
    }

    /** The one test of who sees what. */
    public boolean isVisibleTo(EnsName agent, Role role) {
        return role == Role.FACILITATOR || (audience == Audience.THREAD && agent.isIn(text));
    }

    public boolean isNote() {
        return audience == Audience.FACILITATOR;
    }
}
