package dev.plenum.scenario;

import dev.plenum.core.Cost;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.team.file.LoadedTeam;
import dev.plenum.team.file.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads and plays scenarios against one team. */
public final class Scenarios {
    /** So that a recorded run is the same on any day. */
    private static final Instant RECORDED_START = Instant.parse("2026-01-05T09:00:00Z");

    private final LoadedTeam team;

    /**
     * What came of playing a scenario once.
     *
     * @param failures each as {@code FILE:LINE: text}; none if it passed
     * @param rightAnswer whether the outcome and the conclusion were as expected, whoever gave them
     */
    public record Result(List<String> failures, List<Message> transcript, boolean rightAnswer, int calls, Cost cost) {
        public boolean passed() {
            return failures.isEmpty();
        }
    }

    public Scenarios(LoadedTeam team) {
        this.team = team;
    }

    /** Plays a scenario's text as recorded. Refuses a bad team file or scenario. */
    public static List<String> failures(Path teamFile, String scenario) {
        return new Scenarios(LoadedTeam.withoutSecrets(teamFile, Map.of())).failures(scenario);
    }

    List<String> failures(String scenario) {
        return recorded(ScenarioReader.read("scenario", "scenario", scenario, team))
                .failures();
    }

    public Scenario read(Path file) {
        int limit = team.limits().teamFile();
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(limit + 1);
        } catch (IOException e) {
            throw Refusal.invalid(file
                    + (Files.exists(file)
                            ? ": This cannot be read. Check its permissions."
                            : ": There is no such scenario or folder. Check the path."));
        }
        if (bytes.length > limit) {
            throw Refusal.invalid(
                    file + ": The file is over the limit of " + limit + " bytes (plenum.limits.team-file).");
        }
        String text = TextFiles.decode(bytes).orElseThrow(() -> Refusal.invalid(file + ": This " + TextFiles.NOT_TEXT));
        return ScenarioReader.read(
                file.toString(), String.valueOf(file.getFileName()).replaceFirst("(?i)\\.ya?ml$", ""), text, team);
    }

    public Result recorded(Scenario scenario) {
        Simulation run = new Simulation(team, scenario, RECORDED_START);
        return play(scenario, run, new RecordedPlayer(run));
    }

    public Result live(Scenario scenario, AgentRuntime runtime, Instant start) {
        Simulation run = new Simulation(team, scenario, start);
        return play(scenario, run, new LivePlayer(run, runtime));
    }

    private static Result play(Scenario scenario, Simulation run, Player player) {
        int at = 0;
        try {
            List<Scenario.Line> script = scenario.script();
            for (int place = 0; place < script.size(); place++) {
                Scenario.Line line = script.get(place);
                at = line.number();
                run.holdBack(
                        place + 1 < script.size() && script.get(place + 1) instanceof Scenario.RunsOut next
                                ? next.stops()
                                : List.of());
                if (line instanceof Scenario.RunsOut budget) {
                    run.apply(budget.reading());
                }
                player.play(line);
            }
            player.finish(scenario.expect().staysOpen());
        } catch (Derailed stopped) {
            return new Result(
                    List.of(scenario.at(at) + stopped.getMessage()),
                    run.report().messages(),
                    false,
                    run.meter.calls(),
                    run.meter.cost());
        }
        return new Result(
                scenario.expect().unmetIn(run).stream()
                        .map(unmet -> scenario.at(unmet.line()) + unmet.value())
                        .toList(),
                run.report().messages(),
                scenario.expect().unmetByAnswerOf(run).isEmpty(),
                run.meter.calls(),
                run.meter.cost());
    }
}
