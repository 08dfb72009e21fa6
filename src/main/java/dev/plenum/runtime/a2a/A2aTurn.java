package dev.plenum.runtime.a2a;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Picture;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Costs;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Redaction;
import dev.plenum.runtime.RemoteTask;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.files.FileRoom;
import dev.plenum.runtime.files.OpenedFiles;
import dev.plenum.runtime.remote.RemoteRuntime;
import dev.plenum.team.Endpoint;
import dev.plenum.template.TemplateKey;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Range;
import org.jspecify.annotations.Nullable;

/** One attempt at an A2A agent's turn. The first sends the message, and each later one asks how its task stands. */
public final class A2aTurn {
    private static final Range<Duration> PAUSES = Range.of(Duration.ofMillis(250), Duration.ofSeconds(5));
    private static final int PAUSES_IN_TIME_SO_FAR = 4;
    private static final Duration PATIENCE_WITH_A_LOOK = Duration.ofSeconds(30);

    private final Call call;
    private final Endpoint endpoint;
    private final Journal journal;
    private final A2aClient client;
    private final OpenedFiles opened;
    private final Clock clock;
    private final Deadline deadline;
    private final String stepKey;

    public A2aTurn(Call call, A2aClient client, OpenedFiles opened, Clock clock) {
        this.call = call;
        this.endpoint = requireNonNull(call.agent().endpoint());
        this.journal = call.journal();
        this.client = client;
        this.opened = opened;
        this.clock = clock;
        this.deadline = Deadline.after(call.timeout());
        this.stepKey = call.context().path() + "a2a";
    }

    /** Where a message goes: into a context that holds what is known, and perhaps to a task that asks. */
    private record Recipient(
            @Nullable String contextId,
            Set<String> known,
            @Nullable TaskReport asking) {
        static final Recipient NEW = new Recipient(null, Set.of(), null);
    }

    public Answer answer() {
        Step step = journal.step(stepKey).orElse(null);
        List<RemoteTask> earlier = journal.remoteTasks(call.agent().name());
        Optional<RemoteTask> own = earlier.stream()
                .filter(task -> task.callId().equals(call.turnId()))
                .findFirst();
        if (step != null && step.status() == Step.Status.DONE) {
            return reply(
                    step.output(),
                    own.filter(task -> task.state() == RemoteTask.State.ASKING).isPresent());
        }
        try {
            if (own.isPresent()) {
                return follow(own.get(), lookAt(own.get()));
            }
            if (step != null && step.status() != Step.Status.FAILED) {
                throw unconfirmed("Plenum stopped while it was sending the message.");
            }
            // Read afresh, so that a server that is down fails here, where trying again is safe.
            AgentCard card = client.cards.fresh(endpoint, deadline);
            return begin(card, recipientAfter(earlier), card::accepts);
        } catch (CallFailed e) {
            return new Answer.Failed(e.failure());
        }
    }

    /** A sub-agent knows only what its caller gave it, and an auditor nothing of the debate. */
    private String scope() {
        return call.key() == TemplateKey.AUDIT
                ? call.turnId().toString()
                : call.context().callers().stream().map(EnsName::value).collect(Collectors.joining(" "));
    }

    private Recipient recipientAfter(List<RemoteTask> earlier) {
        String address = RemoteTask.addressOf(endpoint);
        List<RemoteTask> here = earlier.stream()
                .filter(task -> task.address().equals(address) && task.scope().equals(scope()))
                .toList();
        RemoteTask last = here.isEmpty() ? null : here.get(here.size() - 1);
        String context = last == null ? null : last.contextId();
        if (last == null || context == null) {
            return Recipient.NEW;
        }
        TaskReport asking;
        try {
            asking = last.state() == RemoteTask.State.ASKING ? lookAt(last) : null;
        } catch (CallFailed e) {
            if (e.failure().cause() == Cause.TASK_LOST) {
                return Recipient.NEW;
            }
            throw e;
        }
        return new Recipient(
                context,
                here.stream()
                        .filter(task -> context.equals(task.contextId()))
                        .flatMap(task -> task.sent().stream())
                        .collect(Collectors.toSet()),
                asking != null && asking.state() == TaskReport.State.INPUT_REQUIRED ? asking : null);
    }

    private Answer begin(AgentCard card, Recipient recipient, Predicate<String> takesOriginal) {
        UnsentMessage unsent = new UnsentMessage(call, recipient.known(), takesOriginal);
        try {
            return new FileRoom(call, opened, RemoteRuntime.ROOM_FOR_FILES).send(unsent.prompt, filled -> {
                TaskReport first = send(card, recipient, unsent, filled);
                return follow(keep(recipient, unsent, first), first);
            });
        } catch (CallFailed e) {
            boolean refused = e.failure().cause() == Cause.REFUSED;
            String said = e.failure().detail().toLowerCase(Locale.ROOT);
            if (recipient.contextId() != null
                    && (e.failure().cause() == Cause.TASK_LOST || (refused && said.contains("context")))) {
                return begin(card, Recipient.NEW, takesOriginal);
            }
            if (!unsent.originals.isEmpty() && (refused || said.contains("http 413"))) {
                return begin(card, recipient, type -> false);
            }
            throw e;
        }
    }

