package dev.plenum.runtime.hosted;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Role;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.files.OpenedFiles;
import dev.plenum.runtime.model.Models;
import dev.plenum.runtime.tools.Toolbox;
import dev.plenum.team.settings.Limits;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Runs a turn on the agent's model, with its tools, sub-agents, memory and documents. */
public record HostedRuntime(
        Models models,
        Prompts prompts,
        Toolbox toolbox,
        AgentRuntime subAgentRuntime,
        Function<HostedTurn, Optional<Answer>> fromDocuments,
        Limits limits,
        OpenedFiles opened)
        implements AgentRuntime {

    @Override
    public Answer answer(Call call) {
        HostedTurn turn = new HostedTurn(call, this);
        try {
            Optional<Answer> grounded = call.agent().isGrounded() ? fromDocuments.apply(turn) : Optional.empty();
            Answer answer = grounded.orElseGet(() -> turn.loop(
                    turn.deadline(),
                    new HostedTurn.LoopRequest(
                            call.context().path(),
                            requireNonNull(call.agent().model()),
                            call.prompt(),
                            List.of(),
                            List.of(),
                            step -> {},
                            () -> false,
                            UnaryOperator.identity())));
            boolean unbound = call.agent().role() == Role.EXPERT && call.scene().memorySession() == null;
            return unbound && answer instanceof Answer.Replied reply
                    ? new Answer.Replied(reply.text(), turn.session(), reply.usage())
                    : answer;
        } catch (CallFailed e) {
            return new Answer.Failed(e.failure());
        }
    }
}
