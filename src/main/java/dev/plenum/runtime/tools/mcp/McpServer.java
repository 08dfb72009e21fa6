package dev.plenum.runtime.tools.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.Outbound;
import dev.plenum.runtime.Redaction;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolThreads;
import dev.plenum.runtime.tools.oauth.Challenge;
import dev.plenum.team.Abilities;
import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import java.net.ConnectException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One MCP server as one token sees it, or as Plenum does with none. It is connected when it is first needed and again
 * after it fails. Its tools are listed in the background.
 */
public final class McpServer implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(McpServer.class);
    /** How long turns wait for its first list. */
    private static final Duration FOR_FIRST_LIST = Duration.ofSeconds(60);
    /** How long they wait for a later one, before they go by the last. */
    private static final Duration FOR_LATER_LIST = Duration.ofSeconds(5);
    /** When it is ended, if it has neither started nor listed by then. A launcher may have to download it first. */
    private static final Duration LONGEST_LISTING = Duration.ofMinutes(5);
    /** How long its list of tools is trusted, and how long it is left alone after it gave none. */
    private static final Duration LIST_LASTS = Duration.ofSeconds(30);

    private final ToolSource source;
    private final @Nullable Secret token;
    private final Outbound outbound;
    private final Clock clock;
    private final AtomicInteger calls = new AtomicInteger();
    private McpConnection connection;
    private boolean closed;
    private Listing latest = Listing.failed(McpFailure.SLOW);
    private Instant listedAt = Instant.MIN;
    private @Nullable Asked asked;

    /**
     * @param tools the last that it gave, which a turn under way may be using
     * @param trouble set if it gave none when it was last asked
     */
    public record Listing(
            List<Tool> tools, String revision, @Nullable McpFailure trouble) {
        public static Listing failed(McpFailure trouble) {
            return new Listing(List.of(), "", trouble);
        }
    }

    private record Asked(Future<?> answer, Deadline patience) {}

    McpServer(ToolSource source, @Nullable Secret token, Outbound outbound, Clock clock) {
        this.token = token;
        this.source = source;
        this.outbound = outbound;
        this.clock = clock;
        this.connection = new McpConnection(source, token, outbound);
    }

    /**
     * Asks for its tools if the list is old.
     *
     * @param patience counts from when the server was asked, so that a second look does not wait again
     */
    public Listing listing(Duration patience) {
        Asked underWay;
        synchronized (this) {
            // A server that does one thing at a time gives no list during a long call, and must not be ended for that.
            if (calls.get() == 0 && !listedAt.plus(LIST_LASTS).isAfter(clock.instant())) {
                ask();
            }
            underWay = asked;
        }
        if (underWay != null) {
            Deadline usual = underWay.patience();
            await(underWay, new Deadline(Collections.min(List.of(patience, usual.allowed())), usual.startNanos()));
        }
        return latest();
    }

    /** Asks now, however new the list is. */
    public Listing check(Deadline deadline) {
        return await(ask(), deadline) ? latest() : Listing.failed(McpFailure.SLOW);
    }

    private synchronized Listing latest() {
        return latest;
    }

    private static boolean await(Asked asked, Deadline deadline) {
        try {
            asked.answer().get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private synchronized Asked ask() {
        if (asked == null || asked.answer().isDone()) {
            // A connection that has rested may have gone with a restart of the server.
            boolean twice = latest.trouble() == null;
            asked = new Asked(
                    CompletableFuture.runAsync(() -> keep(list(twice)), ToolThreads.POOL),
                    Deadline.after(listedAt.equals(Instant.MIN) ? FOR_FIRST_LIST : FOR_LATER_LIST));
        }
        return asked;
    }

    private synchronized void keep(Listing listing) {
        latest = listing;
        listedAt = clock.instant();
        McpFailure trouble = listing.trouble();
        // Asked with no token, a server that takes OAuth is expected to refuse.
        boolean expected =
                trouble != null && trouble.challenge() != null && source.auth().mode() != ToolSource.Auth.Mode.NONE;
        if (trouble != null && !expected && !closed) {
            LOG.warnf(
                    "The MCP server %s gives no tools. %s Run plenum doctor for the fix.",
                    source.name(), trouble.cause());
        }
    }

    private Listing list(boolean twice) {
        McpConnection used = connection();
        Future<Listing> listing = ToolThreads.POOL.submit(() -> {
            McpConnection.Open open = used.await();
            return new Listing(open.session().tools().stream().map(this::toolOf).toList(), open.revision(), null);
        });
        McpFailure trouble = McpFailure.SLOW;
        try {
            return listing.get(LONGEST_LISTING.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwable failure = cause instanceof ExecutionException ? requireNonNull(cause.getCause()) : cause;
            trouble = McpFailure.of(failure, source, text -> Redaction.of(withoutToken(text), source), used.program());
        } catch (InterruptedException | TimeoutException e) {
            listing.cancel(true);
        }
        used.close();
        return twice && trouble.challenge() == null ? list(false) : new Listing(latest().tools(), "", trouble);
    }

    private Tool toolOf(McpSession.Listed tool) {
        return new Tool(
                source.name() + Abilities.Grant.SEPARATOR + tool.name(),
                requireNonNullElse(tool.description(), ""),
                tool.schema(),
                tool.care(),
                (invocation, arguments, deadline) -> call(tool.name(), arguments, invocation.meta()));
    }

    private Tool.Result call(String tool, Map<String, Object> arguments, Map<String, Object> meta) {
        McpConnection used = connection();
        Tool.Result notMade = Tool.Result.failure(Wording.of("call.unreachable", source.name()));
        calls.incrementAndGet();
        try {
            Tool.Result result = McpResults.read(used.await().session().call(tool, arguments, meta));
            return result.withText(withoutToken(result.text()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return notMade;
        } catch (ExecutionException e) {
            return McpFailure.challengeIn(e).map(this::challenged).orElse(notMade);
        } catch (McpSession.Refused e) {
            return Tool.Result.failure(Wording.of("call.failed", withoutToken(String.valueOf(e.getMessage()))));
        } catch (RuntimeException e) {
            Optional<Challenge> challenge = McpFailure.challengeIn(e);
            if (challenge.isPresent()) {
                return challenged(challenge.get());
            }
            if (ExceptionUtils.indexOfType(e, InterruptedException.class) < 0) {
                used.close();
            }
            if (ExceptionUtils.indexOfType(e, ConnectException.class) >= 0) {
                return notMade;
            }
            // The kind alone: a message may hold the address or a header.
            String kind = ExceptionUtils.getRootCause(e).getClass().getSimpleName();
            throw new CallFailed(Cause.CONNECTION, "The MCP server " + source.name() + " failed (" + kind + ").");
        } finally {
            calls.decrementAndGet();
        }
    }

    private Tool.Result challenged(Challenge challenge) {
        return Tool.Result.challenged(Wording.of("call.unauthorized", source.name()), challenge);
    }

    private String withoutToken(String text) {
        return token == null ? text : text.replace(token.reveal(), "***");
    }

    boolean isBusy() {
        return calls.get() > 0;
    }

    private synchronized McpConnection connection() {
        if (!closed && connection.isGone()) {
            connection.close();
            connection = new McpConnection(source, token, outbound);
        }
        return connection;
    }

    @Override
    public synchronized void close() {
        closed = true;
        connection.close();
    }
}
