package dev.plenum.team;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plenum.core.EnsName;
import dev.plenum.core.Posture;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent can do beyond answering. It is stored as JSON.
 *
 * @param optionalTools offered only when the message that is being answered names them
 * @param approvers the users who, beside its owner, may approve its calls
 * @param requesters who may set off its tools and those of its sub-agents; empty for everyone
 * @param delegatesToMentioned whether its sub-agents are the channel's agents that the message names
 */
public record Abilities(
        List<Grant> tools,
        List<Grant> optionalTools,
        List<String> approvers,
        List<EnsName> delegates,
        boolean delegatesToMentioned,
        Memory memory,
        Answering answering,
        @Nullable Posture posture,
        List<String> requesters) {

    public Abilities {
        // One that was stored without it gives null.
        answering = Objects.requireNonNullElse(answering, Answering.DEFAULT);
        requesters = Objects.requireNonNullElse(requesters, List.of());
    }

    public static final Abilities NONE = new Abilities(
            List.of(), List.of(), List.of(), List.of(), false, Memory.CHANNEL, Answering.DEFAULT, null, List.of());

    /** @param name of a source, for all of its tools, or {@code server--tool} */
    public record Grant(String name, boolean approval, Destructive destructive, List<String> requesters) {
        public static final String SEPARATOR = "--";

        /** What becomes of a call to a tool that its server marks as destructive. It is stored by name. */
        public enum Destructive {
            WAITS,
            /** The entry says {@code approval: none}. */
            RUNS,
            /** The entry was stored by a version that did not read the mark, and the call runs. */
            UNCHECKED;

            @JsonValue
            @Override
            public String toString() {
                return name().toLowerCase(Locale.ROOT);
            }
        }

        public Grant {
            destructive = Objects.requireNonNullElse(destructive, Destructive.UNCHECKED);
            requesters = Objects.requireNonNullElse(requesters, List.of());
        }

        public Grant(String name, boolean approval) {
            this(name, approval, Destructive.WAITS, List.of());
        }

        /** As a team file says it: {@code required}, {@code none}, or null for neither. */
        public @Nullable String approvalWord() {
            return approval ? "required" : destructive == Destructive.RUNS ? "none" : null;
        }

        public String source() {
            return name.split(SEPARATOR, 2)[0];
        }

        public boolean covers(String tool) {
            return tool.equals(name) || tool.startsWith(name + SEPARATOR);
        }
    }

    /** Its tools, and then its optional ones. */
    public List<Grant> grants() {
        return Stream.concat(tools.stream(), optionalTools.stream()).toList();
    }

    /** Where its sessions can be used. */
    public enum Memory {
        CHANNEL,
        SHARED,
        NONE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean uses(String toolSource) {
        return grants().stream().anyMatch(grant -> grant.source().equals(toolSource));
    }

    public boolean hasSubAgents() {
        return delegatesToMentioned || !delegates.isEmpty();
    }

    public Abilities without(EnsName delegate) {
        return new Abilities(
                tools,
                optionalTools,
                approvers,
                delegates.stream().filter(other -> !other.equals(delegate)).toList(),
                delegatesToMentioned,
                memory,
                answering,
                posture,
                requesters);
    }

    public Abilities withPosture(@Nullable Posture other) {
        return new Abilities(
                tools, optionalTools, approvers, delegates, delegatesToMentioned, memory, answering, other, requesters);
    }

    /** Sub-agents and memory would let in what others have said. */
    Abilities deliberating(boolean withTools) {
        return new Abilities(
                withTools ? tools : List.of(),
                List.of(),
                approvers,
                List.of(),
                false,
                Memory.NONE,
                answering,
                posture,
                requesters);
    }
}
