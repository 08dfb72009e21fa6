package dev.plenum.runtime.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plenum.core.Failure;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.core.Requester;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.HttpReply;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.http.TraceParent;
import dev.plenum.prompt.Picture;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Redaction;
import dev.plenum.runtime.tools.mcp.McpFailure;
import dev.plenum.runtime.tools.mcp.McpServer;
import dev.plenum.runtime.tools.mcp.McpServers;
import dev.plenum.runtime.tools.oauth.Challenge;
import dev.plenum.team.Abilities;
import dev.plenum.team.Abilities.Grant;
import dev.plenum.team.ToolSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The tools that operators have declared, and which of them an agent gets. */
public final class Toolbox implements AutoCloseable {

    /** Within the minute that the command line waits for the API. */
    private static final Duration TO_CHECK = Duration.ofSeconds(45);

    private static final int LONGEST_NAMES = 300;

    private final McpServers servers;
    private final AccountTools accounts;
    private final JsonPoster poster;

    public Toolbox(Outbound outbound, JsonPoster poster, Clock clock, Accounts accounts) {
        this.servers = new McpServers(outbound, clock);
        this.accounts = new AccountTools(servers, accounts);
        this.poster = poster;
    }

    /** @param detail the tools that it gave, or why it gave none and what to do */
    public record Check(String server, boolean works, String detail) {}

    /** Asks each MCP server for its tools, side by side. */
    public List<Check> check(Collection<ToolSource> sources) {
        Deadline deadline = Deadline.after(TO_CHECK);
        List<CompletableFuture<Check>> checks = sources.stream()
                .filter(source -> source.function() == null)
                .sorted(Comparator.comparing(ToolSource::name))
                .map(source -> CompletableFuture.supplyAsync(() -> check(source, null, deadline), ToolThreads.POOL))
                .toList();
        return checks.stream().map(CompletableFuture::join).toList();
    }

    /** With that person's account, if it takes each one's own. */
    public Check check(ToolSource source, String person) {
        return check(source, person, Deadline.after(TO_CHECK));
    }

    private Check check(ToolSource source, @Nullable String person, Deadline deadline) {
        McpServer.Listing listing = accounts.listing(source, person, server -> server.check(deadline));
        McpFailure trouble = listing.trouble();
        if (AccountTools.awaitsPerson(source, listing)) {
            return new Check(source.name(), true, Wording.of("server.per-user"));
        }
        if (trouble != null) {
            return new Check(source.name(), false, trouble.cause() + "\n" + trouble.advice());
        }
        List<String> names = listing.tools().stream().map(Tool::name).toList();
        if (names.isEmpty()) {
            return new Check(
                    source.name(), false, "It lists no tools.\nCheck its own settings, and what its token may use.");
        }
        String count = names.size() + (names.size() == 1 ? " tool" : " tools");
        String shown = StringUtils.abbreviate(String.join(", ", names), LONGEST_NAMES);
        return new Check(source.name(), true, "It speaks " + listing.revision() + " and has " + count + ": " + shown);
    }

    /** The MCP servers of a call that give no tools. Those that are not running yet start side by side. */
    List<String> down(Call call) {
        List<ToolSource> needed = grantedTo(call).stream()
                .map(Grant::source)
                .distinct()
                .flatMap(name -> Stream.ofNullable(call.team().toolSources().get(name)))
                .filter(source -> source.function() == null)
                .toList();
        needed.forEach(source ->
                accounts.listing(source, AccountTools.personOf(call), server -> server.listing(Duration.ZERO)));
        return needed.stream()
                .filter(source -> {
                    McpServer.Listing listing = listingOf(source, call);
                    return listing.trouble() != null && !AccountTools.awaitsPerson(source, listing);
                })
                .map(ToolSource::name)
                .toList();
    }

    /** Half of the turn's time is kept for using the tools. */
    private McpServer.Listing listingOf(ToolSource source, Call call) {
        return listing(source, AccountTools.personOf(call), call.timeout().dividedBy(2));
    }

    public List<Tool> of(Call call) {
        List<Grant> granted = grantedTo(call);
        List<Tool> tools = new ArrayList<>();
        for (String name : granted.stream().map(Grant::source).distinct().toList()) {
            ToolSource source = call.team().toolSources().get(name);
            if (source != null) {
                List<Tool> listed = from(source, call);
                Guards guards = new Guards(call, source, listed);
                listed.stream()
                        .filter(tool -> granted.stream().anyMatch(grant -> covers(grant, tool)))
                        .forEach(tool -> tools.add(guards.on(tool)));
                if (AccountTools.isPersonal(source)) {
                    accounts.toConnect(source, call, listingOf(source, call), guards)
                            .ifPresent(tools::add);
                }
            } else if (name.equals(ToolSource.CHANNEL_HISTORY)) {
                tools.addAll(new ChannelHistory(call).tools());
            }
        }
        return tools;
    }

