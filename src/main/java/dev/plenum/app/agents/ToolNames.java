package dev.plenum.app.agents;

import dev.plenum.core.Nearest;
import dev.plenum.identity.Caller;
import dev.plenum.runtime.Runtimes;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Abilities;
import dev.plenum.team.Abilities.Grant;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.ToolSource;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The tools that a source really has. A server has to be asked, so call this outside any transaction. */
@ApplicationScoped
public class ToolNames {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** @param tools empty if the server gave none in time */
    public record Listing(String source, List<String> tools) {}

    private final TeamDirectory directory;
    private final Runtimes runtimes;

    ToolNames(TeamDirectory directory, Runtimes runtimes) {
        this.directory = directory;
        this.runtimes = runtimes;
    }

    public Listing of(Caller caller, String source) {
        caller.requireOperator("list a server's tools");
        return new Listing(source, namesIn(source, caller));
    }

    /** A warning for each tool that is given by a name that its source does not list. */
    List<String> warnings(Caller caller, Abilities abilities) {
        return abilities.grants().stream()
                .filter(grant -> !grant.name().equals(grant.source()))
                .flatMap(grant -> warning(grant, namesIn(grant.source(), caller)).stream())
                .distinct()
                .toList();
    }

    private static Optional<String> warning(Grant grant, List<String> names) {
        if (names.contains(Tool.usable(grant.name()))) {
            return Optional.empty();
        }
        return Optional.of(
                names.isEmpty()
                        ? grant.source()
                                + " gives no tools just now, so their names were not checked. Its page under Settings says why."
                        : "%s has no tool %s.".formatted(grant.source(), grant.name())
                                + Nearest.to(grant.name(), names)
                                        .map(nearest -> " Did you mean " + nearest + "?")
                                        .orElse(""));
    }

    private List<String> namesIn(String name, Caller caller) {
        ToolSource source = ToolSourceAccess.named(directory.current(), name);
        return source.function() != null
                ? List.of(name)
                : runtimes.toolbox().listing(source, caller.id(), PATIENCE).tools().stream()
                        .map(Tool::name)
                        .toList();
    }
}
