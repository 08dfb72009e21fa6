package dev.plenum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.cli.startup.Environment;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.LoadedLibrary;
import dev.plenum.onchain.OwnWallet;
import dev.plenum.platform.http.Outbound;
import dev.plenum.runtime.ProviderCatalog;
import dev.plenum.runtime.Runtimes;
import dev.plenum.scenario.Baseline;
import dev.plenum.scenario.Comparison;
import dev.plenum.scenario.JUnitReport;
import dev.plenum.scenario.Scenario;
import dev.plenum.scenario.Scenarios;
import dev.plenum.scenario.Tally;
import dev.plenum.team.Model;
import dev.plenum.team.example.ModelFinder;
import dev.plenum.team.file.LoadedTeam;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = {
            "Play scenarios on a team's rules and templates.",
            "Exits with 0 if all pass, 1 if one fails, and 2 for a bad file or option."
        })
final class RunScenarios implements Callable<Integer> {
    private static final int MOST_REPEATS = 1000;

    @Parameters(index = "0", paramLabel = "TEAM_FILE", description = "The team file.")
    private Path teamFile;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "SCENARIO",
            description = "Scenario files, or folders of them.")
    private List<Path> paths;

    @Option(names = "--live", description = "Call the team's models and endpoints, in place of the recorded replies.")
    private boolean live;

    @Option(
            names = "--find-model",
            description = "With --live: put agents that have no model on the provider whose key is set.")
    private boolean findModel;

    @Option(
            names = "--baseline",
            description = "With --live: also give each scenario to one call of the facilitator's model, and compare.")
    private boolean baseline;

    @Option(names = "--repeat", paramLabel = "N", description = "With --live: play each scenario N times.")
    private int repeat = 1;

    @Option(
            names = "--min-pass-rate",
            paramLabel = "RATE",
            description =
                    "With --live: the share of each scenario's runs that must pass, as 0.8 or 80%%. Default: all.")
    private @Nullable String minPassRate;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable Path junit;

    private final Environment environment;
    private final Terminal terminal;

    RunScenarios(Environment environment, Terminal terminal) {
        this.environment = environment;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try {
            return run();
        } catch (Refusal refusal) {
            terminal.remark(refusal.getMessage());
            return 2;
        }
    }

    private int run() {
        if (!live && (findModel || baseline || repeat != 1 || minPassRate != null)) {
            throw Refusal.invalid(
                    "--find-model, --baseline, --repeat and --min-pass-rate need --live. A recorded run is the same each time.");
        }
        if (repeat < 1 || repeat > MOST_REPEATS) {
            throw Refusal.invalid("--repeat takes 1 to " + MOST_REPEATS + ".");
        }
        if (junit != null && junit.toString().matches("(?i).*\\.ya?ml")) {
            throw Refusal.invalid(
                    "--junit would write its report over " + junit + ". Give it a name such as report.xml.");
        }
        BigDecimal needed = minPassRate == null ? BigDecimal.ONE : rate(minPassRate);
        LoadedTeam team = team();
        Scenarios scenarios = new Scenarios(team);
        List<Scenario> all = read(scenarios);
        // Now too, so that a bad path is known before any model is paid, and no older report is left.
        writeReport(List.of());
        List<Tally> tallies = live ? playLive(team, scenarios, all, needed) : play(all, scenarios::recorded, needed);
        long failed = tallies.stream().filter(tally -> !tally.passed()).count();
        String rate = Tally.rate(tallies.stream().mapToLong(Tally::passes).sum(), (long) repeat * all.size());
        terminal.print((all.size() - failed) + " passed, " + failed + " failed" + (live ? " (" + rate + ")." : "."));
        writeReport(tallies);
        return failed == 0 ? 0 : 1;
    }

    private LoadedTeam team() {
        Map<String, String> variables = environment.variables();
        if (!live) {
            return LoadedTeam.withoutSecrets(teamFile, variables);
        }
        LoadedTeam team = LoadedTeam.of(teamFile, variables);
        return findModel ? onFoundModel(team) : team;
    }

    private LoadedTeam onFoundModel(LoadedTeam team) {
        Clock clock = Clock.systemUTC();
        Outbound outbound = Outbound.from(environment.variables());
        Runtimes runtimes = Runtimes.of(team, outbound, OwnWallet.throwaway(), clock);
        try {
            ModelFinder finder = new ModelFinder(
                    environment.variables(),
                    environment.value("plenum.example-model"),
                    new ProviderCatalog(runtimes, outbound, clock),
                    LocalDate.now(clock));
            return team.onFoundModel(finder, terminal::remark);
        } finally {
            runtimes.endPrograms();
        }
    }

    private static BigDecimal rate(String text) {
        if (text.matches("(\\d+(\\.\\d+)?|\\.\\d+)%?")) {
            BigDecimal rate = new BigDecimal(text.replace("%", "")).movePointLeft(text.endsWith("%") ? 2 : 0);
            if (rate.compareTo(BigDecimal.ONE) <= 0) {
                return rate;
            }
        }
        throw Refusal.invalid("--min-pass-rate takes 0 to 1, or a percentage with its sign: 0.8 or 80%.");
    }

    /** Refuses with the problems of every file. */
    private List<Scenario> read(Scenarios scenarios) {
        List<Scenario> all = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Path file : paths.stream()
                .flatMap(path -> filesIn(path).stream())
                .distinct()
                .toList()) {
            try {
                all.add(scenarios.read(file));
            } catch (Refusal refusal) {
                problems.add(refusal.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw Refusal.invalid(String.join("\n", problems));
        }
        return all;
    }

    private List<Path> filesIn(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> walk = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = walk.filter(Files::isRegularFile)
                    .filter(file -> path.relativize(file).toString().matches("(?i)(?!(.*[/\\\\])?\\.).*\\.ya?ml"))
                    .filter(file -> !file.toAbsolutePath()
                            .normalize()
                            .equals(teamFile.toAbsolutePath().normalize()))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw Refusal.invalid(path + ": This folder holds no scenario. Their names end in .yaml or .yml.");
            }
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw Refusal.invalid(path + ": This folder cannot be read. Check its permissions and links.");
        }
    }

    private List<Tally> playLive(LoadedTeam team, Scenarios scenarios, List<Scenario> all, BigDecimal needed) {
        for (Model model : team.team().models().values()) {
            terminal.remark("Model " + model.name() + " is " + model.model() + " from " + model.provider() + ".");
        }
        if (team.team().agents().values().stream()
                .allMatch(agent -> agent.model() == null && agent.endpoint() == null)) {
            terminal.remark("The team answers offline, which tests no prompt. Add --find-model to give it a model.");
        }
        Clock clock = Clock.systemUTC();
        Outbound outbound = Outbound.from(environment.variables());
        LoadedLibrary library = Runtimes.libraryOf(team, outbound, clock);
        Runtimes runtimes = Runtimes.of(team, library, outbound, OwnWallet.throwaway(), clock);
        try {
            Baseline oneCall = baseline ? new Baseline(team, runtimes, all) : null;
            List<Tally> tallies = play(
                    all,
                    scenario -> {
                        library.useVerifiedAnswers(scenario.verified());
                        return scenarios.live(scenario, runtimes, clock.instant());
                    },
                    needed);
            if (oneCall != null) {
                terminal.remark("Giving each scenario to one call.");
                List<Tally> alone = all.stream()
                        .map(scenario -> {
                            library.useVerifiedAnswers(scenario.verified());
                            return tally(scenario, same -> oneCall.play(same, clock.instant()), needed);
                        })
                        .toList();
                Comparison.of(tallies, alone).forEach(terminal::print);
                terminal.print("");
            }
            return tallies;
        } finally {
            runtimes.endPrograms();
        }
    }

    private List<Tally> play(List<Scenario> all, Function<Scenario, Scenarios.Result> once, BigDecimal needed) {
        List<Tally> tallies = new ArrayList<>();
        for (Scenario scenario : all) {
            Tally tally = tally(scenario, once, needed);
            terminal.print(
                    (tally.passed() ? "ok    " : "FAIL  ") + scenario.name() + (live ? " (" + tally.rate() + ")" : ""));
            tally.failures().forEach(failure -> terminal.print("      " + failure));
            if (live) {
                tally.transcript().forEach(message -> terminal.print("        " + message));
            }
            tallies.add(tally);
        }
        return tallies;
    }

    private Tally tally(Scenario scenario, Function<Scenario, Scenarios.Result> once, BigDecimal needed) {
        long began = System.nanoTime();
        List<Scenarios.Result> runs =
                Stream.generate(() -> once.apply(scenario)).limit(repeat).toList();
        return new Tally(scenario, runs, needed, Duration.ofNanos(System.nanoTime() - began));
    }

    private void writeReport(List<Tally> tallies) {
        if (junit == null) {
            return;
        }
        try {
            Path folder = junit.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(junit, JUnitReport.of(teamFile.toString(), tallies), UTF_8);
        } catch (IOException e) {
            throw Refusal.invalid(junit + ": The report cannot be written there. Check the path and its permissions.");
        }
    }
}
