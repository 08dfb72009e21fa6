package dev.plenum.runtime.tools;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Picture;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.Step.Status;
import dev.plenum.runtime.telemetry.Spans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the calls of one step side by side, and stores each as it starts and ends, so that none runs twice. */
public final class ToolCalls {
    private static final int MOST_AT_ONCE = 20;

    private final Call call;
    private final Journal journal;
    private final Clearance clearance;
    private final Map<String, Tool> tools = new LinkedHashMap<>();
    private final int longestResult;

    /** A call as the model wrote it. It is stored as JSON. */
    public record Request(String id, String name, String arguments) {}

    /** @param waiting set if some have no result yet */
    public record Results(List<Step> steps, Answer.@Nullable Waiting waiting) {}

    public ToolCalls(Call call, List<Tool> offered, int longestResult) {
        this.call = call;
        this.journal = call.journal();
        this.clearance = new Clearance(call);
        this.longestResult = longestResult;
        offered.forEach(tool -> tools.putIfAbsent(tool.name(), tool));
    }

    /** @param progress what the model said beside its calls */
    public Results run(String stepKey, List<Request> requests, String progress, Deadline deadline) {
        List<Step> planned = IntStream.range(0, requests.size())
                .mapToObj(i -> plan(keyOf(stepKey, i), requests.get(i), i, deadline))
                .toList();
        List<Step> changed = planned.stream()
                .filter(step -> !journal.step(step.key()).equals(Optional.of(step)))
                .toList();
        // A call that needs approval is stored, and people are asked, only when the turn stops to wait.
        if (!changed.isEmpty()) {
            changed.stream()
                    .filter(this::isAudited)
                    .forEach(step -> journal.audit(step, auditedAs(step), clearance.requesterOf(step.key())));
            journal.save(
                    changed.stream()
                            .filter(step -> step.status() != Status.WAITING)
                            .toList(),
                    progress);
        }
        Map<Step, Future<Optional<Answer.Waiting>>> running = new LinkedHashMap<>();
        int room = roomForEach(planned.size());
        for (int i = 0; i < planned.size(); i++) {
            Step step = planned.get(i);
            String id = requests.get(i).id();
            if (step.status() == Status.STARTED) {
                running.put(step, ToolThreads.POOL.submit(Spans.carried(() -> make(step, id, room, deadline))));
            }
        }
        List<Answer.Waiting> waits = new ArrayList<>();
        try {
            running.forEach((step, future) -> await(step, future, deadline).ifPresent(waits::add));
        } finally {
            running.values().forEach(future -> future.cancel(true));
        }
        planned.stream().filter(step -> step.status() == Status.WAITING).forEach(step -> {
            journal.note(step);
            waits.add(Answer.Waiting.FOR_APPROVAL);
        });
        return new Results(
                planned.stream()
                        .map(step -> journal.step(step.key()).orElseThrow())
                        .toList(),
                // A decision wakes only a turn that waits for one.
                waits.contains(Answer.Waiting.FOR_APPROVAL)
                        ? Answer.Waiting.FOR_APPROVAL
                        : waits.stream().findFirst().orElse(null));
    }

    /** Makes none of the calls. Each has the reason as its result. */
    public Results refuse(String stepKey, List<Request> requests, String reason) {
        List<Step> refused = IntStream.range(0, requests.size())
                .mapToObj(i -> started(keyOf(stepKey, i), requests.get(i)).with(Status.FAILED, reason))
                .toList();
        refused.forEach(journal::note);
        return new Results(refused, null);
    }

    /** Plenum's own tools reach nothing outside. */
    private boolean isAudited(Step step) {
        return step.status() == Status.DENIED
                || (step.status() == Status.STARTED
                        && !requireNonNull(tools.get(step.name())).care().isRepeatable());
    }

    /** An approved call has no output yet, unless it has stopped for a sign-in. */
    private Journal.Audited auditedAs(Step step) {
        if (step.status() == Status.DENIED) {
            return Journal.Audited.REFUSED;
        }
        String output = journal.step(step.key()).map(Step::output).orElse("");
        return output.isEmpty() ? Journal.Audited.MADE : Journal.Audited.RESUMED;
    }

    private static String keyOf(String stepKey, int place) {
        return stepKey + "." + (place + 1);
    }

    private Step started(String key, Request request) {
        return call.newStep(key, Step.Kind.TOOL, request.name(), request.arguments());
    }

    /** Results cannot be dropped from a prompt, so those of one step together get about a quarter of the context. */
    private int roomForEach(int calls) {
        int contextTokens = requireNonNull(call.agent().model()).contextTokens();
        return Math.min(longestResult, contextTokens / Math.max(1, Math.min(calls, MOST_AT_ONCE)));
    }

