package dev.plenum.conversation;

/**
 * A turn that is due or running. One that waits to be retried counts as running.
 *
 * @param follows for a conclusion, the turn whose prompt it continues; else 0
 * @param seenUpTo the last message in its prompt, fixed when it starts
 * @param namedAgainIn the latest message that named the agent after the turn started, or 0
 */
public record Turn(
        int number,
        EnsName agent,
        Purpose purpose,
        int follows,
        boolean running,
        int seenUpTo,
        int failures,
        int namedAgainIn) {

    public enum Purpose {
        /** An expert or clone answers. */
        ANSWER,
        /** The facilitator steers. In a concluding conversation, this is the first of its last two turns. */
        STEER,
        CONCLUDE
    }

    boolean isFacilitators() {
        return purpose != Purpose.ANSWER;
    }

    Turn started(int lastSeq) {
        int seen = purpose == Purpose.CONCLUDE ? seenUpTo : lastSeq;
        return new Turn(number, agent, purpose, follows, true, seen, failures, namedAgainIn);
    }

    Turn failedOnce() {
        return new Turn(number, agent, purpose, follows, running, seenUpTo, failures + 1, namedAgainIn);
    }

    Turn namedAgain(int seq) {
        return new Turn(number, agent, purpose, follows, running, seenUpTo, failures, seq);
    }
}
