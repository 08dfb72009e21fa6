package dev.plenum.runtime.grounded;

import dev.plenum.core.Failure.Cause;
import dev.plenum.knowledge.Passage;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.files.FileRoom;
import dev.plenum.runtime.hosted.HostedTurn;
import dev.plenum.runtime.model.ModelResponse;
import dev.plenum.runtime.model.Models;
import dev.plenum.runtime.model.TextCalls;
import dev.plenum.team.Answering.Stage;
import dev.plenum.team.Channel;
import dev.plenum.team.Model;
import dev.plenum.team.settings.Setting;
import dev.plenum.team.settings.SettingValues;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Asks each stage's model, and keeps the step. One that fails for good is passed over, so that there is an answer all the same. */
final class StageCalls {
    /** Of the turn's time, the part that the first three stages may use. The rest is kept for the fallback. */
    private static final double BEFORE_FALLBACK = 0.8;

    private final HostedTurn turn;
    private final Call call;
    private final Evidence evidence;
    private final StagePrompts prompts;
    private final Journal journal;

    /** @param sources the passages that fitted */
    record Fallback(String answer, List<Passage> sources) {}

    StageCalls(HostedTurn turn, Evidence evidence, StagePrompts prompts) {
        this.turn = turn;
        this.call = turn.call();
        this.journal = call.journal();
        this.evidence = evidence;
        this.prompts = prompts;
    }

    /** @param passages what the question's own search found */
    Answer research(int round, String feedback, List<Passage> passages) {
        evidence.newRound();
        Map<String, Object> fields = prompts.fields(feedback, "", false, List.of());
        String system = prompts.render(TemplateKey.RESEARCH_SYSTEM, fields);
        String asked = prompts.render(TemplateKey.RESEARCH_QUESTION, fields);
        Step step = prompts.begin(
                researchKey(round), "research", StagePrompts.shown(system, StagePrompts.documents(passages), asked));
        try {
            Answer answer = turn.loop(
                    turn.deadline().part(BEFORE_FALLBACK),
                    new HostedTurn.LoopRequest(
                            step.key() + "/",
                            prompts.modelFor(Stage.RESEARCH),
                            prompts.within(system, asked),
                            StagePrompts.documents(passages),
                            evidence.tools(),
                            evidence::heard,
                            evidence::isSpent,
                            UnaryOperator.identity()));
            if (answer instanceof Answer.Replied reply) {
                journal.note(step.done(reply.text()));
            }
            return answer;
        } catch (CallFailed e) {
            passOver(step, e);
            return new Answer.Failed(e.failure());
        }
    }

    boolean hasResearched(int round) {
        return journal.step(researchKey(round)).isPresent();
    }

    private String researchKey(int round) {
        return call.context().path() + "research " + round;
    }

    void grade(int round) {
        List<Passage> passages = evidence.ungraded();
        if (passages.isEmpty()) {
            return;
        }
        List<String> numbered = IntStream.range(0, passages.size())
                .mapToObj(i -> Evidence.whole(i + 1, passages.get(i)))
                .toList();
        Map<Integer, Integer> scores = Grades.in(consult(Stage.GRADER, round, TemplateKey.GRADER, "", false, numbered));
        IntStream.range(0, passages.size()).forEach(i -> evidence.grade(passages.get(i), scores.get(i + 1)));
    }

    Verdict judge(int round, String draft, boolean last) {
        List<String> passages = evidence.kept().stream()
                .map(passage -> Evidence.whole(passage.id(), passage))
                .toList();
        return draft.isEmpty() && passages.isEmpty()
                ? Verdict.UNREADABLE
                : Verdict.in(consult(Stage.JUDGE, round, TemplateKey.JUDGE, draft, last, passages));
    }

