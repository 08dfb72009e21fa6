package dev.plenum.rules.conversation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Openers;
import dev.plenum.core.Role;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A channel as the rules know it: its agents, in order, and who may start a conversation.
 *
 * @param tokens of its on-chain agents, as {@code collection:id}
 * @param sessionScopes for each agent that must not share a clone's session with another channel, what sets this one apart
 */
public record Roster(
        Map<EnsName, Role> roles, Openers openers, Map<EnsName, String> tokens, Map<EnsName, String> sessionScopes) {
    public Roster(Map<EnsName, Role> roles, Openers openers) {
        this(roles, openers, Map.of(), Map.of());
    }

    public Roster {
        roles = Collections.unmodifiableMap(new LinkedHashMap<>(roles));
    }

    public Optional<EnsName> facilitator() {
        return roles.keySet().stream()
                .filter(name -> roles.get(name) == Role.FACILITATOR)
                .findFirst();
    }

    boolean wakesByName(EnsName agent) {
        Role role = roles.get(agent);
        return role != null && role.wakesByName();
    }

    /** Those of the agents that wake when they are named. */
    List<EnsName> answerers(Collection<EnsName> agents) {
        return agents.stream().filter(this::wakesByName).toList();
    }

    boolean isHuman(EnsName agent) {
        return roles.get(agent) == Role.HUMAN;
    }

    public List<EnsName> namedIn(String text) {
        return roles.keySet().stream().filter(name -> name.isIn(text)).toList();
    }

    /** Whether this message may open or reopen a conversation here, given a facilitator. */
    public boolean admits(Author author, String text, boolean mentionsBot) {
        return openers.admit(author, addresses(text, mentionsBot));
    }

    public boolean addresses(String text, boolean mentionsBot) {
        return mentionsBot || !namedIn(text).isEmpty();
    }
}
