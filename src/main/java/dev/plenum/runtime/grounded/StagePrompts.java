package dev.plenum.runtime.grounded;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Wording;
import dev.plenum.knowledge.Passage;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.hosted.HostedTurn;
import dev.plenum.team.Answering.Stage;
import dev.plenum.team.Model;
import dev.plenum.template.TemplateKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each stage of an answer from documents is sent, and how its step shows that. */
final class StagePrompts {
    /** The tool calls of the quick answer, which later stages must not repeat. */
    final List<Step> callsMade = new ArrayList<>();

    private final HostedTurn turn;
    private final Call call;
    private final Journal journal;
    private final Question question;

    StagePrompts(HostedTurn turn, Question question) {
        this.turn = turn;
        this.call = turn.call();
        this.journal = call.journal();
        this.question = question;
    }

    Step begin(String key, String name, String input) {
        Step step = call.newStep(key, Step.Kind.STAGE, name, input);
        journal.note(journal.step(key).orElse(step));
        return step;
    }

    void noteFailure(Step step, CallFailed failed) {
        journal.note(step.with(
                Step.Status.FAILED, Wording.of("cause." + failed.failure().cause())));
    }

    static List<Layers.Part> documents(List<Passage> passages) {
        return passages.stream()
                .map(passage -> new Layers.Part("passage " + passage.id(), Evidence.whole(passage.id(), passage)))
                .toList();
    }

    static String shown(String system, List<Layers.Part> documents, String asked) {
        return Stream.of(Stream.of(system), documents.stream().map(Layers.Part::text), Stream.of(asked))
                .flatMap(Function.identity())
                .collect(Collectors.joining("\n\n"))
                .stripTrailing();
    }

    /** The turn's own prompt becomes the context of a stage. */
    Prompt within(String system, String asked) {
        Prompt own = call.prompt();
        List<Prompt.Entry> context = new ArrayList<>(own.messages());
        context.add(Prompt.Entry.user(own.turnPrompt()));
        callsMade.forEach(made ->
                context.add(Prompt.Entry.user(Wording.of("call.made", made.name(), made.input(), made.output()))));
        return new Prompt(own.system().stripTrailing() + "\n\n" + system, context, asked);
    }

    Map<String, Object> fields(String feedback, String draft, boolean last, List<String> passages) {
        Map<String, Object> research = Map.ofEntries(
                Map.entry("Question", question.text()),
                Map.entry("Earlier", question.earlier()),
                Map.entry("CanSearch", modelFor(Stage.RESEARCH).toolCalls() != Model.ToolCalls.NONE),
                Map.entry("Feedback", feedback),
                Map.entry("Draft", draft),
                Map.entry("LastRound", last),
                Map.entry("Passages", passages),
                Map.entry("MostCalls", Evidence.MOST_CALLS));
        return Map.of("Research", research);
    }

    String render(TemplateKey key, Map<String, Object> fields) {
        return turn.prompts().render(call, key, fields);
    }

    Model modelFor(Stage stage) {
        return call.agent()
                .abilities()
                .answering()
                .modelFor(stage, call.team())
                .orElse(requireNonNull(call.agent().model()));
    }
}
