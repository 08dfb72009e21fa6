package dev.plenum.runtime;

import dev.plenum.prompt.ContextWindow;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What the turn's agent remembers: its sessions, and its summary of this thread. */
public interface AgentMemory {

    static AgentMemory none() {
        return new NoMemory();
    }

    /** @param upTo the last message that it covers */
    record Summary(int upTo, String text) {}

    /** Of those that it may use here, the one about the same topic as the question. */
    Optional<UUID> sessionAbout(String question);

    /** The session's earlier threads, oldest first, each with the last of its messages that counts. */
    Map<UUID, Integer> threadsOf(UUID session);

    List<ContextWindow.Memory> messagesIn(Map<UUID, Integer> threads);

    Optional<Summary> summary();

    void keep(Summary summary);

    /** Whether that many messages are past the channel's limit, or someone has asked since that one could be summarised. */
    boolean wantsSummary(int messages, int oldestLeft);
}
