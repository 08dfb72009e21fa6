package dev.plenum.engine;

import dev.plenum.conversation.Message;
import dev.plenum.conversation.Refusal;
import dev.plenum.conversation.Spend;
import dev.plenum.conversation.State;
import dev.plenum.deliberation.Minutes;
import dev.plenum.deliberation.Part;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Assembler.Assembled;
import dev.plenum.prompt.Assembler.Source;
import dev.plenum.prompt.DeliberationPrompt;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.runtime.hosted.Models;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Model;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates what it would cost to conclude, by rendering the prompt that would ask for the conclusion now. */
@Singleton
class ConclusionCosts {
    /** Allowed for the reply, and again in the prompt for the message that comes before it. */
    private static final int REPLY_TOKENS = 500;

    private final MessageRows messages;
    private final Assembler assembler;

    ConclusionCosts(MessageRows messages, Assembler assembler) {
        this.messages = messages;
        this.assembler = assembler;
    }

    /** Zero when nobody is there to conclude. */
    Spend ofOneCall(Locked conversation) {
        Channel channel = conversation.channel;
        Minutes minutes =
                Minutes.of(conversation.state()).filter(kept -> !kept.isOver()).orElse(null);
        Agent agent = (minutes == null
                        ? channel.roster().facilitator().flatMap(channel::agent)
                        : channel.inRoom(minutes.room().synthesizer()))
                .orElse(null);
        if (agent == null) {
            return Spend.ZERO;
        }
        int input = promptTokens(conversation, agent, minutes) + REPLY_TOKENS;
        Model model = agent.model();
        return model == null
                ? new Spend(input + REPLY_TOKENS, BigDecimal.ZERO)
                : model.spend(Math.min(input, Models.budget(model)), REPLY_TOKENS);
    }

    private int promptTokens(Locked conversation, Agent agent, @Nullable Minutes minutes) {
        Channel channel = conversation.channel;
        State state = conversation.state();
        List<Message> transcript = messages.asOf(conversation.row, state.lastSeq(), conversation.row.revision());
        Scene scene = new Scene(
                conversation.id(),
                channel.description(),
                (minutes == null ? channel.agents() : channel.room())
                        .stream().map(Agent::profile).toList(),
                agent.name(),
                conversation.id(),
                state.openingSeq(),
                List.of(),
                conversation.now);
        try {
            Prompt prompt = (minutes == null
                            ? facilitators(agent, channel, scene, transcript)
                            : synthesizers(agent, minutes, scene, transcript))
                    .prompt();
            return Layers.tokens(prompt.system())
                    + prompt.messages().stream()
                            .map(Prompt.Entry::content)
                            .mapToInt(Layers::tokens)
                            .sum()
                    + Layers.tokens(prompt.turnPrompt());
        } catch (Refusal tooLarge) {
            // Such a prompt is never sent.
            return 0;
        }
    }

    private Assembled facilitators(Agent agent, Channel channel, Scene scene, List<Message> transcript) {
        return assembler.conclusion(
                scene,
                transcript,
                source(agent, TemplateKey.systemOf(agent.role())),
                source(agent, TemplateKey.FACILITATOR_DEFAULT),
                agent.hostingIn(channel),
                null,
                source(agent, TemplateKey.FACILITATOR_CONCLUDE));
    }

    private Assembled synthesizers(Agent agent, Minutes minutes, Scene scene, List<Message> transcript) {
        Part part = new Part(Part.Kind.CONCLUSION, 0, 0, false);
        List<Message> seen = transcript.stream()
                .filter(message -> minutes.shows(message, agent.name(), part))
                .toList();
        return new DeliberationPrompt(minutes, part, scene, seen).assemble(assembler, agent::template);
    }

    private static Source source(Agent agent, TemplateKey key) {
        return new Source(key, agent.template(key));
    }
}
