package dev.plenum.prompt;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plenum.conversation.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Names a prompt. Its default is the file of that name in {@code templates/}. */
public enum TemplateKey {
    FACILITATOR_SYSTEM(Role.FACILITATOR),
    FACILITATOR_DEFAULT(Role.FACILITATOR),
    FACILITATOR_CONCLUDE(Role.FACILITATOR),
    EXPERT_SYSTEM(Role.EXPERT),
    EXPERT_CONTEXT_NOT_FOUND(Role.EXPERT),
    EXPERT_CONTEXT_FOUND(Role.EXPERT),
    CLONE_SYSTEM(Role.CLONE),
    CLONE_DEFAULT(Role.CLONE);

    private final Role role;

    TemplateKey(Role role) {
        this.role = role;
    }

    public static Optional<TemplateKey> parse(String text) {
        return Arrays.stream(values())
                .filter(key -> key.toString().equalsIgnoreCase(text.strip()))
                .findFirst();
    }

    public static List<TemplateKey> of(Role role) {
        return Arrays.stream(values()).filter(key -> key.role == role).toList();
    }

    public Role role() {
        return role;
    }

    /** When it is used, for whoever edits it. */
    public String purpose() {
        return switch (this) {
            case FACILITATOR_SYSTEM, EXPERT_SYSTEM, CLONE_SYSTEM ->
                "The system prompt. It opens every turn, before the messages.";
            case FACILITATOR_DEFAULT, CLONE_DEFAULT -> "The turn prompt. It follows the messages.";
            case FACILITATOR_CONCLUDE -> "The last turn prompt, which asks for the conclusion.";
            case EXPERT_CONTEXT_NOT_FOUND -> "The turn prompt until the conversation is linked to a memory session.";
            case EXPERT_CONTEXT_FOUND -> "The turn prompt once the conversation is linked to a memory session.";
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
