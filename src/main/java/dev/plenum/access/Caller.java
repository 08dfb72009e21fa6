package dev.plenum.access;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Refusal;
import dev.plenum.team.Agent;

/** Who is asking, however they signed in. */
public sealed interface Caller {

    String name();

    record Operator(String name) implements Caller {}

    record Member(String name) implements Caller {}

    /** A person in Slack whose account is tied to no user. No user's name has a colon, so they own nothing. */
    record SlackPerson(String account) implements Caller {
        static final String PREFIX = "slack:";

        @Override
        public String name() {
            return PREFIX + account;
        }

        @Override
        public String id() {
            return name();
        }
    }

    /** An agent that acts by its own token. */
    record AgentItself(EnsName agent) implements Caller {
        @Override
        public String name() {
            return agent.value();
        }
    }

    /** How transcripts and the audit log refer to this account. */
    default String id() {
        return (isPerson() ? "user:" : "agent:") + name();
    }

    default boolean isPerson() {
        return !(this instanceof AgentItself);
    }

    default boolean hasUser() {
        return this instanceof Operator || this instanceof Member;
    }

    default boolean isOperator() {
        return this instanceof Operator;
    }

    default boolean owns(Agent agent) {
        return isPerson() && agent.owner().equals(name());
    }

    /** Whether this is the agent's owner or the agent itself. Being an operator does not count. */
    default boolean actsFor(Agent agent) {
        return owns(agent) || equals(new AgentItself(agent.name()));
    }

    /** @param action completes "Only operators can …" */
    default void requireOperator(String action) {
        if (!isOperator()) {
            throw Refusal.forbidden("Only operators can " + action + ". Ask an operator.");
        }
    }
}
