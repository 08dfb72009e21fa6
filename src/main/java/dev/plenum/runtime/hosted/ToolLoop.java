package dev.plenum.runtime.hosted;

import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Json;
import dev.plenum.core.Reply;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.model.CallMarkup;
import dev.plenum.runtime.model.Exchange;
import dev.plenum.runtime.model.ModelRequest;
import dev.plenum.runtime.model.ModelResponse;
import dev.plenum.runtime.model.Models;
import dev.plenum.runtime.model.TextCalls;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolCalls;
import dev.plenum.runtime.tools.ToolImages;
import dev.plenum.runtime.tools.ToolOffer;
import dev.plenum.team.Model;
import dev.plenum.team.settings.Limits;
import dev.plenum.template.TemplateKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks the model, runs the tools that it calls, and asks again, until it answers. */
final class ToolLoop {
    private static final String COMPLETION = "attempt_completion";
    private static final Tool COMPLETE = Tool.builtIn(
            COMPLETION,
            (invocation, arguments, deadline) -> Tool.Result.failure(Wording.of("call.not-alone")),
            "result");

    /** Of the loop's time, the part that tools may use. The rest is kept for the answer. */
    private static final double FOR_TOOLS = 0.8;

    private final HostedTurn turn;
    private final Call call;
    private final PromptFitter fitter;
    private final Deadline deadline;
    private final HostedTurn.LoopRequest loopRequest;
    private final int mostSteps;
    private final ToolOffer offer;
    private final ToolCalls calls;

    private final List<Exchange> exchanges = new ArrayList<>();
    private boolean inText;

    ToolLoop(
            HostedTurn turn,
            PromptFitter fitter,
            Deadline deadline,
            HostedTurn.LoopRequest loopRequest,
            List<Tool> tools,
            Limits limits) {
        this.turn = turn;
        this.call = turn.call();
        this.fitter = fitter;
        this.deadline = deadline;
        this.loopRequest = loopRequest;
        this.mostSteps = limits.toolSteps();
        this.inText = loopRequest.model().toolCalls() == Model.ToolCalls.TEXT;
        // A researcher finishes by replying. Providers take earlier calls only beside a tool, so a loop that goes on
        // after its tools have gone keeps this one.
        boolean completes = tools.isEmpty()
                ? call.journal().step(loopRequest.path() + 1).isPresent()
                : loopRequest.moreTools().isEmpty();
        this.offer = ToolOffer.of(
                completes && !inText
                        ? Stream.concat(tools.stream(), Stream.of(COMPLETE)).toList()
                        : tools,
                Models.budget(loopRequest.model()) / 2);
        // A result of as many characters as the context has tokens takes about a quarter of it.
        this.calls = new ToolCalls(
                call,
                offer.all(),
                Math.min(limits.toolResult(), loopRequest.model().contextTokens()));
    }

    Answer run() {
        Journal journal = call.journal();
        for (int number = 1; ; number++) {
            String key = loopRequest.path() + number;
            boolean last = number >= mostSteps || loopRequest.mustAnswer().getAsBoolean();
            ModelResponse response = journal.step(key)
                    .map(step -> Json.read(step.output(), ModelResponse.class))
                    .orElseGet(() -> ask(key, last || journal.isOutOfBudget()));
            // A warning behind nothing but a stage's thoughts would pass for its answer.
            boolean bare = (inText && !(offer.listed().isEmpty() && exchanges.isEmpty()))
                    || (response.cut() && !loopRequest.moreTools().isEmpty());
            Optional<String> answer =
                    answerIn(response).map(text -> response.marked(bare ? TextCalls.answerIn(text) : text));
            if (answer.isPresent() && loopRequest.path().equals(call.context().path())) {
                // This is the reply, and is stored as such.
                return new Answer.Replied(answer.get(), null, response.usage());
            }
            if (journal.step(key).isEmpty()) {
                Step step =
                        call.newStep(key, Step.Kind.MODEL, loopRequest.model().name(), "");
                journal.note(step.done(Json.write(response), response.usage()));
            }
            if (answer.isPresent()) {
                return new Answer.Replied(answer.get(), null, null);
            }
            String progress =
                    loopRequest.progress().apply(Reply.of(response.text()).text());
            ToolCalls.Results results = response.cut()
                    ? calls.refuse(key, response.calls(), Wording.of("call.cut-short"))
                    : calls.run(key, response.calls(), progress, deadline.part(FOR_TOOLS));
            if (results.waiting() != null) {
                return results.waiting();
            }
            results.steps().forEach(loopRequest.listener().andThen(turn.subAgents()::heard));
            exchanges.add(new Exchange(
                    response,
                    results.steps().stream().map(Step::output).toList(),
                    results.steps().stream()
                            .flatMap(step -> ToolImages.of(step, journal))
                            .toList()));
        }
    }

