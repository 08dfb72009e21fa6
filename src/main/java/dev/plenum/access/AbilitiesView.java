package dev.plenum.access;

import dev.plenum.conversation.EnsName;
import dev.plenum.team.Abilities;
import java.util.List;

/** @param delegatesTo agents' names, or the one word {@code mentioned} */
public record AbilitiesView(
        List<Abilities.Grant> tools,
        List<Abilities.Grant> optionalTools,
        List<String> approvers,
        List<String> delegatesTo,
        Abilities.Memory memory) {

    static AbilitiesView of(Abilities abilities) {
        return new AbilitiesView(
                abilities.tools(),
                abilities.optionalTools(),
                abilities.approvers(),
                abilities.delegatesToMentioned()
                        ? List.of("mentioned")
                        : abilities.delegates().stream().map(EnsName::value).toList(),
                abilities.memory());
    }
}
