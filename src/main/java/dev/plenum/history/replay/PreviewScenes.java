package dev.plenum.history.replay;

import dev.plenum.core.Message;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.turn.PromptInputs;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.PromptInput;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import dev.plenum.template.fields.Scene;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Real conversations as an agent would meet them in a turn taken now, for trying its templates on. */
@Singleton
@Transactional
public class PreviewScenes {
    private static final String OWN_TURNS = " from turn where agent = ? and " + ConversationRows.OWNERS_TURN;

    /** @param seen the messages that the agent may see, of which at least one is not a note */
    public record RealScene(Channel channel, Scene scene, List<Message> seen) {
        public Message first() {
            return seen.stream()
                    .filter(message -> !message.isNote())
                    .findFirst()
                    .orElseThrow();
        }
    }

    private final ConversationRows conversations;
    private final MessageRows messages;
    private final Sql sql;
    private final TeamDirectory directory;
    private final Clock clock;

    PreviewScenes(ConversationRows conversations, MessageRows messages, Sql sql, TeamDirectory directory, Clock clock) {
        this.conversations = conversations;
        this.messages = messages;
        this.sql = sql;
        this.directory = directory;
        this.clock = clock;
    }

    /** Empty unless the agent took a turn in the conversation, is still in its channel, and may see a message. */
    public Optional<RealScene> of(Agent agent, UUID conversation) {
        ConversationRow row = conversations.get(conversation);
        Channel channel = directory.current().channel(row.channel()).orElse(null);
        if (channel == null
                || channel.agent(agent.name()).isEmpty()
                || !sql.finds("select" + OWN_TURNS + " and conversation_id = ?", agent.name(), conversation)) {
            return Optional.empty();
        }
        PromptInput input = PromptInputs.of(
                conversation, row.state(), channel, clock.instant(), agent, null, messages.all(conversation));
        return input.hasMessages()
                ? Optional.of(new RealScene(channel, input.scene(), input.addressed()))
                : Optional.empty();
    }

    /** From the latest conversations in which the agent took a turn, newest first. */
    public List<RealScene> recent(Agent agent, int most) {
        return sql
                .list(
                        "select distinct conversation_id" + OWN_TURNS + " order by conversation_id desc limit ?",
                        UUID.class,
                        agent.name(),
                        most)
                .stream()
                .flatMap(id -> of(agent, id).stream())
                .toList();
    }

    /** The channel whose team a sample uses. */
    public Optional<Channel> firstChannelOf(Agent agent) {
        return directory.current().channels().values().stream()
                .filter(channel -> channel.agent(agent.name()).isPresent())
                .findFirst();
    }
}
