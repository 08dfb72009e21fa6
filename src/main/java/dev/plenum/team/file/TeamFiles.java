package dev.plenum.team.file;

import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.AgentChange;
import dev.plenum.team.edit.AgentDiscovery;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.TeamChange;
import dev.plenum.team.edit.TeamEditor;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.function.Supplier;

/** Team files that come and go through the API. The caller checks that the user is an operator. */
@ApplicationScoped
public class TeamFiles {

    public record Applied(boolean changed, List<String> warnings) {}

    private final TeamEditor editor;
    private final TeamDirectory directory;
    private final EditContext checks;
    private final Digests digests;
    private final AgentDiscovery discovery;

    TeamFiles(
            TeamEditor editor, TeamDirectory directory, EditContext checks, Digests digests, AgentDiscovery discovery) {
        this.discovery = discovery;
        this.editor = editor;
        this.directory = directory;
        this.checks = checks;
        this.digests = digests;
    }

    /** Applies all of the file, or refuses it with every problem and its line. */
    public Applied apply(byte[] yaml, String caller) {
        return prepare(yaml, caller).get();
    }

    /** Reads the file and its on-chain agents, which needs no transaction, and gives the step that applies it. */
    public Supplier<Applied> prepare(byte[] yaml, String caller) {
        TeamFile file = TeamFile.uploaded(yaml, checks.limits());
        EditContext informed = checks.knowing(discovery.discover(file.change()));
        return () -> apply(file, caller, informed);
    }

    private Applied apply(TeamFile file, String caller, EditContext informed) {
        boolean changed = editor.edit(team -> {
            TeamChange change = file.change().withEachAgent(agent -> unlessRepeated(agent, caller, team, file));
            file.apply(change, team, caller, informed);
        });
        return new Applied(changed, file.warnings());
    }

    /** The team with {@code ${NAME}} in place of each secret, and only the templates of the caller's agents. */
    public String export(String caller) {
        return new TeamFileWriter(directory.snapshot().stored(), agent -> agent.belongsTo(caller, checks.owners()))
                .write();
    }

    /**
     * A file that gives an agent both templates and another owner must be safe to apply again, when its templates are
     * no longer the caller's to set. They are compared with what the caller handed over and never with what is stored,
     * so the answer tells nothing of the new owner's templates.
     */
    private AgentChange unlessRepeated(AgentChange agent, String caller, EditableTeam team, TeamFile file) {
        if (agent.templates().isEmpty() || agent.owner().value().orElse(caller).equals(caller)) {
            return agent;
        }
        String handover = "templates of agent " + agent.agent() + " from " + caller;
        String digest = digests.of(agent.owner(), agent.templates());
        if (agent.isOwnedBy(caller, team, checks.owners())) {
            team.mark(handover, digest);
        } else if (digest.equals(team.marks.get(handover))) {
            return file.skipTemplates(agent);
        }
        return agent;
    }
}
