package dev.plenum.engine.memory;

import dev.plenum.core.EnsName;
import dev.plenum.core.Storable;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.RowKey;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.Journal;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.settings.Setting;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Gives a turn what its agent remembers, within the channels that it may draw on. */
@Singleton
public class AgentMemories {
    private final MemorySessions memories;
    private final Sql sql;

    AgentMemories(MemorySessions memories, Sql sql) {
        this.memories = memories;
        this.sql = sql;
    }

    /** A summary may hold what was edited or deleted, so it is made again. */
    public void forgetSummaries(RowKey message) {
        sql.queue(
                "delete from summary where conversation_id = ? and up_to >= ?",
                message.conversationId(),
                message.number());
    }

    public AgentMemory of(LockedConversation conversation, Agent agent, PromptRefs promptRefs) {
        return new Own(conversation.id(), agent, conversation.channel, promptRefs, conversation.row.summaryWantedAt());
    }

    private final class Own implements AgentMemory {
        private final UUID conversation;
        private final EnsName agent;
        private final MemorySessions.Reach within;
        private final String field;
        private final int summariseAfter;
        private final PromptRefs promptRefs;
        private final int wantedAt;

        Own(UUID conversation, Agent agent, Channel channel, PromptRefs promptRefs, int wantedAt) {
            this.conversation = conversation;
            this.agent = agent.name();
            this.within = new MemorySessions.Reach(
                    agent.abilities().memory() == Abilities.Memory.SHARED ? null : channel.id(), channel.person());
            this.field = agent.attributes().getOrDefault("expertise", "") + "\n" + channel.description();
            this.summariseAfter = channel.settings().count(Setting.SUMMARISE_AFTER);
            this.promptRefs = promptRefs;
            this.wantedAt = wantedAt;
        }

        @Override
        public Optional<UUID> sessionAbout(String question) {
            return Topic.of(question).sessionAmong(stopping(() -> memories.asked(agent, within, question)), field);
        }

        @Override
        public Map<UUID, Integer> threadsOf(UUID session) {
            Map<UUID, Integer> threads = stopping(() -> memories.threadsOf(agent, within, session));
            threads.remove(conversation);
            return threads;
        }

        @Override
        public List<ContextWindow.Memory> messagesIn(Map<UUID, Integer> threads) {
            return threads.isEmpty() ? List.of() : stopping(() -> memories.messagesIn(agent, threads));
        }

        @Override
        public Optional<Summary> summary() {
            return stopping(() -> sql.first(
                    "select up_to, text from summary where conversation_id = ? and agent = ?",
                    Summary.class,
                    conversation,
                    agent));
        }

        @Override
        public void keep(Summary summary) {
            // Not if a message has been edited or deleted since the turn read it.
            stopping(() -> sql.change(
                    """
                    insert into summary select id, ?, ?, ? from conversation where id = ? and revision = ? for share
                    on conflict (conversation_id, agent) do update set up_to = excluded.up_to, text = excluded.text""",
                    agent.value(),
                    summary.upTo(),
                    Storable.text(summary.text()),
                    conversation,
                    promptRefs.revision()));
        }

        @Override
        public boolean wantsSummary(int messages, int oldestLeft) {
            return messages > summariseAfter || oldestLeft <= wantedAt - ContextWindow.NEWEST_KEPT;
        }
    }

    public static <T> T stopping(Supplier<T> work) {
        try {
            return work.get();
        } catch (Journal.Stopped e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Journal.Stopped(e);
        }
    }
}
