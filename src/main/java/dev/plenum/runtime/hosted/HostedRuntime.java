package dev.plenum.runtime.hosted;

import dev.plenum.conversation.Role;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.http.CallFailed;
import dev.plenum.runtime.http.Deadline;
import dev.plenum.runtime.tools.MemoryTools;
import dev.plenum.runtime.tools.SubAgents;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.Toolbox;
import dev.plenum.team.Model;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Runs a turn on the agent's model, with its tools, sub-agents and memory. */
public final class HostedRuntime implements AgentRuntime {
    private final Models models;
    private final Prompts prompts;
    private final Toolbox toolbox;
    private final AgentRuntime subAgentRuntime;
    private final Bounds bounds;

    /** @param longestResult in characters */
    public record Bounds(int mostSteps, int longestResult) {}

    public HostedRuntime(Models models, Prompts prompts, Toolbox toolbox, AgentRuntime subAgentRuntime, Bounds bounds) {
        this.models = models;
        this.prompts = prompts;
        this.toolbox = toolbox;
        this.subAgentRuntime = subAgentRuntime;
        this.bounds = bounds;
    }

    @Override
    public Answer answer(Call call) {
        Model model = Objects.requireNonNull(call.agent().model());
        Deadline deadline = Deadline.after(call.timeout());
        MemoryTools memory = new MemoryTools(call);
        SubAgents subAgents = new SubAgents(call, subAgentRuntime, prompts);
        List<Tool> tools = model.toolCalls() == Model.ToolCalls.NONE
                ? List.of()
                : Stream.of(memory.tools(), subAgents.tools(), toolbox.of(call))
                        .flatMap(List::stream)
                        .toList();
        Framing framing = new Framing(
                call,
                model,
                prompts,
                memory,
                new Summariser(models, prompts).upToDate(call, model, deadline.part(0.5)));
        try {
            // A result of as many characters as the context has tokens takes about a quarter of it.
            Answer answer = new ToolLoop(call, models, prompts, framing, deadline)
                    .run(new ToolLoop.Work(
                            call.context().path(),
                            model,
                            call.prompt(),
                            tools,
                            bounds.mostSteps(),
                            Math.min(bounds.longestResult(), model.contextTokens()),
                            subAgents::heard));
            boolean unbound = call.agent().role() == Role.EXPERT && call.scene().memorySession() == null;
            return unbound && answer instanceof Answer.Replied reply
                    ? new Answer.Replied(reply.text(), memory.session().orElseGet(UUID::randomUUID), reply.usage())
                    : answer;
        } catch (CallFailed e) {
            return new Answer.Failed(e.failure());
        }
    }
}
