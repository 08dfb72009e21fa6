package dev.plenum.engine.turn;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.prompt.SentPrompt;
import dev.plenum.runtime.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an attempt has noted and not yet stored. Its threads share it. */
final class Unsaved {
    private final Map<String, Step> steps = new LinkedHashMap<>();
    private final List<Charge> charges = new ArrayList<>();
    private @Nullable Sent sent;

    record Charge(EnsName agent, Cost cost) {}

    /** @param copies those that the prompt refers to */
    record Sent(SentPrompt prompt, List<String> copies) {}

    record Taken(@Nullable Sent sent, List<Charge> charges, List<Step> steps) {}

    synchronized void add(Step step) {
        steps.put(step.key(), step);
    }

    synchronized void add(Charge charge) {
        charges.add(charge);
    }

    /** It takes the place of an earlier one. */
    synchronized void add(Sent prompt) {
        sent = prompt;
    }

    /** For a step that has been stored in the place of a call that waited. */
    synchronized void drop(Step stored) {
        steps.remove(stored.key());
    }

    /** Calls that wait for a person are stored only as the turn begins to wait. */
    synchronized Taken take(boolean nowWaits) {
        List<Step> due = steps.values().stream()
                .filter(step -> nowWaits || step.status() != Step.Status.WAITING)
                .toList();
        Taken taken = new Taken(sent, List.copyOf(charges), due);
        sent = null;
        charges.clear();
        due.forEach(step -> steps.remove(step.key()));
        return taken;
    }

    /** What has been noted since is newer, and stands. */
    synchronized void putBack(Taken taken) {
        sent = sent == null ? taken.sent() : sent;
        charges.addAll(taken.charges());
        List<Step> since = List.copyOf(steps.values());
        steps.clear();
        taken.steps().forEach(this::add);
        since.forEach(this::add);
    }
}
