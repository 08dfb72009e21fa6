package dev.plenum.engine;

import dev.plenum.conversation.Author;
import dev.plenum.conversation.ChannelId;

/**
 * A message from an outside thread, such as Slack's.
 *
 * @param thread the outside id of the thread's root; the same as {@code id} for a top-level message
 * @param id the message's outside id, unique in its channel. A second arrival changes nothing
 * @param text plain and not blank
 */
public record Incoming(ChannelId channel, String thread, String id, Author author, String text, boolean mentionsBot) {

    boolean isTopLevel() {
        return thread.equals(id);
    }
}
