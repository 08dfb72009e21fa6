package dev.plenum.runtime.tools;

import dev.plenum.runtime.Call;
import dev.plenum.team.Abilities.Grant;
import dev.plenum.team.Agent;
import dev.plenum.team.RequesterLists;
import dev.plenum.team.Team;
import dev.plenum.team.ToolSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Puts on the tools of one source what the team asks of them: an approval, and who may set them off. */
final class Guards {

    private static final Logger LOG = Logger.getLogger(Guards.class);

    private final Call call;
    private final ToolSource source;
    private final List<Grant> grants;

    /** A guard on a misspelt or renamed tool must not leave the real one unguarded, so these apply to all. */
    private final List<Grant> strays;

    Guards(Call call, ToolSource source, List<Tool> listed) {
        this.call = call;
        this.source = source;
        this.grants = call.agent().abilities().grants();
        this.strays = grants.stream()
                .filter(grant -> grant.source().equals(source.name()) && !listed.isEmpty())
                .filter(grant -> grant.approval() || !grant.requesters().isEmpty())
                .filter(grant -> listed.stream().noneMatch(tool -> Toolbox.covers(grant, tool)))
                .toList();
        strays.forEach(grant -> LOG.warnf(
                "%s %s %s, which %s does not list. Until the name is mended, that applies to every tool of %4$s.",
                call.agent().name(),
                grant.approval() ? "requires approval for" : "lists requesters for",
                grant.name(),
                source.name()));
    }

    Tool on(Tool tool) {
        List<Grant> own =
                grants.stream().filter(grant -> Toolbox.covers(grant, tool)).toList();
        List<Grant> guards = Stream.concat(own.stream(), strays.stream()).toList();
        boolean approved = source.approval()
                || guards.stream().anyMatch(Grant::approval)
                || (tool.care() == Tool.Care.DESTRUCTIVE
                        && own.stream().allMatch(grant -> grant.destructive() == Grant.Destructive.WAITS));
        return new Tool(
                tool.name(),
                tool.description(),
                tool.parameters(),
                approved ? Tool.Care.APPROVED_FIRST : tool.care(),
                tool.action(),
                rights(guards));
    }

    /** Why the requester may use none of the source's tools, which need not be listed yet. */
    Optional<String> refusalOfAll() {
        List<Optional<String>> refusals = Toolbox.grantedTo(call).stream()
                .filter(entry -> entry.source().equals(source.name()))
                .map(entry -> rights(grants.stream()
                        .filter(grant -> grant.name().equals(source.name())
                                || grant.name().equals(entry.name()))
                        .toList()))
                .map(rights -> rights.refusal(
                        call.requester().orElse(null),
                        call.context().delegation().people()))
                .toList();
        return refusals.contains(Optional.<String>empty()) ? Optional.empty() : refusals.get(0);
    }

    private Rights rights(List<Grant> guards) {
        Team team = call.team();
        List<List<String>> lists = new ArrayList<>();
        guards.forEach(grant -> lists.add(grant.requesters()));
        lists.add(source.requesters());
        Stream.concat(
                        Stream.of(call.agent()),
                        call.context().callers().stream().flatMap(name -> team.agent(name).stream()))
                .map(Agent::abilities)
                .forEach(abilities -> lists.add(abilities.requesters()));
        if (source.auth().mode() == ToolSource.Auth.Mode.PER_USER) {
            lists.add(List.of(RequesterLists.ANY_PERSON));
        }
        return new Rights(lists);
    }
}
