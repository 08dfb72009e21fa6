package dev.plenum.runtime.hosted;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.plenum.conversation.Role;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.http.CallFailed;
import dev.plenum.runtime.http.Deadline;
import dev.plenum.runtime.http.JsonPoster;
import dev.plenum.team.Model;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs a turn on the agent's model. */
public final class HostedRuntime implements AgentRuntime {
    private static final Logger LOG = Logger.getLogger(HostedRuntime.class);

    private final JsonPoster poster;
    // By name, so that an edited model replaces its old client and the key in it.
    private final Map<String, ModelClient> clients = new ConcurrentHashMap<>();

    public HostedRuntime(JsonPoster poster) {
        this.poster = poster;
    }

    @Override
    public Answer answer(Call call) {
        Model model = Objects.requireNonNull(call.agent().model());
        ModelClient client = clients.compute(
                model.name(),
                (name, known) -> known != null && known.serves(model) ? known : new ModelClient(model, poster));
        Deadline deadline = Deadline.after(call.timeout());
        History history = History.of(call);
        while (true) {
            try {
                return reply(call, client.chat(history.toChat(), deadline));
            } catch (CallFailed e) {
                Optional<History> shorter = e.isPromptTooLong() ? history.shortened() : Optional.empty();
                if (shorter.isEmpty()) {
                    return new Answer.Failed(e.failure());
                }
                history = shorter.get();
                LOG.infof(
                        "Turn %s of %s is too long for its model; trying again with %d of its %d messages",
                        call.turnId(),
                        call.agent().name(),
                        history.kept().size(),
                        call.prompt().messages().size());
            }
        }
    }

    private static Answer reply(Call call, ChatResponse response) {
        boolean unbound = call.agent().role() == Role.EXPERT && call.scene().memorySession() == null;
        return new Answer.Replied(
                Objects.requireNonNullElse(response.aiMessage().text(), ""),
                unbound ? UUID.randomUUID() : null,
                usage(response.tokenUsage()));
    }

    private static Answer.@Nullable Usage usage(@Nullable TokenUsage usage) {
        if (usage == null || (usage.inputTokenCount() == null && usage.outputTokenCount() == null)) {
            return null;
        }
        return new Answer.Usage(
                Objects.requireNonNullElse(usage.inputTokenCount(), 0),
                Objects.requireNonNullElse(usage.outputTokenCount(), 0));
    }
}
