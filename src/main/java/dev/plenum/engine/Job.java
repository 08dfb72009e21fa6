package dev.plenum.engine;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A task that this node has picked.
 *
 * @param id {@code SUBJECT/NUMBER/RANDOM}. The random part keeps an old holder from mistaking a new task for its own
 * @param version of the task's row when it was picked. It changes if the task is given to someone else
 */
record Job(Lane lane, String id, long version) {
    private static final String EVERY_CONVERSATION = "all";

    static String newId(@Nullable UUID conversation, int number) {
        return (conversation == null ? EVERY_CONVERSATION : conversation) + "/" + number + "/" + UUID.randomUUID();
    }

    boolean isForEveryConversation() {
        return id.startsWith(EVERY_CONVERSATION);
    }

    UUID conversation() {
        return UUID.fromString(id.split("/")[0]);
    }

    int number() {
        return Integer.parseInt(id.split("/")[1]);
    }
}
