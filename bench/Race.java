import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * Plenum and the peer in turns, on one PostgreSQL, one Slack and one pair of agents. Usage: {@code Race [ticks]}, where
 * {@code ticks} times only a conversation without early wake.
 */
final class Race {
    private static final String CHANNEL = "C0RACE";
    private static final String UNHURRIED = "C0TICKS";
    private static final int IN_FLIGHT = 64;
    private static final Duration WARM_UP = Duration.ofSeconds(Integer.getInteger("warm-up", 60));
    private static final Duration ROUND = Duration.ofSeconds(15);
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int ONE_BY_ONE = 100;

    private enum Measure {
        RATE("turns per second"),
        HAND_OFF("hand-off, median ms"),
        SLOW_HAND_OFF("hand-off, p99 ms"),
        CPU("CPU ms per turn"),
        DATABASE_CPU("  and of PostgreSQL"),
        OWN_CPU("  and of the benchmark"),
        MEMORY("MB resident"),
        BYTES("KB per conversation");

        private final String label;

        Measure(String label) {
            this.label = label;
        }
    }

    /** @param name also that of its database */
    private record Runner(String name, URI address, Process process, Map<Measure, Samples> samples) {
        Runner(String name, URI address, Process process) {
            this(name, address, process, new EnumMap<>(Measure.class));
        }

        Samples of(Measure measure) {
            return samples.computeIfAbsent(measure, first -> new Samples());
        }
    }

    private final Postgres postgres;
    private final Slack slack;
    private final ScriptedAgents agents;
    private final Traffic traffic;

    private Race(Postgres postgres, Slack slack, ScriptedAgents agents) {
        this.postgres = postgres;
        this.slack = slack;
        this.agents = agents;
        this.traffic = new Traffic(slack);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        Path folder = Files.createTempDirectory("plenum-bench");
        try (Postgres postgres = new Postgres(folder);
                Slack slack = new Slack();
                ScriptedAgents agents = new ScriptedAgents();
                Node plenum = new Node(folder, with(slack, asInstalled(postgres.create("plenum"))))) {
            plenum.send(
                    "PUT",
                    "/api/v1/team",
                    "application/yaml",
                    agents.teamFile() + """
                      - { id: %1$s, agents: [lead.bench.eth, claims.bench.eth], settings: { %3$s } }
                      - { id: %2$s, agents: [lead.bench.eth, claims.bench.eth], settings: { %3$s,
                          processing.facilitator_early_wake: false } }
                    """.formatted(CHANNEL, UNHURRIED, "processing.max_open_conversations: 1000"));
            Race race = new Race(postgres, slack, agents);
            Runner ours = new Runner("plenum", plenum.at("/"), plenum.process);
            if (List.of(arguments).contains("ticks")) {
                race.withSlowAgents(ours, UNHURRIED, 1);
            } else {
                race.againstThePeer(ours);
                race.withSlowAgents(ours, CHANNEL, 3);
            }
        }
        PathUtils.deleteDirectory(folder);
    }

    /** In a checkout, a build's first service would also hold on to its classes, to save them as it stops. */
    private static Map<String, String> asInstalled(String database) {
        return Map.of(
                "PLENUM_DATABASE_URL",
                database,
                "JAVA_OPTS",
                "-Xshare:auto " + System.getenv().getOrDefault("JAVA_OPTS", ""));
    }

    private void againstThePeer(Runner ours) throws IOException, InterruptedException, SQLException {
        Map<String, String> addresses = Map.of(
                "DATABASE_URL",
                postgres.create("peer"),
                "AGENT_URL",
                agents.url().toString());
        try (Peer peer = new Peer(with(slack, addresses))) {
            Runner theirs = new Runner("peer", peer.root, peer.process);
            traffic.runFor(List.of(theirs.address()), CHANNEL, IN_FLIGHT, WARM_UP);
            traffic.runFor(List.of(ours.address()), CHANNEL, IN_FLIGHT, WARM_UP);
            for (int round = 0; round < ROUNDS; round++) {
                lap(ours);
                lap(theirs);
            }
            System.out.println("                            Plenum      peer   ratio");
            for (Measure measure : Measure.values()) {
                double our = ours.of(measure).median();
                double their = theirs.of(measure).median();
                System.out.printf("%-24s %9.2f %9.2f %7.2f%n", measure.label, our, their, our / their);
            }
        }
    }

    private void lap(Runner runner) throws IOException, InterruptedException, SQLException {
        slack.unheardEchoes.set(0);
        double rate = underLoad(runner);
        agents.handOffs.clear();
        traffic.run(runner.address(), CHANNEL, 1, ONE_BY_ONE);
        runner.of(Measure.RATE).add(rate);
        runner.of(Measure.HAND_OFF).add(agents.handOffs.median());
        runner.of(Measure.SLOW_HAND_OFF).add(agents.handOffs.percentile(0.99));
        System.err.printf(
                "%s: %.0f turns per second, hand-off %.1f ms, %d echoes not acknowledged%n",
                runner.name(), rate, agents.handOffs.median(), slack.unheardEchoes.get());
    }

    /** Gives turns per second. */
    private double underLoad(Runner runner) throws IOException, InterruptedException, SQLException {
        double bytes = postgres.bytes(runner.name());
        Map<Measure, Double> before = cpuSeconds(runner);
        long began = System.nanoTime();
        int conversations = traffic.runFor(List.of(runner.address()), CHANNEL, IN_FLIGHT, ROUND);
        double seconds = (System.nanoTime() - began) / 1e9;
        int turns = conversations * ScriptedAgents.CALLS;
        cpuSeconds(runner).forEach((user, after) -> runner.of(user).add((after - before.get(user)) * 1000 / turns));
        runner.of(Measure.MEMORY).add(Processes.residentMegabytes(runner.process()));
        runner.of(Measure.BYTES).add((postgres.bytes(runner.name()) - bytes) / conversations / 1024);
        return turns / seconds;
    }

    private Map<Measure, Double> cpuSeconds(Runner runner) throws IOException {
        return Map.of(
                Measure.CPU, Processes.cpuSeconds(runner.process()),
                Measure.DATABASE_CPU, postgres.cpuSeconds(),
                Measure.OWN_CPU, Processes.cpuSeconds(ProcessHandle.current()));
    }

    private void withSlowAgents(Runner ours, String channel, int conversations) throws InterruptedException {
        agents.thinking = Duration.ofSeconds(1);
        traffic.run(ours.address(), channel, 1, conversations);
        System.out.printf(
                "With 1 s agents, a conversation takes %.3f times their own time%n",
                traffic.durations.median() / ScriptedAgents.CALLS / 1000);
    }

    private static Map<String, String> with(Slack slack, Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(slack.environment("0"));
        environment.putAll(more);
        return environment;
    }
}
