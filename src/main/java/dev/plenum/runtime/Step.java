package dev.plenum.runtime;

import dev.plenum.core.EnsName;
import dev.plenum.team.Abilities;
import dev.plenum.team.ToolSource;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a turn did on its way to the reply.
 *
 * @param key its place in the turn, the same on every attempt
 * @param agent who did it: the turn's agent, or a sub-agent
 */
public record Step(
        String key,
        Kind kind,
        EnsName agent,
        String name,
        String input,
        String output,
        Status status,
        Answer.@Nullable Usage usage) {

    public static final String PROMPT_KEY = "prompt";

    /** Stored by name, like the status. */
    public enum Kind {
        /** How the prompt was fitted to the model. */
        PROMPT,
        SUMMARY,
        /** The model asked for tools. */
        MODEL,
        TOOL,
        SUB_AGENT,
        /** Of an answer from documents. The input is its own part of the prompt. */
        STAGE,
        /** The memory session that was found or started for an expert. The output is its id. */
        SESSION,
        /** The requester, who is in doubt, is asked whether a call is theirs. It waits like a call to approve. */
        CONFIRMATION,
        /** One that a tool returned, for the turn's later attempts. The name is its media type. No trace shows it. */
        IMAGE,
        /** The turn used a person's own account. The name is the server's, and the input the person's id. */
        ACCOUNT,
        /**
         * The turn asked a person to connect their account. The name is the server's, and the input lists further scopes.
         * While it waits, the output is the id of the sign-in that was not enough, if there was one.
         */
        SIGN_IN,
        /** A message to an A2A agent, and the wait for its task. The output is its status while it works. */
        REMOTE_TASK
    }

    public enum Status {
        WAITING,
        APPROVED,
        DENIED,
        /** Its turn ended while it still waited. */
        LAPSED,
        STARTED,
        DONE,
        FAILED,
        UNKNOWN
    }

    public static Step started(String key, Kind kind, EnsName agent, String name, String input) {
        return new Step(key, kind, agent, name, input, "", Status.STARTED, null);
    }

    public boolean readsOtherConversations() {
        return kind == Kind.TOOL && name.startsWith(ToolSource.CHANNEL_HISTORY + Abilities.Grant.SEPARATOR);
    }

    public Step with(Status next, String result) {
        return new Step(key, kind, agent, name, input, result, next, usage);
    }

    public Step done(String result) {
        return with(Status.DONE, result);
    }

    public Step done(String result, Answer.@Nullable Usage used) {
        return new Step(key, kind, agent, name, input, result, Status.DONE, used);
    }
}