    private ModelResponse ask(String key, boolean lastStep) {
        while (true) {
            List<Tool> tools = offer.listed();
            List<Exchange> steps = withLatestImages();
            PromptFitter.Fitted fittedPrompt = tools.isEmpty()
                    ? fitter.frame(loopRequest.prompt(), loopRequest.documents())
                    : fitter.frameStep(
                            inText ? describing(tools) : loopRequest.prompt(),
                            loopRequest.documents(),
                            inText ? List.of() : tools,
                            steps);
            boolean exhausted =
                    fittedPrompt.isFull() || deadline.part(FOR_TOOLS).isOver();
            boolean mustAnswer = !tools.isEmpty() && (lastStep || (!exchanges.isEmpty() && exhausted));
            try {
                ModelResponse response = request(fittedPrompt.prompt(), tools, steps, mustAnswer, key);
                fitter.room().report(fittedPrompt.prompt());
                // What it says beside a call is no answer, unless a later stage checks it.
                if (mustAnswer
                        && !response.calls().isEmpty()
                        && completionIn(response).isEmpty()
                        && loopRequest.moreTools().isEmpty()) {
                    throw new CallFailed(
                            Cause.EMPTY_REPLY, "At its last step the model called a tool and gave no answer.");
                }
                return mustAnswer || tools.isEmpty()
                        ? response.asAnswer(completionIn(response).orElse(response.text()))
                        : response;
            } catch (CallFailed e) {
                if (!tools.isEmpty() && !inText && ToolRefusals.isOne(e.failure())) {
                    goOnWithoutTools(e);
                } else if (!fitter.asksAgain(e, fittedPrompt, steps)) {
                    throw e;
                }
            }
        }
    }

    /**
     * Without a tool that it was given, an agent would guess at its result. Its documents it can search by written calls.
     */
    private void goOnWithoutTools(CallFailed refusal) {
        if (offer.all().stream().anyMatch(tool -> tool.care() != Tool.Care.REPEATABLE)) {
            throw ToolRefusals.withFix(loopRequest.model(), refusal.failure());
        }
        inText = true;
    }

    private List<Exchange> withLatestImages() {
        List<List<PromptFile>> images =
                fitter.room().latest(exchanges.stream().map(Exchange::images).toList());
        return IntStream.range(0, exchanges.size())
                .mapToObj(i -> new Exchange(
                        exchanges.get(i).response(), exchanges.get(i).results(), images.get(i)))
                .toList();
    }

    private ModelResponse request(
            Prompt prompt, List<Tool> tools, List<Exchange> steps, boolean mustAnswer, String key) {
        String closing = mustAnswer ? turn.prompts().render(call, TemplateKey.LAST_STEP, Map.of()) : "";
        ModelRequest request = inText
                ? ModelRequest.of(TextCalls.write(prompt, steps, closing))
                : new ModelRequest(prompt, tools, steps, closing, key);
        ModelResponse response = turn.models().ask(call, loopRequest.model(), request, deadline);
        // A researcher's own template may teach the written form, even to a model that has tool calls.
        if (inText || !loopRequest.moreTools().isEmpty()) {
            response = TextCalls.read(response, offer.all(), key);
        }
        response = CallMarkup.read(response, offer.all(), key);
        return response.withCalls(
                response.calls().stream().map(offer::unwrapped).toList());
    }

    private Prompt describing(List<Tool> tools) {
        Prompt prompt = loopRequest.prompt();
        List<Map<String, String>> described = tools.stream()
                .map(tool -> Map.of(
                        "Name", tool.name(),
                        "Description", tool.description(),
                        "Parameters", Json.write(tool.parameters())))
                .toList();
        return new Prompt(
                prompt.system().stripTrailing() + "\n\n"
                        + turn.prompts().render(call, TemplateKey.TEXT_TOOLS, Map.of("Tools", described)),
                prompt.messages(),
                prompt.turnPrompt());
    }

    private static Optional<String> answerIn(ModelResponse response) {
        if (response.calls().isEmpty()) {
            return Optional.of(response.text());
        }
        // An answer beside other calls may speak of what they have yet to do.
        return completionIn(response)
                .filter(result -> !response.cut()
                        && response.calls().stream()
                                .allMatch(request -> request.name().equals(COMPLETION)));
    }

    private static Optional<String> completionIn(ModelResponse response) {
        return response.calls().stream()
                .filter(request -> request.name().equals(COMPLETION))
                .flatMap(request -> Json.object(request.arguments()).stream())
                .map(arguments -> Tool.text(arguments, "result"))
                .filter(result -> !result.isEmpty())
                .findFirst();
    }
}