    static List<Grant> grantedTo(Call call) {
        Abilities abilities = call.agent().abilities();
        String message = call.answering().map(Message::text).orElse("");
        return Stream.concat(
                        abilities.tools().stream(),
                        abilities.optionalTools().stream().filter(grant -> isNamed(grant, message)))
                .toList();
    }

    static boolean covers(Grant grant, Tool tool) {
        // A server's own tool names may hold the separator too, so only a whole source is matched by prefix.
        return grant.name().equals(grant.source())
                ? grant.covers(tool.name())
                : Tool.usable(grant.name()).equals(tool.name());
    }

    /** By its whole name, or by that of its server or of the tool alone. */
    private static boolean isNamed(Grant grant, String message) {
        return Stream.concat(Stream.of(grant.name()), Stream.of(grant.name().split(Grant.SEPARATOR, 2)))
                .anyMatch(name -> Pattern.compile(
                                "(?<![\\w-])" + Pattern.quote(name)
                                        + (name.equals(grant.name()) ? "(?!\\w|-\\w)" : "(?![\\w-])"),
                                Pattern.CASE_INSENSITIVE)
                        .matcher(message)
                        .find());
    }

    private List<Tool> from(ToolSource source, Call call) {
        List<Tool> tools = source.function() == null
                ? listingOf(source, call).tools().stream()
                        .map(tool -> accounts.signedIn(tool, source, call))
                        .toList()
                : List.of(function(source, source.function(), call.turnId()));
        return tools.stream().map(tool -> redactingFailures(tool, source)).toList();
    }

    private static Tool redactingFailures(Tool tool, ToolSource source) {
        return tool.withAction((invocation, arguments, deadline) -> {
            Tool.Result result = tool.action().run(invocation, arguments, deadline);
            return result.failed() ? result.withText(Redaction.of(result.text(), source)) : result;
        });
    }

    /** What the server says of its sign-in to a request with no token. */
    public @Nullable Challenge challengeOf(ToolSource source) {
        return AccountTools.challengeIn(servers.of(source, null).listing(TO_CHECK));
    }

    private Tool function(ToolSource source, ToolSource.Signature signature, UUID turn) {
        return new Tool(
                source.name(),
                signature.description(),
                signature.parameters(),
                Tool.Care.ONCE,
                (invocation, arguments, deadline) -> post(source, turn, invocation, arguments, deadline));
    }

    private Tool.Result post(
            ToolSource source, UUID turn, ToolInvocation invocation, Map<String, Object> arguments, Deadline deadline) {
        Map<String, String> headers = new HashMap<>(Map.of("Idempotency-Key", turn + "/" + invocation.key()));
        source.secrets().forEach((name, value) -> headers.put(name, value.reveal()));
        headers.putAll(invocation.headers());
        HttpReply response = poster.exchange(
                requireNonNull(source.url()), TraceParent.with(headers), Json.write(arguments), deadline);
        String type = response.headers().firstValue("Content-Type").orElse("");
        List<Picture> images = new ArrayList<>();
        String text = type.matches("(?i)image/(?!svg).*")
                ? ToolImages.read(response.body(), images)
                : new String(response.body(), UTF_8);
        return response.statusCode() / 100 == 2
                ? Tool.Result.of(text, false, images)
                : Tool.Result.failure(Wording.of("call.failed", "HTTP " + response.statusCode() + " " + text));
    }

    /** What an MCP server last listed, for that person if it takes each one's own account. It is asked again if that is old. */
    public McpServer.Listing listing(ToolSource source, @Nullable String person, Duration patience) {
        return accounts.listing(source, person, server -> server.listing(patience));
    }

    /** Calls a function outside any turn. */
    public Tool.Result tryFunction(ToolSource source, Map<String, Object> arguments, Requester requester) {
        ToolInvocation invocation = new ToolInvocation("test", requester, null);
        Tool.Result result;
        try {
            result = post(source, UUID.randomUUID(), invocation, arguments, Deadline.after(TO_CHECK));
        } catch (CallFailed e) {
            result = Tool.Result.failure(
                    e.failure().cause() == Failure.Cause.TIMEOUT
                            ? Wording.of("failed-call.no-answer")
                            : e.failure().detail());
        }
        return result.withText(Redaction.of(result.text(), source));
    }

    /** Ends the program or the session of a source that has been removed. */
    public void close(String source) {
        servers.close(source);
    }

    @Override
    public void close() {
        servers.close();
    }
}
