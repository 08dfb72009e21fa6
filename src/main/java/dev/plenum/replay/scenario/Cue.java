package dev.plenum.replay.scenario;

import dev.plenum.conversation.Message;
import dev.plenum.conversation.Sessions;
import dev.plenum.conversation.State;
import dev.plenum.conversation.Turn;
import dev.plenum.deliberation.Minutes;
import dev.plenum.deliberation.Part;
import dev.plenum.engine.Rulebook;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Assembler.Assembled;
import dev.plenum.prompt.Assembler.Source;
import dev.plenum.prompt.DeliberationPrompt;
import dev.plenum.prompt.Profile;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an agent is given when its turn begins.
 *
 * @param transcript every message up to the turn
 * @param seen those that the agent may see
 */
record Cue(
        Agent agent, Scene scene, TemplateKey key, List<Message> transcript, List<Message> seen, Assembled assembled) {

    static Cue of(Turn turn, Simulation run, Assembler assembler) {
        State state = run.state();
        Channel channel = run.channel();
        Agent agent = Rulebook.agentOf(turn, state, channel, run.team());
        List<Message> transcript = run.account().messages();
        Minutes minutes = Minutes.of(state).orElse(null);
        Part part = minutes == null ? null : minutes.partOf(turn.number()).orElse(null);
        if (minutes != null && part != null) {
            // A remote agent keeps its memory by session, and the audit must start with none.
            UUID session = part.kind() == Part.Kind.AUDIT ? UUID.randomUUID() : run.id();
            Scene scene = new Scene(
                    run.id(),
                    channel.description(),
                    profiles(channel.room()),
                    agent.name(),
                    session,
                    1,
                    List.of(),
                    run.now());
            List<Message> seen = transcript.stream()
                    .filter(message -> minutes.shows(message, agent.name(), part))
                    .toList();
            return new Cue(
                    agent,
                    scene,
                    DeliberationPrompt.keyOf(part),
                    transcript,
                    seen,
                    new DeliberationPrompt(minutes, part, scene, seen).assemble(assembler, agent::template));
        }
        UUID session = Sessions.of(agent.name(), run.id(), state, channel.roster());
        Scene scene = new Scene(
                run.id(),
                channel.description(),
                profiles(channel.agents()),
                agent.name(),
                session,
                state.openingSeq(),
                state.working().stream()
                        .filter(other -> !other.equals(agent.name()))
                        .toList(),
                run.now());
        TemplateKey key = agent.turnKey(session != null);
        return new Cue(
                agent,
                scene,
                key,
                transcript,
                transcript.stream()
                        .filter(message -> message.isVisibleTo(agent.name(), agent.role()))
                        .toList(),
                assembler.turn(
                        scene,
                        transcript,
                        source(agent, TemplateKey.systemOf(agent.role())),
                        source(agent, key),
                        agent.hostingIn(channel)));
    }

    /** The conclusion that continues this turn. */
    Cue concluding(@Nullable String reply, Channel channel, Assembler assembler) {
        return new Cue(
                agent,
                scene,
                TemplateKey.FACILITATOR_CONCLUDE,
                transcript,
                seen,
                assembler.conclusion(
                        scene,
                        transcript,
                        source(agent, TemplateKey.systemOf(agent.role())),
                        source(agent, key),
                        agent.hostingIn(channel),
                        reply,
                        source(agent, TemplateKey.FACILITATOR_CONCLUDE)));
    }

    private static List<Profile> profiles(List<Agent> agents) {
        return agents.stream().map(Agent::profile).toList();
    }

    private static Source source(Agent agent, TemplateKey key) {
        return new Source(key, agent.template(key));
    }
}
