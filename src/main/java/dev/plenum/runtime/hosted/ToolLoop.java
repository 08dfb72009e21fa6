package dev.plenum.runtime.hosted;

import dev.plenum.conversation.Reply;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Json;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.http.CallFailed;
import dev.plenum.runtime.http.Deadline;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolCalls;
import dev.plenum.team.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Asks the model, runs the tools that it calls, and asks again, until it answers. One attempt at one turn. */
final class ToolLoop {
    static final String COMPLETION = "attempt_completion";

    private static final Logger LOG = Logger.getLogger(ToolLoop.class);
    private static final Tool COMPLETE =
            Tool.builtIn(COMPLETION, (key, arguments, deadline) -> Tool.Result.of(""), "result");
    /** Of the turn's time, the part that tools may use. The rest is kept for the answer. */
    private static final double FOR_TOOLS = 0.8;

    private final Call call;
    private final Models models;
    private final Prompts prompts;
    private final Framing framing;
    private final Deadline deadline;
    private final List<Exchange> exchanges = new ArrayList<>();
    private boolean refusesTools;

    /**
     * What the loop is to do.
     *
     * @param path in front of its steps' keys
     * @param listener hears each call's result, in order
     */
    record Work(
            String path,
            Model model,
            Prompt prompt,
            List<Tool> tools,
            int mostSteps,
            int longestResult,
            Consumer<Step> listener) {}

    ToolLoop(Call call, Models models, Prompts prompts, Framing framing, Deadline deadline) {
        this.call = call;
        this.models = models;
        this.prompts = prompts;
        this.framing = framing;
        this.deadline = deadline;
    }

    Answer run(Work work) {
        List<Tool> offered = work.tools().isEmpty()
                ? List.of()
                : Stream.concat(work.tools().stream(), Stream.of(COMPLETE)).toList();
        ToolCalls calls = new ToolCalls(call, offered, work.longestResult());
        Journal journal = call.context().journal();
        for (int number = 1; ; number++) {
            String key = work.path() + number;
            boolean last = number >= work.mostSteps();
            Said said = journal.step(key)
                    .map(step -> Json.read(step.output(), Said.class))
                    .orElseGet(() -> ask(work, calls.tools(), key, last));
            Optional<String> answer = answerIn(said);
            if (answer.isPresent()) {
                return new Answer.Replied(answer.get(), null, said.usage());
            }
            if (journal.step(key).isEmpty()) {
                journal.note(Step.done(
                        key,
                        Step.Kind.MODEL,
                        call.agent().name(),
                        work.model().name(),
                        "",
                        Json.write(said),
                        said.usage()));
            }
            ToolCalls.Results results =
                    calls.run(key, said.calls(), Reply.of(said.text()).text(), deadline.part(FOR_TOOLS));
            if (results.waiting() != null) {
                return results.waiting();
            }
            results.steps().forEach(work.listener());
            exchanges.add(new Exchange(
                    said, results.steps().stream().map(Step::output).toList()));
        }
    }

    private Said ask(Work work, List<Tool> all, String key, boolean lastStep) {
        while (true) {
            List<Tool> tools = refusesTools ? List.of() : all;
            List<String> more = new ArrayList<>();
            tools.forEach(tool -> more.add(tool.name() + tool.description() + Json.write(tool.parameters())));
            exchanges.forEach(exchange -> more.addAll(exchange.texts()));
            Framing.Framed framed = framing.frame(work.prompt(), more);
            boolean mustAnswer = !tools.isEmpty()
                    && (lastStep
                            || (!exchanges.isEmpty()
                                    && (framed.isFull()
                                            || deadline.part(FOR_TOOLS).isOver())));
            try {
                // Some providers refuse a history of calls unless a tool is on offer.
                Said said = models.ask(
                        work.model(),
                        Chat.request(
                                framed.prompt(),
                                mustAnswer ? List.of(COMPLETE) : tools,
                                exchanges,
                                mustAnswer ? prompts.render(call, TemplateKey.LAST_STEP, Map.of()) : ""),
                        key,
                        deadline);
                return mustAnswer || tools.isEmpty()
                        ? new Said(answerIn(said).orElse(said.text()), List.of(), said.usage())
                        : said;
            } catch (CallFailed e) {
                if (!tools.isEmpty() && exchanges.isEmpty() && e.isAboutTools()) {
                    refusesTools = true;
                    LOG.warnf(
                            "The model %s refused tools, so %s answers without them. If it has none, set tool_calls: none.",
                            work.model().name(), call.agent().name());
                } else if (!e.isPromptTooLong() || !framing.halveHistory(framed)) {
                    throw e;
                }
            }
        }
    }

    private static Optional<String> answerIn(Said said) {
        if (said.calls().isEmpty()) {
            return Optional.of(said.text());
        }
        return said.calls().stream()
                .filter(request -> request.name().equals(COMPLETION))
                .flatMap(request -> Json.object(request.arguments()).stream())
                .map(arguments -> Tool.text(arguments, "result"))
                .filter(result -> !result.isEmpty())
                .findFirst();
    }
}
