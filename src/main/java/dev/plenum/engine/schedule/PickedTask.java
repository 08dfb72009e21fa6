package dev.plenum.engine.schedule;

import java.util.UUID;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/**
 * A task that this node has picked.
 *
 * @param id {@code SUBJECT/NUMBER/UNIQUE}. The last part keeps an old holder from mistaking a new task for its own
 * @param version of the task's row when it was picked. It changes if the task is given to someone else
 * @param carried the turn that the task has gone on to, if any
 */
public record PickedTask(
        Lane lane, String id, long version, @Nullable Integer carried) {
    private static final String EVERY_CONVERSATION = "all";
    /** A row starts at 1, and each pick and each return raises it. */
    static final int VERSION_AT_FIRST_PICK = 2;

    static String newId(@Nullable UUID conversation, int number) {
        return id(conversation, number, UUID.randomUUID());
    }

    static String id(@Nullable UUID conversation, int number, Object unique) {
        return (conversation == null ? EVERY_CONVERSATION : conversation) + "/" + number + "/" + unique;
    }

    /** A new one that counts as picked once. */
    static PickedTask picked(Lane lane, UUID conversation) {
        return new PickedTask(lane, newId(conversation, 0), VERSION_AT_FIRST_PICK, null);
    }

    boolean isForEveryConversation() {
        return id.startsWith(EVERY_CONVERSATION);
    }

    /** Whether another worker has had it, and may have done a part of it. */
    public boolean isSecondHand() {
        return version > VERSION_AT_FIRST_PICK;
    }

    /** The same job while it runs that turn. */
    public PickedTask at(int turn) {
        return turn == number() ? this : new PickedTask(lane, id, version, turn);
    }

    public UUID conversation() {
        return UUID.fromString(id.substring(0, id.indexOf('/')));
    }

    public int number() {
        return carried != null ? carried : Integer.parseInt(id.split("/")[1]);
    }

    /** Runs the work with the conversation's id on its log lines. */
    void logged(Runnable work) {
        if (!isForEveryConversation()) {
            MDC.put("conversation", conversation().toString());
        }
        try {
            work.run();
        } finally {
            MDC.remove("conversation");
        }
    }
}
