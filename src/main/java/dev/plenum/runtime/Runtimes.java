package dev.plenum.runtime;

import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.Library;
import dev.plenum.knowledge.LoadedLibrary;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.http.SsrfGuardedClient;
import dev.plenum.prompt.Assembler;
import dev.plenum.runtime.a2a.A2aClient;
import dev.plenum.runtime.a2a.A2aTurn;
import dev.plenum.runtime.files.OpenedFiles;
import dev.plenum.runtime.grounded.Stages;
import dev.plenum.runtime.hosted.HostedRuntime;
import dev.plenum.runtime.hosted.HostedTurn;
import dev.plenum.runtime.model.Models;
import dev.plenum.runtime.model.ProviderEmbedders;
import dev.plenum.runtime.offline.OfflineRuntime;
import dev.plenum.runtime.remote.Endpoints;
import dev.plenum.runtime.remote.PaymentSigner;
import dev.plenum.runtime.remote.RemoteRuntime;
import dev.plenum.runtime.telemetry.Spans;
import dev.plenum.runtime.tools.Accounts;
import dev.plenum.runtime.tools.MissingTools;
import dev.plenum.runtime.tools.Toolbox;
import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.team.ToolSourceRemoved;
import dev.plenum.team.file.LoadedTeam;
import dev.plenum.team.settings.Limits;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.Optional;
import okhttp3.Dns;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;

/** The gate that every attempt at a turn passes. It picks the runtime, and checks what comes back. */
@Singleton
public class Runtimes implements AgentRuntime {
    private static final Logger LOG = Logger.getLogger(Runtimes.class);
    private static final int LONGEST_DETAIL = 1000;

    private final Toolbox toolbox;
    private final Library library;
    private final AgentRuntime hosted;
    private final AgentRuntime remote;
    private final A2aClient a2aClient;
    private final AgentRuntime a2a;
    private final AgentRuntime offline;
    private final long maxReplyBytes;

    Runtimes(
            Outbound outbound,
            SsrfGuardedClient guardedClient,
            PaymentSigner signer,
            Library library,
            Assembler assembler,
            Clock clock,
            Limits limits,
            Accounts accounts) {
        this.maxReplyBytes = limits.reply();
        JsonPoster poster = new JsonPoster(outbound, clock, maxReplyBytes);
        this.toolbox = new Toolbox(outbound, poster, clock, accounts);
        OpenedFiles opened = new OpenedFiles();
        this.hosted = new MissingTools(
                toolbox,
                new HostedRuntime(
                        new Models(poster),
                        new Prompts(assembler),
                        toolbox,
                        this,
                        this::fromDocuments,
                        limits,
                        opened));
        this.remote = new RemoteRuntime(new Endpoints(poster, guardedClient, signer, clock), opened);
        this.a2aClient = new A2aClient(poster, guardedClient);
        this.a2a = call -> new A2aTurn(call, a2aClient, opened, clock).answer();
        this.offline = new OfflineRuntime(library);
        this.library = library;
    }

    /** For a team that runs without the service. The caller must {@link #endPrograms}. */
    public static Runtimes of(LoadedTeam team, Outbound outbound, PaymentSigner signer, Clock clock) {
        return of(team, libraryOf(team, outbound, clock), outbound, signer, clock);
    }

    public static LoadedLibrary libraryOf(LoadedTeam team, Outbound outbound, Clock clock) {
        return new LoadedLibrary(team, new ProviderEmbedders(outbound, clock, team.limits()), outbound);
    }

    public static Runtimes of(LoadedTeam team, Library library, Outbound outbound, PaymentSigner signer, Clock clock) {
        SsrfGuardedClient guardedClient = new SsrfGuardedClient(outbound, "", Dns.SYSTEM);
        return new Runtimes(
                outbound, guardedClient, signer, library, team.assembler(), clock, team.limits(), Accounts.NONE);
    }

    @Override
    public Answer answer(Call call) {
        return Spans.agent(call, () -> checked(call, attempt(call)));
    }

    private Answer checked(Call call, Answer answer) {
        if (answer instanceof Answer.Replied reply) {
            return reply.text().getBytes(StandardCharsets.UTF_8).length > maxReplyBytes
                    ? new Answer.Failed(CallFailed.overLimit(maxReplyBytes).failure())
                    : reply;
        }
        return answer instanceof Answer.Failed failed
                ? new Answer.Failed(redacted(failed.failure(), call.agent()))
                : answer;
    }

    static Failure redacted(Failure failure, Agent agent) {
        // Cut only afterwards: half a key would no longer be recognised.
        String detail = StringUtils.abbreviate(Redaction.of(failure.detail(), agent), LONGEST_DETAIL);
        return new Failure(failure.cause(), detail, failure.retryAfter());
    }

    public A2aClient a2a() {
        return a2aClient;
    }

    public Library library() {
        return library;
    }

    public Toolbox toolbox() {
        return toolbox;
    }

    void forget(@Observes(during = TransactionPhase.AFTER_SUCCESS) ToolSourceRemoved source) {
        toolbox.close(source.name());
    }

    void stop(@Observes @Priority(150) ShutdownEvent event) {
        endPrograms();
    }

    /** Ends the MCP servers that run as programs. */
    public void endPrograms() {
        toolbox.close();
    }

    private Answer attempt(Call call) {
        if (call.agent().endpoint() != null && !call.journal().mayAct()) {
            throw new Journal.Stopped(Refusal.conflict(
                    call.agent().name() + " is a remote agent, and may act on what it is sent, so it was not called."));
        }
        try {
            return runtimeOf(call.agent()).answer(call);
        } catch (Journal.Stopped e) {
            throw e;
        } catch (Refusal tooLarge) {
            return new Answer.Failed(new Failure(Cause.TOO_LONG, tooLarge.getMessage()));
        } catch (RuntimeException e) {
            LOG.errorf(
                    "Turn %s of %s fails on a fault in Plenum: %s",
                    call.turnId(), call.agent().name(), Redaction.of(ExceptionUtils.getStackTrace(e), call.agent()));
            return new Answer.Failed(new Failure(Cause.INTERNAL, e.toString()));
        }
    }

    private Optional<Answer> fromDocuments(HostedTurn turn) {
        Call call = turn.call();
        return new Stages(turn, library.indexOf(call.agent()).in(call.channel())).answer();
    }

    private AgentRuntime runtimeOf(Agent agent) {
        if (agent.endpoint() != null) {
            return agent.endpoint().protocol() == Endpoint.Protocol.A2A ? a2a : remote;
        }
        return agent.model() != null ? hosted : offline;
    }
}
