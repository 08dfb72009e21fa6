package dev.plenum.runtime.tools;

import dev.plenum.core.Requester;
import dev.plenum.core.Wording;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.Step.Status;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a call may use the requester's rights. If the requester is in doubt, a step of its own asks them. */
final class Clearance {

    private static final String CONFIRMATION = "/confirmation";

    private final Call call;
    private final Journal journal;

    Clearance(Call call) {
        this.call = call;
        this.journal = call.journal();
    }

    /** The question about that call, if it still waits. Once asked, it stands whatever becomes of the tool. */
    Optional<Step> openQuestion(String key) {
        Optional<Step> asked = journal.step(key + CONFIRMATION);
        // A step that is left as approved lapses with its turn.
        asked.filter(step -> step.status() == Status.APPROVED).ifPresent(step -> journal.note(step.done("")));
        return asked.filter(step -> step.status() == Status.WAITING);
    }

    /** The call as denied, or the question to wait for. Empty if the call may go on. */
    Optional<Step> obstacle(Step step, Tool tool) {
        Requester requester = call.requester().orElse(null);
        Optional<Step> asked = journal.step(step.key() + CONFIRMATION);
        Optional<String> refusal = asked.filter(question -> question.status() != Status.DONE)
                .map(question -> Wording.of("call.unconfirmed"))
                .or(() -> tool.rights()
                        .refusal(requester, call.context().delegation().people()));
        if (refusal.isPresent()) {
            return Optional.of(step.with(Status.DENIED, refusal.get()));
        }
        if (requester != null && requester.inDoubt() && tool.rights().needPerson() && asked.isEmpty()) {
            Step question = call.newStep(step.key() + CONFIRMATION, Step.Kind.CONFIRMATION, step.name(), step.input());
            return Optional.of(question.with(Status.WAITING, ""));
        }
        return Optional.empty();
    }

    ToolInvocation invocation(String key) {
        return new ToolInvocation(key, requesterOf(key), journal.approver(key).orElse(null));
    }

    /** No longer in doubt if they have confirmed that call. */
    @Nullable
    Requester requesterOf(String key) {
        boolean confirmed = journal.step(key + CONFIRMATION)
                .filter(step -> step.status() == Status.DONE)
                .isPresent();
        return call.requester()
                .map(person -> confirmed ? person.withDoubt(false) : person)
                .orElse(null);
    }
}
