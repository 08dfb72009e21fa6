package dev.plenum.app;

import dev.plenum.core.EnsName;
import dev.plenum.core.Nearest;
import dev.plenum.core.Refusal;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.settings.Revision;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Finds the agent that a request names. */
@ApplicationScoped
public class AgentLookup {

    private final TeamDirectory directory;
    private final Revision revision;

    AgentLookup(TeamDirectory directory, Revision revision) {
        this.directory = directory;
        this.revision = revision;
    }

    public Agent agent(String name) {
        return in(directory.current(), name);
    }

    public Agent agentToChange(String name) {
        return in(teamToChange(), name);
    }

    /** Holds off other changes until this transaction ends, so no transfer slips between a check and its use. */
    public Team teamToChange() {
        revision.lock();
        return directory.current();
    }

    /** Rises with each change that changes something. Locks as {@link #teamToChange} does. */
    public long revision() {
        revision.lock();
        return revision.current();
    }

    public static List<EnsName> namesIn(Team team, Predicate<Agent> wanted) {
        return team.agents().values().stream().filter(wanted).map(Agent::name).toList();
    }

    private static Agent in(Team team, String name) {
        return in(team, name, team.agents().keySet());
    }

    /** @param likely those among which a suggestion is looked for */
    public static Agent in(Team team, String name, Collection<EnsName> likely) {
        return EnsName.parse(name)
                .flatMap(team::agent)
                .orElseThrow(() -> Refusal.notFound("No agent is named " + name + "."
                        + Nearest.agent(name, likely)
                                .map(nearest -> " The nearest name is " + nearest + ".")
                                .orElse("")));
    }
}