    private TaskReport send(AgentCard card, Recipient recipient, UnsentMessage unsent, Prompt filled) {
        List<A2aClient.File> files = new ArrayList<>(unsent.originals);
        for (PromptFile file : filled.files()) {
            Picture picture = file.picture();
            if (picture != null) {
                if (!card.accepts(picture.mediaType())) {
                    throw new CallFailed(Cause.REFUSED, "Its card does not list " + picture.mediaType() + ".");
                }
                files.add(new A2aClient.File(file.name(), picture.mediaType(), picture.base64()));
            }
        }
        String text = UnsentMessage.textOf(filled);
        Step step = call.newStep(
                stepKey, Step.Kind.REMOTE_TASK, "A2A " + card.version(), UnsentMessage.textOf(unsent.prompt));
        journal.save(step);
        try {
            String task = recipient.asking() == null ? null : recipient.asking().taskId();
            TaskReport report = client.send(
                    endpoint,
                    card,
                    new A2aClient.Outgoing(call.turnId(), recipient.contextId(), task, text, files),
                    deadline);
            call.charge(
                    Costs.of(null, null, () -> Stream.of(text), files.size() - unsent.originals.size(), Stream::empty));
            return report;
        } catch (CallFailed e) {
            Failure failure = e.failure();
            // A server need not drop a message that it has had, so only one that it turned away goes again.
            if (failure.cause().isPassing()
                    && failure.cause() != Cause.RATE_LIMITED
                    && !failure.detail().contains("answered HTTP 503")) {
                throw unconfirmed(failure.detail());
            }
            journal.save(step.with(Step.Status.FAILED, ""));
            throw e;
        }
    }

    private RemoteTask keep(Recipient recipient, UnsentMessage unsent, TaskReport report) {
        TaskReport asking = recipient.asking();
        // A bare message leaves a task that asked as it was.
        boolean bare = report.taskId() == null;
        String task = bare && asking != null ? asking.taskId() : report.taskId();
        RemoteTask kept = new RemoteTask(
                call.turnId(),
                call.agent().name(),
                RemoteTask.addressOf(endpoint),
                scope(),
                report.contextId() == null ? recipient.contextId() : report.contextId(),
                task,
                task == null ? RemoteTask.State.OVER : bare ? RemoteTask.State.ASKING : RemoteTask.State.WORKING,
                unsent.digests,
                asking == null ? "" : asking.status(),
                clock.instant());
        if (bare) {
            noteReply(report.reply());
        }
        journal.keep(kept);
        return kept;
    }

    private TaskReport lookAt(RemoteTask task) {
        if (!task.address().equals(RemoteTask.addressOf(endpoint))) {
            throw new CallFailed(Cause.TASK_LOST, "The agent was given another URL while its task ran.");
        }
        try {
            return client.get(
                    endpoint,
                    requireNonNull(task.taskId()),
                    Deadline.after(Collections.min(List.of(PATIENCE_WITH_A_LOOK, deadline.remaining()))));
        } catch (CallFailed e) {
            // The rules allow a turn few time-outs, and a long task is looked at many times.
            throw e.failure().cause() == Cause.TIMEOUT
                    ? new CallFailed(Cause.CONNECTION, "It did not say in time how its task stands.")
                    : e;
        }
    }

    private Answer follow(RemoteTask task, TaskReport report) {
        if (report.taskId() == null && step().status() == Step.Status.DONE) {
            return reply(report.reply(), task.state() == RemoteTask.State.ASKING);
        }
        Duration soFar = Duration.between(task.sentAt(), clock.instant());
        return switch (report.state()) {
            case SUBMITTED, WORKING, UNKNOWN, UNSPECIFIED -> pause(report.said(), soFar);
            // A task may go on showing a question while it works on the answer.
            case INPUT_REQUIRED ->
                report.status().equals(task.answered())
                        ? pause("", soFar)
                        : end(
                                task.in(RemoteTask.State.ASKING),
                                report.reply().isEmpty() ? Wording.of("a2a.asks") : report.reply());
            case COMPLETED -> end(task.in(RemoteTask.State.OVER), report.reply());
            case FAILED -> fail(task.in(RemoteTask.State.OVER), Cause.TASK_FAILED, report);
            case REJECTED -> fail(task.in(RemoteTask.State.OVER), Cause.TASK_REJECTED, report);
            case CANCELED -> fail(task.in(RemoteTask.State.OVER), Cause.TASK_CANCELLED, report);
            // It stays open, and so is cancelled once the turn has ended.
            case AUTH_REQUIRED -> fail(task, Cause.AUTH_REQUIRED, report);
        };
    }

    private Answer pause(String progress, Duration soFar) {
        Step next = step().with(Step.Status.STARTED, Redaction.of(progress, call.agent()));
        if (!progress.isEmpty() && !next.equals(step())) {
            journal.save(List.of(next), next.output());
        }
        return Answer.Waiting.paused(PAUSES.fit(soFar.dividedBy(PAUSES_IN_TIME_SO_FAR)));
    }

    private Answer end(RemoteTask task, String text) {
        noteReply(text);
        journal.keep(task);
        return reply(text, task.state() == RemoteTask.State.ASKING);
    }

    private Answer fail(RemoteTask task, Cause cause, TaskReport report) {
        journal.note(step().with(Step.Status.FAILED, ""));
        journal.keep(task);
        return new Answer.Failed(new Failure(cause, report.said()));
    }

    /** The step holds the reply against a crash, until that is stored as a message. */
    private void noteReply(String text) {
        call.charge(Costs.of(null, null, Stream::empty, 0, () -> Stream.of(text)));
        journal.note(step().done(text));
    }

    private Answer reply(String text, boolean asks) {
        journal.note(step().done(""));
        return new Answer.Replied(text, null, null, asks);
    }

    private Step step() {
        return journal.step(stepKey).orElseThrow();
    }

    private CallFailed unconfirmed(String why) {
        journal.note(step().with(Step.Status.UNKNOWN, ""));
        return new CallFailed(Cause.UNCONFIRMED, why);
    }
}
