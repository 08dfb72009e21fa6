import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** Plenum and the peer in turns, on one PostgreSQL, one Slack and one pair of agents. */
final class Race {
    private static final String CHANNEL = "C0RACE";
    private static final String UNHURRIED = "C0TICKS";
    private static final int IN_FLIGHT = 64;
    private static final int WARM_UP = Integer.getInteger("warm-up", 5000);
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int PER_ROUND = 640;
    private static final int ONE_BY_ONE = 100;

    private record Runner(
            String name, URI address, Process process, Samples rates, Samples handOffs, Samples slowHandOffs) {
        Runner(String name, URI address, Process process) {
            this(name, address, process, new Samples(), new Samples(), new Samples());
        }
    }

    private Race() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        Path folder = Files.createTempDirectory("plenum-bench");
        try (Postgres postgres = new Postgres(folder);
                Slack slack = new Slack();
                ScriptedAgents agents = new ScriptedAgents();
                Node plenum = new Node(folder, with(slack, Map.of("PLENUM_DATABASE_URL", postgres.create("plenum"))));
                Peer peer = new Peer(with(
                        slack,
                        Map.of(
                                "DATABASE_URL",
                                postgres.create("peer"),
                                "AGENT_URL",
                                agents.url().toString())))) {
            plenum.send(
                    "PUT",
                    "/api/v1/team",
                    "application/yaml",
                    agents.teamFile() + """
                      - { id: %1$s, agents: [lead.bench.eth, claims.bench.eth], settings: { %3$s } }
                      - { id: %2$s, agents: [lead.bench.eth, claims.bench.eth], settings: { %3$s,
                          processing.facilitator_early_wake: false } }
                    """.formatted(CHANNEL, UNHURRIED, "processing.max_open_conversations: 1000"));
            Traffic traffic = new Traffic(slack);
            Runner ours = new Runner("plenum", plenum.at("/"), plenum.process);
            Runner theirs = new Runner("peer", peer.root, peer.process);
            // Node's compiler is done far sooner than Java's.
            traffic.run(theirs.address(), CHANNEL, IN_FLIGHT, PER_ROUND);
            traffic.run(ours.address(), CHANNEL, IN_FLIGHT, WARM_UP);
            double ourBytes = postgres.bytes("plenum");
            double theirBytes = postgres.bytes("peer");
            for (int round = 0; round < ROUNDS; round++) {
                lap(ours, traffic, agents);
                lap(theirs, traffic, agents);
            }
            double conversations = ROUNDS * (PER_ROUND + ONE_BY_ONE);
            System.out.println("                            Plenum      peer   ratio");
            report("turns per second", ours.rates().median(), theirs.rates().median());
            report(
                    "hand-off, median ms",
                    ours.handOffs().median(),
                    theirs.handOffs().median());
            report(
                    "hand-off, p99 ms",
                    ours.slowHandOffs().median(),
                    theirs.slowHandOffs().median());
            report(
                    "KB per conversation",
                    (postgres.bytes("plenum") - ourBytes) / conversations / 1024,
                    (postgres.bytes("peer") - theirBytes) / conversations / 1024);
            report(
                    "MB resident",
                    Processes.residentMegabytes(ours.process()),
                    Processes.residentMegabytes(theirs.process()));
            if (arguments.length == 0) {
                withSlowAgents(ours, traffic, agents);
            }
        }
        PathUtils.deleteDirectory(folder);
    }

    private static void lap(Runner runner, Traffic traffic, ScriptedAgents agents) throws InterruptedException {
        double rate = traffic.run(runner.address(), CHANNEL, IN_FLIGHT, PER_ROUND);
        agents.handOffs.clear();
        traffic.run(runner.address(), CHANNEL, 1, ONE_BY_ONE);
        runner.rates().add(rate);
        runner.handOffs().add(agents.handOffs.median());
        runner.slowHandOffs().add(agents.handOffs.percentile(0.99));
        System.err.printf(
                "%s: %.0f turns per second, hand-off %.1f ms%n", runner.name(), rate, agents.handOffs.median());
    }

    private static void withSlowAgents(Runner ours, Traffic traffic, ScriptedAgents agents)
            throws InterruptedException {
        agents.thinking = Duration.ofSeconds(1);
        traffic.run(ours.address(), CHANNEL, 1, 3);
        System.out.printf(
                "With 1 s agents, a conversation takes %.3f times their own time%n",
                traffic.durations.median() / ScriptedAgents.CALLS / 1000);
        traffic.run(ours.address(), UNHURRIED, 1, 1);
        System.out.printf(
                "With early wake off, %.2f times%n", traffic.durations.median() / ScriptedAgents.CALLS / 1000);
    }

    private static void report(String what, double ours, double theirs) {
        System.out.printf("%-24s %9.1f %9.1f %7.2f%n", what, ours, theirs, ours / theirs);
    }

    private static Map<String, String> with(Slack slack, Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(slack.environment("0"));
        environment.putAll(more);
        return environment;
    }
}
