package dev.plenum.prompt;

import dev.plenum.conversation.Message;
import dev.plenum.conversation.Refusal;
import dev.plenum.conversation.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts together what a turn sends. The same inputs always give the same bytes, which is how traces rebuild prompts. */
public final class Assembler {
    // The turn prompt and the reply to it.
    static final int ADDED_BY_FIRST_TURN = 2;

    private final Renderer renderer;

    public record Source(TemplateKey key, String content) {}

    /** @param problems the templates that gave way to their defaults, and why */
    public record Assembled(Prompt prompt, Map<TemplateKey, String> problems) {}

    public Assembler(Renderer renderer) {
        this.renderer = renderer;
    }

    /** @param transcript every message up to the turn, notes included */
    public Assembled turn(Scene scene, List<Message> transcript, Source system, Source turn) {
        List<Message> visible = visible(scene, transcript, system.key().role());
        Map<String, Object> fields = Fields.of(scene, visible, 0);
        Map<TemplateKey, String> problems = new EnumMap<>(TemplateKey.class);
        Prompt prompt = new Prompt(
                render(system, fields, problems),
                visible.stream().map(message -> entry(scene, message)).toList(),
                render(turn, fields, problems));
        return new Assembled(prompt, Collections.unmodifiableMap(problems));
    }

    /** The turn that follows the facilitator's last: all that one sent, its reply if it gave one, a new turn prompt. */
    public Assembled conclusion(
            Scene scene,
            List<Message> transcript,
            Source system,
            Source turn,
            @Nullable String firstReply,
            Source conclude) {
        Assembled first = turn(scene, transcript, system, turn);
        List<Prompt.Entry> messages = new ArrayList<>(first.prompt().messages());
        messages.add(Prompt.Entry.user(first.prompt().turnPrompt()));
        if (firstReply != null) {
            messages.add(Prompt.Entry.assistant(firstReply));
        }
        Map<TemplateKey, String> problems = new EnumMap<>(TemplateKey.class);
        problems.putAll(first.problems());
        Map<String, Object> fields =
                Fields.of(scene, visible(scene, transcript, system.key().role()), ADDED_BY_FIRST_TURN);
        Prompt prompt = new Prompt(first.prompt().system(), List.copyOf(messages), render(conclude, fields, problems));
        return new Assembled(prompt, Collections.unmodifiableMap(problems));
    }

    private static List<Message> visible(Scene scene, List<Message> transcript, Role role) {
        return transcript.stream()
                .filter(message -> message.isVisibleTo(scene.agent(), role))
                .toList();
    }

    private static Prompt.Entry entry(Scene scene, Message message) {
        return message.author().is(scene.agent())
                ? Prompt.Entry.assistant(message.text())
                : Prompt.Entry.user(message.author().name() + ": " + message.text());
    }

    private String render(Source source, Map<String, Object> fields, Map<TemplateKey, String> problems) {
        try {
            String text = renderer.render(source.content(), fields);
            if (!text.isBlank()) {
                return text;
            }
            problems.put(source.key(), "The template rendered no text.");
        } catch (TemplateProblem problem) {
            problems.put(source.key(), Explanations.of(problem));
        }
        try {
            return renderer.render(DefaultTemplates.of(source.key()), fields);
        } catch (TemplateProblem problem) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, source.key() + " cannot be rendered. " + problem.reason());
        }
    }
}
