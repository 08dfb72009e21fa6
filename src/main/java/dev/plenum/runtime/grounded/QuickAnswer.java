package dev.plenum.runtime.grounded;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Reply;
import dev.plenum.knowledge.Passage;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.hosted.HostedTurn;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tries to answer from the best passages in one call, before any stage runs. */
final class QuickAnswer {
    private static final String QUICK = "quick answer";
    /** The word of {@code quick-answer}, also with Markdown's escapes, or as a whole reply in ordinary words. */
    private static final Pattern NOT_IN_PASSAGES =
            Pattern.compile("(?i)not\\\\?_in\\\\?_(the_)?passages?|\\A\\W*+not[ -]in[ -](the )?passages?(?!\\h?\\w)");

    private final HostedTurn turn;
    private final Call call;
    private final Journal journal;
    private final StagePrompts prompts;

    QuickAnswer(HostedTurn turn, StagePrompts prompts) {
        this.turn = turn;
        this.call = turn.call();
        this.journal = call.journal();
        this.prompts = prompts;
    }

    /** Empty if the model says that the passages do not hold the answer. Throws {@link CallFailed} if it fails. */
    Optional<Answer> from(List<Passage> passages) {
        Map<String, Object> fields = prompts.fields("", "", false, List.of());
        String system = prompts.render(TemplateKey.QUICK_ANSWER, fields);
        String asked = prompts.render(TemplateKey.RESEARCH_QUESTION, fields);
        Step step = prompts.begin(key(), QUICK, StagePrompts.shown(system, StagePrompts.documents(passages), asked));
        Answer answer;
        try {
            answer = turn.loop(
                    turn.deadline(),
                    new HostedTurn.LoopRequest(
                            step.key() + "/",
                            requireNonNull(call.agent().model()),
                            prompts.within(system, asked),
                            StagePrompts.documents(passages),
                            List.of(),
                            prompts.callsMade::add,
                            () -> false,
                            said -> NOT_IN_PASSAGES.matcher(said).find() ? "" : said));
        } catch (CallFailed e) {
            prompts.noteFailure(step, e);
            throw e;
        }
        if (!(answer instanceof Answer.Replied reply)) {
            return Optional.of(answer);
        }
        journal.note(step.done(reply.text()));
        String text = Reply.of(reply.text()).text();
        return text.isBlank() || NOT_IN_PASSAGES.matcher(text).find()
                ? Optional.empty()
                : Optional.of(new Answer.Replied(text, null, null));
    }

    boolean wasTried() {
        return journal.step(key()).isPresent();
    }

    boolean hasUsedTools() {
        return !prompts.callsMade.isEmpty();
    }

    private String key() {
        return call.context().path() + QUICK;
    }
}
