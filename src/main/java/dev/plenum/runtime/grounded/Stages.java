package dev.plenum.runtime.grounded;

import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Wording;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.search.AgentIndex;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.hosted.HostedTurn;
import dev.plenum.runtime.model.TextCalls;
import dev.plenum.team.Answering;
import dev.plenum.team.settings.Setting;
import java.util.List;
import java.util.Optional;

/** One attempt to answer from documents: which stage comes next, and which answer is posted with what warning. */
public final class Stages {
    private final Call call;
    private final Journal journal;
    private final AgentIndex agentIndex;
    private final Evidence evidence;
    private final Question question;
    private final StageCalls calls;
    private final QuickAnswer quick;

    public Stages(HostedTurn turn, AgentIndex agentIndex) {
        this.call = turn.call();
        this.journal = call.journal();
        this.agentIndex = agentIndex;
        this.evidence = new Evidence(agentIndex);
        this.question = Question.of(call);
        StagePrompts prompts = new StagePrompts(turn, question);
        this.calls = new StageCalls(turn, evidence, prompts);
        this.quick = new QuickAnswer(turn, prompts);
    }

    /**
     * Empty if the agent is to answer as one without documents does. Throws {@link CallFailed} if the quick answer fails,
     * or even the fallback gets no answer.
     */
    public Optional<Answer> answer() {
        if (agentIndex.index().hasOnlyVerifiedAnswers() && !calls.hasResearched(1)) {
            return fromVerifiedAnswers();
        }
        return Optional.of(startsQuickly() ? quickly().orElseGet(this::inStages) : inStages());
    }

    /** A few verified answers must not confine an agent to them. Only the stages can go on from tool calls already made. */
    private Optional<Answer> fromVerifiedAnswers() {
        if (!quick.wasTried() && question.queries().stream().noneMatch(agentIndex::hasAnythingOn)) {
            return Optional.empty();
        }
        return quickly().or(() -> quick.hasUsedTools() ? Optional.of(inStages()) : Optional.empty());
    }

    private Optional<Answer> quickly() {
        List<Passage> found = evidence.best(question);
        Optional<Answer> answered = quick.from(found);
        if (answered.isPresent() && found.isEmpty()) {
            noteGap();
        }
        String warning = found.isEmpty() && !quick.hasUsedTools() ? Wording.of("warning.no-documents") : "";
        return answered.map(
                answer -> answer instanceof Answer.Replied replied ? reply(replied.text(), found, warning) : answer);
    }

    private Answer inStages() {
        int rounds = call.agent().answeringMode() == Answering.Mode.DIRECT ? 0 : calls.setting(Setting.RESEARCH_ROUNDS);
        String feedback = "";
        for (int round = 1; round <= rounds; round++) {
            if (!calls.hasResearched(round) && journal.isOutOfBudget()) {
                return fallBack(true);
            }
            List<Passage> found = evidence.best(question);
            Answer researched = calls.research(round, feedback, found);
            if (researched instanceof Answer.Waiting) {
                return researched;
            }
            String draft = researched instanceof Answer.Replied reply ? TextCalls.answerIn(reply.text()) : "";
            found.forEach(evidence::add);
            calls.grade(round);
            Verdict verdict = calls.judge(round, draft, round == rounds);
            String answer = verdict.answer().isEmpty() ? draft : verdict.answer();
            if (verdict.accepts() || round == rounds || journal.isOutOfBudget()) {
                if (!answer.isEmpty() && !(verdict.accepts() && evidence.supports(answer))) {
                    noteGap();
                }
                return answer.isEmpty() ? fallBack(true) : reply(answer, evidence.kept(), warning(verdict));
            }
            feedback = verdict.feedback().isEmpty() ? Wording.of("judge.no-feedback") : verdict.feedback();
        }
        return fallBack(false);
    }

    /** @param afterStages false when the agent is set to answer directly */
    private Answer fallBack(boolean afterStages) {
        if (evidence.kept().isEmpty()) {
            evidence.best(question).forEach(evidence::add);
        }
        StageCalls.Fallback fallback = calls.fallBack();
        if (fallback.answer().isEmpty()) {
            throw new CallFailed(Cause.EMPTY_REPLY, "");
        }
        if (!evidence.supports(fallback.answer())) {
            noteGap();
        }
        return reply(
                fallback.answer(),
                fallback.sources(),
                fallback.sources().isEmpty()
                        ? Wording.of("warning.no-documents")
                        : afterStages ? Wording.of("warning.unchecked") : "");
    }

    /** A question that took a tool was not one for the documents. */
    private void noteGap() {
        if (!quick.hasUsedTools() && !evidence.hasUsedOtherTools()) {
            call.noteGap();
        }
    }

    private static String warning(Verdict verdict) {
        if (!verdict.accepts()) {
            return Wording.of("warning.forced");
        }
        return verdict.confidence() <= Verdict.UNSURE ? Wording.of("warning.unsure", verdict.confidence()) : "";
    }

    private Answer reply(String answer, List<Passage> sources, String warning) {
        String reply = Citations.complete(answer, sources, warning);
        sources.stream()
                .filter(source -> reply.contains(Citations.label(source)))
                .forEach(call::noteSource);
        return new Answer.Replied(reply, null, null);
    }

    /** A turn that is under way goes on as it began, whatever the agent is set to by now. */
    private boolean startsQuickly() {
        return quick.wasTried() || (call.agent().answeringMode() == Answering.Mode.AUTO && !calls.hasResearched(1));
    }
}