    /** Empty if the model gave no answer, or the budget has no room to ask it. */
    private String consult(
            Stage stage, int round, TemplateKey template, String draft, boolean last, List<String> passages) {
        String key = call.context().path() + stage + " " + round;
        Optional<Step> stored = journal.step(key).filter(step -> step.status() == Step.Status.DONE);
        if (stored.isPresent()) {
            return stored.get().output();
        }
        if (journal.isOutOfBudget()) {
            return "";
        }
        Model model = prompts.modelFor(stage);
        Map<String, Object> bare = prompts.fields("", draft, last, List.of());
        String system = prompts.render(template, bare);
        // A draft may rest on the thread's files, and the judge could not accept it without them.
        List<Prompt.Entry> withFiles = call.prompt().messages().stream()
                .filter(entry -> stage == Stage.JUDGE && !entry.files().isEmpty())
                .map(entry -> Prompt.Entry.user("").with(entry.files()))
                .toList();
        FileRoom room = turn.roomIn(Models.budget(model));
        Prompt files = room.fill(new Prompt("", withFiles, ""));
        int fitting = new Layers(
                        system,
                        passages.stream().map(text -> new Layers.Part("", text)).toList(),
                        List.of(),
                        List.of(),
                        List.of(prompts.render(TemplateKey.EVIDENCE, bare), files.turnPrompt()),
                        files.files().stream().mapToInt(PromptFile::tokens).sum())
                .fit(Models.budget(model))
                .keptDocuments()
                .size();
        String shown =
                prompts.render(TemplateKey.EVIDENCE, prompts.fields("", draft, last, passages.subList(0, fitting)));
        Step step = call.newStep(key, Step.Kind.STAGE, stage.toString(), system + "\n\n" + shown);
        try {
            ModelResponse response = room.send(
                    new Prompt(system, withFiles, shown),
                    prompt -> turn.models()
                            .ask(call, model, prompt, turn.deadline().part(BEFORE_FALLBACK)));
            String text = response.marked(response.text());
            journal.save(step.done(text, response.usage()));
            return text;
        } catch (CallFailed e) {
            passOver(step, e);
            return "";
        }
    }

    /** Throws {@link CallFailed} if the model does. */
    Fallback fallBack() {
        Model model = prompts.modelFor(Stage.FALLBACK);
        List<Passage> found = evidence.kept();
        Map<String, Object> fields = prompts.fields("", "", true, List.of());
        String system =
                prompts.render(found.isEmpty() ? TemplateKey.FALLBACK_NO_DOCS : TemplateKey.FALLBACK_WITH_DOCS, fields);
        List<Layers.Part> documents = StagePrompts.documents(found);
        HostedTurn.Direct direct = turn.ask(
                model,
                prompts.within(system, prompts.render(TemplateKey.RESEARCH_QUESTION, fields)),
                documents,
                setting(Setting.FALLBACK_TOKENS));
        int used = direct.fit().keptDocuments().size();
        ModelResponse response = direct.response();
        String shown = StagePrompts.shown(system, documents.subList(0, used), "");
        Step step =
                call.newStep(call.context().path() + Stage.FALLBACK, Step.Kind.STAGE, Stage.FALLBACK.toString(), shown);
        journal.note(step.done(response.text(), response.usage()));
        return new Fallback(response.marked(TextCalls.answerIn(response.text())), found.subList(0, used));
    }

    private void passOver(Step step, CallFailed failed) {
        Cause cause = failed.failure().cause();
        prompts.noteFailure(step, failed);
        // After a rate limit or without credit, the next stage would only ask the same server again.
        // Nor may an agent go on to answer without the tools that it was given.
        if (cause == Cause.RATE_LIMITED
                || cause == Cause.OUT_OF_CREDIT
                || cause == Cause.TOOLS_REFUSED
                || journal.postpone(failed.failure())) {
            throw failed;
        }
    }

    int setting(Setting setting) {
        return call.team()
                .channel(call.channel())
                .map(Channel::settings)
                .orElse(SettingValues.NONE)
                .count(setting);
    }
}
