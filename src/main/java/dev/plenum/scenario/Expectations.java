package dev.plenum.scenario;

import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a scenario says must hold at its end. */
public record Expectations(
        List<At<EnsName>> called,
        List<At<EnsName>> notCalled,
        Optional<At<String>> outcome,
        List<At<String>> conclusionContains,
        List<At<String>> conclusionContainsAny,
        Optional<At<Integer>> maxTurns) {
    static final String OPEN = "open";

    /** A value and its line in the file. */
    public record At<T>(int line, T value) {}

    boolean staysOpen() {
        return outcome.filter(wanted -> wanted.value().equals(OPEN)).isPresent();
    }

    /** A sentence for each that does not hold. */
    List<At<String>> unmetIn(Simulation run) {
        RunReport report = run.report();
        List<At<String>> unmet = new ArrayList<>();
        for (At<EnsName> agent : called) {
            if (report.whyCalled(agent.value()).isEmpty()) {
                unmet.add(new At<>(agent.line(), run.whyNoTurn(agent.value())));
            }
        }
        for (At<EnsName> agent : notCalled) {
            // A misspelt name would pass for ever.
            if (run.team().agent(agent.value()).isEmpty()
                    && run.channel().inRoom(agent.value()).isEmpty()) {
                unmet.add(new At<>(agent.line(), run.whyNoTurn(agent.value())));
            }
            report.whyCalled(agent.value())
                    .ifPresent(why -> unmet.add(new At<>(agent.line(), agent.value() + " was called. " + why)));
        }
        unmet.addAll(unmetByAnswerOf(run));
        maxTurns.filter(most -> report.turns() > most.value())
                .ifPresent(most -> unmet.add(new At<>(
                        most.line(),
                        "It took %s turns, and max_turns is %s.".formatted(report.turns(), most.value()))));
        return unmet;
    }

    /** Whether it expects something of the answer that one call to a model could give too. */
    boolean judgesTheAnswer() {
        return outcome.map(wanted -> !Set.of(Outcome.EXPIRED.toString(), Outcome.CANCELLED.toString())
                        .contains(wanted.value()))
                .orElse(!conclusionContains.isEmpty() || !conclusionContainsAny.isEmpty());
    }

    List<At<String>> unmetByAnswerOf(Simulation run) {
        return unmetByAnswer(
                run.outcome(),
                run.state().isOpen() ? "" : run.report().whyClosed(),
                run.report().conclusion());
    }

    /** Leaves out who was called, and how many turns it took. */
    List<At<String>> unmetByAnswer(String ended, String why, @Nullable String conclusion) {
        List<At<String>> unmet = new ArrayList<>();
        outcome.filter(wanted -> !wanted.value().equals(ended))
                .ifPresent(wanted -> unmet.add(new At<>(
                        wanted.line(),
                        "The outcome is %s, not %s. %s"
                                .formatted(ended, wanted.value(), why)
                                .strip())));
        conclusionContains.forEach(words -> lacking(List.of(words), conclusion).ifPresent(unmet::add));
        lacking(conclusionContainsAny, conclusion).ifPresent(unmet::add);
        return unmet;
    }

    private static Optional<At<String>> lacking(List<At<String>> choices, @Nullable String conclusion) {
        if (choices.isEmpty()
                || (conclusion != null
                        && choices.stream()
                                .anyMatch(words -> comparable(conclusion).contains(comparable(words.value()))))) {
            return Optional.empty();
        }
        String wanted = choices.stream().map(words -> '"' + words.value() + '"').collect(Collectors.joining(" or "));
        return Optional.of(new At<>(
                choices.get(0).line(),
                conclusion == null
                        ? "There is no conclusion to contain %s.".formatted(wanted)
                        : "The conclusion does not contain %s. It is %s"
                                .formatted(wanted, RunReport.quote(conclusion))));
    }

    private static String comparable(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replaceAll("\\s+", " ")
                .replace('’', '\'')
                .toLowerCase(Locale.ROOT);
    }
}
