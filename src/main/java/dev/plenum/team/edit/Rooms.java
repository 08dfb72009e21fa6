package dev.plenum.team.edit;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.EnsName;
import dev.plenum.core.Posture;
import dev.plenum.core.Role;
import dev.plenum.rules.deliberation.Room;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Model;
import dev.plenum.team.file.StartFile;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds who deliberates in a channel. */
final class Rooms {
    private static final List<Posture> USUAL =
            List.of(Posture.STRATEGIST, Posture.CRITIC, Posture.DEVILS_ADVOCATE, Posture.SYNTHESIZER);

    private Rooms() {}

    /** Its own agents with a posture, if they make a room. Else it borrows the usual four. */
    static List<Agent> of(List<Agent> members, Map<EnsName, Agent> team, Collection<Model> models) {
        List<Agent> own = members.stream()
                .filter(agent -> agent.role() != Role.HUMAN && agent.abilities().posture() != null)
                .toList();
        if (Room.isComplete(own.stream()
                .map(agent -> requireNonNull(agent.abilities().posture()))
                .toList())) {
            return own;
        }
        // A model that the channel already trusts with its threads, the facilitator's first.
        Model model = Stream.concat(
                        members.stream()
                                .sorted(Comparator.comparing(agent -> agent.role() != Role.FACILITATOR))
                                .map(Agent::model)
                                .filter(Objects::nonNull),
                        models.size() == 1 ? models.stream() : Stream.empty())
                .findFirst()
                .orElse(null);
        return USUAL.stream().map(posture -> borrowed(posture, team, model)).toList();
    }

    /** The team can have an agent of that name itself, to tune it. */
    private static Agent borrowed(Posture posture, Map<EnsName, Agent> team, @Nullable Model model) {
        EnsName name = new EnsName(posture.toString().replace('_', '-') + ".room.plenum.eth");
        return Optional.ofNullable(team.get(name))
                .filter(agent -> agent.abilities().posture() == posture && agent.role() != Role.HUMAN)
                .orElseGet(() -> Agent.bare(name, StartFile.ADMIN, model, Abilities.NONE.withPosture(posture)));
    }
}
