package dev.plenum.access;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Nearest;
import dev.plenum.conversation.Refusal;
import dev.plenum.settings.Revision;
import dev.plenum.team.Agent;
import dev.plenum.team.Directory;
import dev.plenum.team.Team;
import jakarta.enterprise.context.ApplicationScoped;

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

    private static Agent in(Team team, String name) {
        return EnsName.parse(name)
                .flatMap(team::agent)
                .orElseThrow(() -> Refusal.notFound("No agent is named " + name + "."
                        + Nearest.to(name, team.agents().keySet())
                                .map(nearest -> " The nearest name is " + nearest + ".")
                                .orElse("")));
    }
}
