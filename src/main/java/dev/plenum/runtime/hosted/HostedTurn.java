package dev.plenum.runtime.hosted;

import static java.util.Objects.requireNonNull;

import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.files.FileRoom;
import dev.plenum.runtime.model.ModelResponse;
import dev.plenum.runtime.model.Models;
import dev.plenum.runtime.tools.SubAgents;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.team.Model;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One attempt at a hosted agent's turn, and the two ways in which it can ask a model: in a loop with tools, or once. */
public final class HostedTurn {
    private final Call call;
    private final HostedRuntime runtime;
    private final Deadline deadline;
    private final Recall recall;
    private final SubAgents subAgents;
    private final AgentMemory.Summary summary;

    /**
     * What a loop is to do.
     *
     * @param path in front of its steps' keys
     * @param documents best first
     * @param moreTools beside the agent's own
     * @param listener hears each call's result, in order
     * @param mustAnswer ends the calls before the steps run out
     * @param progress turns what the model says beside its calls into what people are shown
     */
    public record LoopRequest(
            String path,
            Model model,
            Prompt prompt,
            List<Layers.Part> documents,
            List<Tool> moreTools,
            Consumer<Step> listener,
            BooleanSupplier mustAnswer,
            UnaryOperator<String> progress) {}

    public record Direct(ModelResponse response, Layers.Fit fit) {}

    HostedTurn(Call call, HostedRuntime runtime) {
        this.call = call;
        this.runtime = runtime;
        this.subAgents = new SubAgents(call, runtime.subAgentRuntime(), runtime.prompts());
        this.deadline = Deadline.after(call.timeout());
        this.recall = Recall.of(call);
        this.summary = new Summariser(runtime.models(), runtime.prompts())
                .upToDate(call, requireNonNull(call.agent().model()), deadline.part(0.5));
    }

    public Call call() {
        return call;
    }

    public Models models() {
        return runtime.models();
    }

    public Prompts prompts() {
        return runtime.prompts();
    }

    public Deadline deadline() {
        return deadline;
    }

    /** Files may take half of a request. */
    public FileRoom roomIn(int budget) {
        return new FileRoom(call, runtime.opened(), budget / 2);
    }

    SubAgents subAgents() {
        return subAgents;
    }

    UUID session() {
        return recall.session();
    }

    /** Throws {@link CallFailed} if the model does. */
    public Answer loop(Deadline until, LoopRequest loopRequest) {
        Model model = loopRequest.model();
        FileRoom room = roomIn(Models.budget(model));
        List<Tool> tools = model.toolCalls() == Model.ToolCalls.NONE
                ? List.of()
                : Stream.of(
                                loopRequest.moreTools(),
                                room.tools(loopRequest.prompt()),
                                subAgents.tools(),
                                runtime.toolbox().of(call))
                        .flatMap(List::stream)
                        .toList();
        PromptFitter fitter = new PromptFitter(call, Models.budget(model), prompts(), recall, summary, room);
        return new ToolLoop(this, fitter, until, loopRequest, tools, runtime.limits()).run();
    }

    /** @param documents best first */
    public Direct ask(Model model, Prompt prompt, List<Layers.Part> documents, int mostTokens) {
        int budget = Math.min(mostTokens, Models.budget(model));
        PromptFitter fitter = new PromptFitter(call, budget, prompts(), recall, summary, roomIn(budget));
        while (true) {
            PromptFitter.Fitted fittedPrompt = fitter.frame(prompt, documents);
            try {
                ModelResponse response = models().ask(call, model, fittedPrompt.prompt(), deadline);
                fitter.room().report(fittedPrompt.prompt());
                return new Direct(response, fittedPrompt.fit());
            } catch (CallFailed e) {
                if (!fitter.asksAgain(e, fittedPrompt, List.of())) {
                    throw e;
                }
            }
        }
    }
}
