package dev.plenum.runtime;

import dev.plenum.conversation.Failure;
import dev.plenum.conversation.Failure.Cause;
import dev.plenum.knowledge.Library;
import dev.plenum.outbound.Outbound;
import dev.plenum.runtime.hosted.HostedRuntime;
import dev.plenum.runtime.http.CallFailed;
import dev.plenum.runtime.http.JsonPoster;
import dev.plenum.runtime.offline.OfflineRuntime;
import dev.plenum.runtime.remote.RemoteRuntime;
import dev.plenum.settings.Limits;
import dev.plenum.team.Agent;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;

/** The gate that every attempt at a turn passes. It picks the runtime, and checks what comes back. */
@Singleton
public class Runtimes implements AgentRuntime {
    private static final Logger LOG = Logger.getLogger(Runtimes.class);
    private static final int LONGEST_DETAIL = 1000;

    private final AgentRuntime hosted;
    private final AgentRuntime remote;
    private final AgentRuntime offline;
    private final long maxReplyBytes;

    @Inject
    Runtimes(Outbound outbound, Library library, Clock clock, Limits limits) {
        this(outbound, library, clock, limits.reply());
    }

    Runtimes(Outbound outbound, Library library, Clock clock, long maxReplyBytes) {
        JsonPoster poster = new JsonPoster(outbound, clock, maxReplyBytes);
        this.hosted = new HostedRuntime(poster);
        this.remote = new RemoteRuntime(poster);
        this.offline = new OfflineRuntime(library);
        this.maxReplyBytes = maxReplyBytes;
    }

    @Override
    public Answer answer(Call call) {
        Answer answer = attempt(call);
        if (answer instanceof Answer.Replied reply) {
            return reply.text().getBytes(StandardCharsets.UTF_8).length > maxReplyBytes
                    ? new Answer.Failed(CallFailed.overLimit(maxReplyBytes).failure())
                    : reply;
        }
        Failure failure = ((Answer.Failed) answer).failure();
        // Cut only afterwards: half a key would no longer be recognised.
        String detail = StringUtils.abbreviate(Redaction.of(failure.detail(), call.agent()), LONGEST_DETAIL);
        return new Answer.Failed(new Failure(failure.cause(), detail, failure.retryAfter()));
    }

    private Answer attempt(Call call) {
        try {
            return runtimeOf(call.agent()).answer(call);
        } catch (RuntimeException e) {
            LOG.errorf(
                    "Turn %s of %s fails on a fault in Plenum: %s",
                    call.turnId(), call.agent().name(), Redaction.of(ExceptionUtils.getStackTrace(e), call.agent()));
            return new Answer.Failed(new Failure(Cause.INTERNAL, e.toString()));
        }
    }

    private AgentRuntime runtimeOf(Agent agent) {
        if (agent.endpoint() != null) {
            return remote;
        }
        return agent.model() != null ? hosted : offline;
    }
}
