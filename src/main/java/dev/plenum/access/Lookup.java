package dev.plenum.access;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Nearest;
import dev.plenum.conversation.Refusal;
import dev.plenum.settings.Revision;
import dev.plenum.team.Agent;
import dev.plenum.team.Directory;
import dev.plenum.team.Team;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;

/** Finds the agent that a request names. */
@ApplicationScoped
class Lookup {

    private final Directory directory;
    private final Revision revision;

    Lookup(Directory directory, Revision revision) {
        this.directory = directory;
        this.revision = revision;
    }

    Agent agent(String name) {
        return in(directory.current(), name);
    }

    Agent agentToChange(String name) {
        return in(teamToChange(), name);
    }

    /** Holds off other changes until this transaction ends, so no transfer slips between a check and its use. */
    Team teamToChange() {
        revision.lock();
        return directory.current();
    }

    /** Rises with each change that changes something. Locks as {@link #teamToChange} does. */
    long revision() {
        revision.lock();
        return revision.current();
    }

    private static Agent in(Team team, String name) {
        return in(team, name, team.agents().keySet());
    }

    /** @param likely those among which a suggestion is looked for */
    static Agent in(Team team, String name, Collection<EnsName> likely) {
        return EnsName.parse(name)
                .flatMap(team::agent)
                .orElseThrow(() -> Refusal.notFound("No agent is named " + name + "."
                        + likely.stream()
                                .filter(agent -> agent.shortName().equalsIgnoreCase(name))
                                .findFirst()
                                .or(() -> Nearest.to(name, likely))
                                .map(nearest -> " The nearest name is " + nearest + ".")
                                .orElse("")));
    }
}
