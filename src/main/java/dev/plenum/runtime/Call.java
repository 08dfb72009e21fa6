package dev.plenum.runtime;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.Cost;
import dev.plenum.core.Message;
import dev.plenum.core.Requester;
import dev.plenum.knowledge.Passage;
import dev.plenum.prompt.Prompt;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Scene;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What a runtime gets for one attempt at a turn.
 *
 * @param turnId the same on every attempt, so it serves as the idempotency key
 * @param key the turn prompt's template, which says what kind of turn this is
 * @param seen the messages behind the prompt, for runtimes that do not read prompts
 */
public record Call(
        UUID turnId,
        Agent agent,
        ChannelId channel,
        ChannelPlatform platform,
        Scene scene,
        TemplateKey key,
        Prompt prompt,
        List<Message> seen,
        Duration timeout,
        TurnContext context) {

    /** Empty if no person's message led to the turn. A sub-agent has its caller's. */
    public Optional<Requester> requester() {
        return Optional.ofNullable(scene.requester());
    }

    /** The latest message from someone else. */
    public Optional<Message> answering() {
        return seen.stream()
                .filter(message -> !message.isNote() && !message.author().is(agent.name()))
                .reduce((earlier, later) -> later);
    }

    /** The messages from which template fields are built: without the replies that it sees only because it is hosted. */
    public List<Message> addressed() {
        return seen.stream()
                .filter(message -> key.isOfDeliberations()
                        || !message.author().is(agent.name())
                        || message.isVisibleTo(agent.name(), agent.role()))
                .toList();
    }

    /** What others have asked it, oldest first, without its name. */
    public List<String> questions() {
        return questionsTo(agent, seen);
    }

    public static List<String> questionsTo(Agent agent, List<Message> seen) {
        return seen.stream()
                .filter(message -> !message.isNote() && !message.author().is(agent.name()))
                .map(message -> agent.name().removedFrom(message.text()))
                .toList();
    }

    public Journal journal() {
        return context.journal();
    }

    public Team team() {
        return context.delegation().team();
    }

    /** A step of this agent's that has just started. */
    public Step newStep(String stepKey, Step.Kind kind, String name, String input) {
        return Step.started(stepKey, kind, agent.name(), name, input);
    }

    public void charge(Cost cost) {
        journal().charge(agent.name(), cost);
    }

    public void noteSource(Passage passage) {
        journal().noteSource(agent.name(), passage);
    }

    public void noteGap() {
        journal().noteGap(agent.name());
    }

    public Call with(Prompt other) {
        return new Call(turnId, agent, channel, platform, scene, key, other, seen, timeout, context);
    }

    public Call within(Duration other) {
        return new Call(turnId, agent, channel, platform, scene, key, prompt, seen, other, context);
    }
}
