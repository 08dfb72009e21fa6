package dev.plenum.runtime.grounded;

import static java.util.Objects.requireNonNull;

import dev.plenum.conversation.Failure.Cause;
import dev.plenum.conversation.Message;
import dev.plenum.conversation.Wording;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.Shelf;
import dev.plenum.outbound.CallFailed;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.hosted.HostedTurn;
import dev.plenum.runtime.hosted.Models;
import dev.plenum.runtime.hosted.Said;
import dev.plenum.runtime.hosted.TextCalls;
import dev.plenum.runtime.tools.ToolWording;
import dev.plenum.settings.Setting;
import dev.plenum.settings.SettingValues;
import dev.plenum.team.Answering.Stage;
import dev.plenum.team.Channel;
import dev.plenum.team.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One attempt to answer from documents. A stage that fails is passed over, so that there is an answer all the same. */
public final class Stages {
    /** Of the turn's time, the part that the first three stages may use. The rest is kept for the fallback. */
    private static final double BEFORE_FALLBACK = 0.8;

    private final HostedTurn turn;
    private final Call call;
    private final Evidence evidence;
    private final String question;
    private final Journal journal;

    public Stages(HostedTurn turn, Shelf shelf) {
        this.turn = turn;
        this.call = turn.call();
        this.journal = call.context().journal();
        this.evidence = new Evidence(shelf);
        this.question = call.answering()
                .map(Message::text)
                .orElse("")
                .replaceAll("(?i)@?" + Pattern.quote(call.agent().name().value()) + "[,:]?", "")
                .strip();
    }

    /** Throws {@link CallFailed} if even the fallback gets no answer. */
    public Answer answer() {
        int rounds = call.agent().abilities().answering().direct() ? 0 : setting(Setting.RESEARCH_ROUNDS);
        String feedback = "";
        for (int round = 1; round <= rounds; round++) {
            if (journal.step(researchKey(round)).isEmpty() && journal.isOutOfBudget()) {
                return fallBack(true);
            }
            Answer researched = research(round, feedback);
            if (researched instanceof Answer.Waiting) {
                return researched;
            }
            String draft = researched instanceof Answer.Replied reply ? TextCalls.answerIn(reply.text()) : "";
            if (!evidence.wasSearched()) {
                // Small models skip the search, and a judge needs something to check against.
                evidence.search(question);
            }
            grade(round);
            Verdict verdict = judge(round, draft, round == rounds);
            String answer = verdict.answer().isEmpty() ? draft : verdict.answer();
            if (verdict.accepts() || round == rounds || journal.isOutOfBudget()) {
                return answer.isEmpty() ? fallBack(true) : reply(answer, evidence.kept(), warning(verdict));
            }
            feedback = verdict.feedback().isEmpty() ? ToolWording.of("judge.no-feedback") : verdict.feedback();
        }
        return fallBack(false);
    }

    private Answer research(int round, String feedback) {
        evidence.newRound();
        Model model = modelFor(Stage.RESEARCH);
        Map<String, Object> fields = fields(feedback, "", false, List.of());
        String system = render(TemplateKey.RESEARCH_SYSTEM, fields);
        String asked = render(TemplateKey.RESEARCH_QUESTION, fields);
        String key = researchKey(round);
        Step step = new Step(
                key,
                Step.Kind.STAGE,
                call.agent().name(),
                "research",
                system + "\n\n" + asked,
                "",
                Step.Status.STARTED,
                null);
        journal.note(journal.step(key).orElse(step));
        try {
            Answer answer = turn.loop(
                    turn.deadline().part(BEFORE_FALLBACK),
                    new HostedTurn.Errand(
                            key + "/",
                            model,
                            within(system, asked),
                            evidence.tools(),
                            evidence::heard,
                            evidence::isSpent));
            if (answer instanceof Answer.Replied reply) {
                journal.note(step.with(Step.Status.DONE, reply.text()));
            }
            return answer;
        } catch (CallFailed e) {
            passOver(step, e);
            return new Answer.Failed(e.failure());
        }
    }

    private String researchKey(int round) {
        return call.context().path() + "research " + round;
    }

