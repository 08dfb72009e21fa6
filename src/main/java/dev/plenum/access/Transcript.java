package dev.plenum.access;

import dev.plenum.conversation.Message;
import dev.plenum.engine.Notice;
import dev.plenum.engine.Summary;
import java.util.List;

/**
 * A conversation as one caller may read it.
 *
 * @param whole false when it holds only the messages that the caller's agents may see, and so no notices
 */
public record Transcript(Summary summary, List<Message> messages, List<Notice> notices, boolean whole) {}
