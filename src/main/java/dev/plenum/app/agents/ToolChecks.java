package dev.plenum.app.agents;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.plenum.app.accounts.ConnectionAccess;
import dev.plenum.core.Refusal;
import dev.plenum.core.Requester;
import dev.plenum.history.trace.FailedCalls;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.AuditLog.Action;
import dev.plenum.identity.Caller;
import dev.plenum.runtime.Runtimes;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.Toolbox;
import dev.plenum.runtime.tools.mcp.McpFailure;
import dev.plenum.runtime.tools.mcp.McpServer;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.ToolSource;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How an MCP server or a function tool is doing. A server has to be asked, so call this outside any transaction. */
@ApplicationScoped
public class ToolChecks {

    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int LONGEST_RESULT = 2000;

    /**
     * @param state working, failing, starting or unconnected; null for a function, which cannot be asked without calling it
     * @param problem why it gives no tools, and what to do
     * @param connectedAt of its shared account, or of the caller's own if it takes each person's
     */
    public record ToolSourceReport(
            @JsonUnwrapped ToolSourceView source,
            @Nullable String state,
            @Nullable String problem,
            @Nullable Instant connectedAt,
            List<ListedTool> tools,
            List<FailedCalls.FailedCall> failures) {}

    public record ListedTool(String name, String description, boolean destructive) {}

    public record ToolTrial(boolean works, String detail) {}

    private final TeamDirectory directory;
    private final Runtimes runtimes;
    private final FailedCalls failures;
    private final ConnectionAccess connections;
    private final AuditLog audit;

    ToolChecks(
            TeamDirectory directory,
            Runtimes runtimes,
            FailedCalls failures,
            ConnectionAccess connections,
            AuditLog audit) {
        this.connections = connections;
        this.directory = directory;
        this.runtimes = runtimes;
        this.failures = failures;
        this.audit = audit;
    }

    public ToolSourceReport report(Caller caller, String name) {
        caller.requireOperator("read an MCP server or a function tool");
        Team team = directory.current();
        ToolSource source = ToolSourceAccess.named(team, name);
        ToolSourceView view = ToolSourceView.of(source, team);
        if (source.function() != null) {
            return new ToolSourceReport(
                    view,
                    null,
                    null,
                    null,
                    List.of(new ListedTool(name, source.function().description(), false)),
                    failures.of(name));
        }
        McpServer.Listing listing = runtimes.toolbox().listing(source, caller.id(), PATIENCE);
        McpFailure trouble = listing.trouble();
        Optional<Instant> connectedAt = connectedAt(caller, source);
        boolean unconnected = source.auth().mode() != ToolSource.Auth.Mode.NONE
                && connectedAt.isEmpty()
                && (trouble == null || trouble.challenge() != null);
        return new ToolSourceReport(
                view,
                unconnected ? "unconnected" : stateOf(trouble),
                trouble == null || unconnected ? null : trouble.cause() + "\n" + trouble.advice(),
                connectedAt.orElse(null),
                listing.tools().stream()
                        .map(tool ->
                                new ListedTool(tool.name(), tool.description(), tool.care() == Tool.Care.DESTRUCTIVE))
                        .toList(),
                failures.of(name));
    }

    /** A server is asked for its tools. A function is really called, on behalf of the caller. */
    public ToolTrial test(Caller caller, String name, @Nullable Map<String, Object> arguments) {
        caller.requireOperator("test an MCP server or a function tool");
        ToolSource source = ToolSourceAccess.named(directory.current(), name);
        if (source.function() == null) {
            Toolbox.Check check = runtimes.toolbox().check(source, caller.id());
            return new ToolTrial(check.works(), check.detail());
        }
        if (arguments == null) {
            throw Refusal.invalid(
                    "arguments is missing. A function is tested with a real call, so give them, or {} for none.");
        }
        QuarkusTransaction.requiringNew().run(() -> audit.add(caller, Action.TOOL_SOURCE_TESTED, name, ""));
        Tool.Result result = runtimes.toolbox()
                .tryFunction(source, arguments, new Requester(caller.id(), caller.name(), null, false));
        return new ToolTrial(
                !result.failed(),
                StringUtils.abbreviate(
                        result.failed() ? result.text() : ("It answered. " + result.text()).strip(), LONGEST_RESULT));
    }

    private Optional<Instant> connectedAt(Caller caller, ToolSource source) {
        return switch (source.auth().mode()) {
            case NONE -> Optional.empty();
            case OAUTH -> connections.sharedSince(caller, source.name());
            case PER_USER ->
                connections.own(caller).stream()
                        .filter(own -> own.server().equals(source.name())
                                && own.account().equals(caller.id()))
                        .map(ConnectionAccess.ToolConnection::connectedAt)
                        .findFirst();
        };
    }

    private static String stateOf(@Nullable McpFailure trouble) {
        if (trouble == null) {
            return "working";
        }
        return trouble.equals(McpFailure.SLOW) ? "starting" : "failing";
    }
}
