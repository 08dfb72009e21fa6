package dev.plenum.prompt;

import dev.plenum.core.Author;
import dev.plenum.core.Message;
import dev.plenum.core.Role;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.rules.deliberation.Part;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Scene;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that one turn's prompt is made from. {@link Assembler#assemble} renders it.
 *
 * @param key the template that says what kind of turn it is
 * @param seen the messages that the agent may see
 * @param recalled the numbers of those among them that do not name it: a hosted agent's own replies
 * @param templates the text of each key
 * @param hosting null unless Plenum hosts the agent, and in a deliberation
 * @param firstReply in a conclusion, the facilitator's reply to the turn that it continues
 * @param minutes like the part, null outside a deliberation
 */
public record PromptInput(
        Scene scene,
        TemplateKey key,
        List<Message> seen,
        Set<Integer> recalled,
        Function<TemplateKey, String> templates,
        @Nullable Hosting hosting,
        @Nullable String firstReply,
        @Nullable Minutes minutes,
        @Nullable Part part) {

    /** @param transcript every message up to the turn, notes included */
    public static PromptInput turn(
            Scene scene,
            TemplateKey key,
            List<Message> transcript,
            Function<TemplateKey, String> templates,
            @Nullable Hosting hosting) {
        // A remote agent has its replies in its own memory.
        Set<Integer> recalled = transcript.stream()
                .filter(message ->
                        hosting != null && !message.isNote() && message.author().is(scene.agent()))
                .filter(message -> !message.isVisibleTo(scene.agent(), key.role()))
                .map(Message::seq)
                .collect(Collectors.toUnmodifiableSet());
        Predicate<Author> isFacilitator = author ->
                scene.agents().stream().anyMatch(agent -> agent.role() == Role.FACILITATOR && author.is(agent.name()));
        List<Message> withFiles =
                key.role() == Role.FACILITATOR ? transcript : Handover.to(scene.agent(), isFacilitator, transcript);
        List<Message> seen = withFiles.stream()
                .filter(message -> message.isVisibleTo(scene.agent(), key.role()) || recalled.contains(message.seq()))
                .toList();
        return new PromptInput(scene, key, seen, recalled, templates, hosting, null, null, null);
    }

    public static PromptInput part(
            Scene scene,
            Minutes minutes,
            Part part,
            List<Message> transcript,
            Function<TemplateKey, String> templates) {
        List<Message> seen = transcript.stream()
                .filter(message -> minutes.shows(message, scene.agent(), part))
                .toList();
        return new PromptInput(
                scene, DeliberationPrompt.keyOf(part), seen, Set.of(), templates, null, null, minutes, part);
    }

    /** The conclusion that continues this turn of the facilitator's. */
    public PromptInput concluding(@Nullable String reply) {
        return new PromptInput(
                scene, TemplateKey.FACILITATOR_CONCLUDE, seen, recalled, templates, hosting, reply, null, null);
    }

    /** The messages from which template fields are built. */
    public List<Message> addressed() {
        return seen.stream()
                .filter(message -> !recalled.contains(message.seq()))
                .toList();
    }

    public boolean hasMessages() {
        return addressed().stream().anyMatch(message -> !message.isNote());
    }

    PromptInput seeing(List<Message> others) {
        return new PromptInput(scene, key, others, recalled, templates, hosting, firstReply, minutes, part);
    }

    Assembler.Source source(TemplateKey of) {
        return new Assembler.Source(of, templates.apply(of));
    }
}