    private Step plan(String key, Request request, int place, Deadline deadline) {
        Optional<Step> question = clearance.openQuestion(key);
        if (question.isPresent()) {
            return question.get();
        }
        Tool tool = tools.get(request.name());
        Step stored = journal.step(key).orElse(null);
        if (stored != null
                && stored.status() == Status.STARTED
                && (tool == null || !tool.care().isRepeatable())) {
            return stored.with(Status.UNKNOWN, Wording.of("call.unknown-outcome"));
        }
        if (stored != null && stored.status() != Status.APPROVED) {
            return stored;
        }
        Step step = started(key, request);
        if (request.name().isBlank()) {
            return step.with(Status.FAILED, Wording.of("call.unreadable"));
        }
        if (tool == null) {
            return step.with(
                    Status.FAILED, Wording.of("call.unknown-tool", request.name(), String.join(", ", tools.keySet())));
        }
        Optional<String> fault = place < MOST_AT_ONCE
                ? faultIn(request.arguments(), tool)
                : Optional.of(Wording.of("call.too-many", MOST_AT_ONCE));
        if (fault.isPresent()) {
            return step.with(Status.FAILED, fault.get());
        }
        if (!journal.mayAct() && !tool.isFitToRehearse()) {
            return step.with(Status.DENIED, Wording.of("call.rehearsal"));
        }
        Optional<Step> obstacle = clearance.obstacle(step, tool);
        if (obstacle.isPresent()) {
            return obstacle.get();
        }
        if (tool.care() == Tool.Care.APPROVED_FIRST && stored == null) {
            return step.with(Status.WAITING, "");
        }
        // Started now, it would be cut off at once, and its outcome be unknown.
        return deadline.isOver() ? step.with(Status.FAILED, Wording.of("call.no-time")) : step;
    }

    private static Optional<String> faultIn(String arguments, Tool tool) {
        Optional<Map<String, Object>> given = Arguments.read(arguments);
        if (given.isEmpty()) {
            return Optional.of(Wording.of("call.malformed"));
        }
        List<?> required = tool.parameters().get("required") instanceof List<?> names ? names : List.of();
        return required.stream()
                .map(String::valueOf)
                .filter(name -> !given.get().containsKey(name))
                .findFirst()
                .map(name -> Wording.of("call.missing", name));
    }

    private Optional<Answer.Waiting> make(Step step, String id, int room, Deadline deadline) {
        Tool tool = requireNonNull(tools.get(step.name()));

        Step ended;
        List<Picture> images = List.of();
        try {
            Map<String, Object> arguments = Arguments.read(step.input()).orElseThrow();
            Tool.Result result = Spans.tool(
                    step, id, () -> tool.action().run(clearance.invocation(step.key()), arguments, deadline));
            if (isAudited(step) && (result.waiting() != null || result.challenge() != null)) {
                journal.audit(step, Journal.Audited.STOPPED, clearance.requesterOf(step.key()));
            }
            if (result.waiting() != null) {
                if (!tool.care().isRepeatable()) {
                    // It waits for a sign-in and has had no effect, so the next attempt makes it.
                    journal.save(step.with(Status.APPROVED, Wording.of("call.awaits-sign-in")));
                }
                return Optional.of(result.waiting());
            }
            images = result.images();
            ended = step.with(
                    result.failed() ? Status.FAILED : Status.DONE,
                    tool.care() == Tool.Care.DELEGATED ? result.text() : bounded(result.text(), room));
        } catch (CallFailed e) {
            // The request may have arrived, whatever became of the answer.
            ended = step.with(
                    Status.UNKNOWN,
                    Wording.of("call.failed", e.failure().detail()) + " " + Wording.of("call.unknown-outcome"));
        }
        if (!Thread.currentThread().isInterrupted()) {
            journal.save(
                    Stream.concat(Stream.of(ended), ToolImages.steps(step, images))
                            .toList(),
                    "");
        }
        return Optional.empty();
    }

    private Optional<Answer.Waiting> await(Step step, Future<Optional<Answer.Waiting>> future, Deadline deadline) {
        try {
            return future.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            future.cancel(true);
            journal.save(step.with(Status.UNKNOWN, Wording.of("call.unknown-outcome")));
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Journal.Stopped(null);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
        }
    }

    private static String bounded(String text, int room) {
        if (text.length() <= room) {
            return text;
        }
        int end = Character.isLowSurrogate(text.charAt(room)) ? room + 1 : room;
        return text.substring(0, end) + Wording.of("call.cut", text.length());
    }
}
