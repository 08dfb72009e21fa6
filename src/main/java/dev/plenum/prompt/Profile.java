package dev.plenum.prompt;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Role;
import java.util.Map;

/**
 * What templates may know about an agent.
 *
 * @param addresses by type; {@code evm} is its wallet
 */
public record Profile(
        EnsName name, Role role, String owner, Map<String, String> addresses, Map<String, String> attributes) {}
