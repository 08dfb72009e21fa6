package dev.plenum.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table of the team beside the {@link Baseline}. Both are held to the same expectations: those of the answer. */
public final class Comparison {
    private static final String ROW = "%-10s %13s %8s %10s %8s";

    private Comparison() {}

    /** Both lists have the same scenarios in the same order. */
    public static List<String> of(List<Tally> team, List<Tally> baseline) {
        List<String> lines = new ArrayList<>(List.of(
                "",
                "Judged by outcome and conclusion alone. Calls, tokens and seconds are for one run.",
                "",
                ROW.formatted("", "passed", "calls", "tokens", "seconds")));
        for (int i = 0; i < team.size(); i++) {
            lines.add(team.get(i).scenario().name());
            lines.add(row("  team", List.of(team.get(i))));
            lines.add(row("  one call", List.of(baseline.get(i))));
            if (isJudged(baseline.get(i))) {
                baseline.get(i).failures().stream().limit(1).forEach(failure -> lines.add("    " + failure));
            }
        }
        lines.addAll(List.of("", "All scenarios", row("  team", team), row("  one call", baseline)));
        if (!team.stream().allMatch(Comparison::isJudged)) {
            lines.add(
                    "A dash marks a scenario that expects no answer that one call could give. It is in neither pass rate.");
        }
        if (runsOf(Stream.concat(team.stream(), baseline.stream())).stream()
                .anyMatch(run -> run.cost().estimatedTokens() > 0)) {
            lines.add("Some tokens are estimated, since no count came with them.");
        }
        return lines;
    }

    private static String row(String side, List<Tally> tallies) {
        List<Scenarios.Result> runs = runsOf(tallies.stream());
        List<Scenarios.Result> judged = runsOf(tallies.stream().filter(Comparison::isJudged));
        long right = judged.stream().filter(Scenarios.Result::rightAnswer).count();
        long calls = runs.stream().mapToLong(Scenarios.Result::calls).sum();
        long tokens = runs.stream().mapToLong(run -> run.cost().tokens()).sum();
        long millis =
                tallies.stream().mapToLong(tally -> tally.time().toMillis()).sum();
        double count = runs.size();
        return ROW.formatted(
                side,
                judged.isEmpty() ? "-" : right + "/" + judged.size() + " " + right * 100 / judged.size() + "%",
                String.format(Locale.ROOT, "%.1f", calls / count),
                Math.round(tokens / count),
                String.format(Locale.ROOT, "%.1f", millis / 1000.0 / count));
    }

    private static List<Scenarios.Result> runsOf(Stream<Tally> tallies) {
        return tallies.flatMap(tally -> tally.runs().stream()).toList();
    }

    private static boolean isJudged(Tally tally) {
        return tally.scenario().expect().judgesTheAnswer();
    }
}