    private void grade(int round) {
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

    private Verdict judge(int round, String draft, boolean last) {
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
        Model model = modelFor(stage);
        Map<String, Object> bare = fields("", draft, last, List.of());
        String system = render(template, bare);
        int fitting = new Layers(
                        system,
                        passages.stream().map(text -> new Layers.Part("", text)).toList(),
                        List.of(),
                        List.of(render(TemplateKey.EVIDENCE, bare)))
                .fit(Models.budget(model))
                .keptDocuments()
                .size();
        String shown = render(TemplateKey.EVIDENCE, fields("", draft, last, passages.subList(0, fitting)));
        Step step = new Step(
                key,
                Step.Kind.STAGE,
                call.agent().name(),
                stage.toString(),
                system + "\n\n" + shown,
                "",
                Step.Status.STARTED,
                null);
        try {
            Said said = turn.models()
                    .ask(
                            call,
                            model,
                            new Prompt(system, List.of(), shown),
                            turn.deadline().part(BEFORE_FALLBACK));
            String text = said.marked(said.text());
            journal.save(
                    List.of(Step.done(key, step.kind(), step.agent(), step.name(), step.input(), text, said.usage())),
                    "");
            return text;
        } catch (CallFailed e) {
            passOver(step, e);
            return "";
        }
    }

    /** @param afterStages false when the agent is set to answer directly */
    private Answer fallBack(boolean afterStages) {
        if (evidence.kept().isEmpty()) {
            evidence.search(question);
        }
        Model model = modelFor(Stage.FALLBACK);
        List<Passage> found = evidence.kept();
        Map<String, Object> fields = fields("", "", true, List.of());
        String system = render(found.isEmpty() ? TemplateKey.FALLBACK_NO_DOCS : TemplateKey.FALLBACK_WITH_DOCS, fields);
        List<Layers.Part> documents = found.stream()
                .map(passage -> new Layers.Part("passage " + passage.id(), Evidence.whole(passage.id(), passage)))
                .toList();
        HostedTurn.Direct direct = turn.ask(
                model,
                within(system, render(TemplateKey.RESEARCH_QUESTION, fields)),
                documents,
                setting(Setting.FALLBACK_TOKENS));
        int used = direct.fit().keptDocuments().size();
        String shown = Stream.concat(
                        Stream.of(system), documents.stream().limit(used).map(Layers.Part::text))
                .collect(Collectors.joining("\n\n"));
        journal.note(Step.done(
                call.context().path() + Stage.FALLBACK,
                Step.Kind.STAGE,
                call.agent().name(),
                Stage.FALLBACK.toString(),
                shown,
                direct.said().text(),
                direct.said().usage()));
        String answer = direct.said().marked(TextCalls.answerIn(direct.said().text()));
        if (answer.isEmpty()) {
            throw new CallFailed(Cause.EMPTY_REPLY, "");
        }
        return reply(
                answer,
                found.subList(0, used),
                used == 0 ? Wording.of("warning.no-documents") : afterStages ? Wording.of("warning.unchecked") : "");
    }

    private void passOver(Step step, CallFailed failed) {
        Cause cause = failed.failure().cause();
        journal.note(step.with(Step.Status.FAILED, Wording.of("cause." + cause)));
        // The next stage would only ask the same server again.
        if (cause == Cause.RATE_LIMITED || cause == Cause.PAYMENT_REQUIRED) {
            throw failed;
        }
    }

    /** The turn's own prompt becomes the context of a stage. */
    private Prompt within(String system, String asked) {
        Prompt own = call.prompt();
        List<Prompt.Entry> context = new ArrayList<>(own.messages());
        context.add(Prompt.Entry.user(own.turnPrompt()));
        return new Prompt(own.system().stripTrailing() + "\n\n" + system, context, asked);
    }

    private static String warning(Verdict verdict) {
        if (!verdict.accepts()) {
            return Wording.of("warning.forced");
        }
        return verdict.confidence() <= Verdict.UNSURE ? Wording.of("warning.unsure", verdict.confidence()) : "";
    }

    private static Answer reply(String answer, List<Passage> sources, String warning) {
        return new Answer.Replied(Citations.complete(answer, sources, warning), null, null);
    }

    private Map<String, Object> fields(String feedback, String draft, boolean last, List<String> passages) {
        return Map.of(
                "Research",
                Map.of(
                        "Question",
                        question,
                        "Feedback",
                        feedback,
                        "Draft",
                        draft,
                        "LastRound",
                        last,
                        "Passages",
                        passages,
                        "MostCalls",
                        Evidence.MOST_CALLS));
    }

    private String render(TemplateKey key, Map<String, Object> fields) {
        return turn.prompts().render(call, key, fields);
    }

    private Model modelFor(Stage stage) {
        return call.agent()
                .abilities()
                .answering()
                .modelFor(stage, call.context().colleagues().team())
                .orElse(requireNonNull(call.agent().model()));
    }

    private int setting(Setting setting) {
        return call.context()
                .colleagues()
                .team()
                .channel(call.channel())
                .map(Channel::settings)
                .orElse(SettingValues.NONE)
                .count(setting);
    }
}
