import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/**
 * Conversations through nodes that are killed, a database that crashes and a Slack that misbehaves, judged by what
 * Slack shows at the end. Usage: {@code Chaos [short] [SEED]}.
 */
final class Chaos {
    private static final String CHANNEL = "C0CHAOS";
    static final String DATABASE = "plenum";
    static final String QUESTION = "Is hail covered?";
    private static final double SLACK_FAULTS = 0.05;
    private static final double SECONDS_TO_RESUME = 15;
    static final long SECOND = 1_000_000_000;

    private static final String TASKS = "(select task_instance, version, picked, picked_by from turn_task union all"
            + " select task_instance, version, picked, picked_by from post_task union all"
            + " select task_instance, version, picked, picked_by from timer_task) t";

    private enum Fault {
        KILL,
        TERM,
        DATABASE
    }

    /** @param replaces whether a node that was stopped is started again */
    private record Plan(int nodes, int conversations, int gapMillis, boolean replaces, List<Fault> faults) {}

    private static final Plan FULL = new Plan(
            3,
            1000,
            150,
            true,
            List.of(Fault.KILL, Fault.DATABASE, Fault.KILL, Fault.TERM, Fault.KILL, Fault.DATABASE, Fault.KILL));
    private static final Plan SHORT = new Plan(2, 40, 300, false, List.of(Fault.DATABASE, Fault.KILL));

    private final Plan plan;
    private final Random random;
    private final Path folder;
    private final Postgres postgres;
    private final Slack slack;
    private final Map<String, String> environment;
    private final List<Node> nodes = new CopyOnWriteArrayList<>();
    private final List<String> threads = new CopyOnWriteArrayList<>();
    private final List<Fault> done = new ArrayList<>();
    private final Samples resumptions = new Samples();
    private final AtomicInteger copies = new AtomicInteger();
    private int orphans;

    private Chaos(Plan plan, long seed, Path folder, Postgres postgres, Slack slack) throws SQLException {
        this.plan = plan;
        this.random = new Random(seed);
        this.folder = folder;
        this.postgres = postgres;
        this.slack = slack;
        environment = new HashMap<>(slack.environment("0"));
        environment.put("PLENUM_DATABASE_URL", postgres.create(DATABASE));
        environment.put("PLENUM_SECRET_KEY", "the-secret-key-of-a-benchmark-and-nothing-else");
        // Nodes that live for half a minute would spend it compiling.
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx512m");
        environment.put("PLENUM_JSON_LOGS", "true");
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        List<String> given = new ArrayList<>(List.of(arguments));
        Plan plan = given.remove("short") ? SHORT : FULL;
        long seed = given.isEmpty() ? new Random().nextInt(1_000_000) : Long.parseLong(given.get(0));
        System.out.println("Seed " + seed);
        Path folder = Files.createTempDirectory("plenum-bench");
        boolean kept;
        try (Postgres postgres = new Postgres(folder);
                Slack slack = new Slack();
                ChaosAgents agents = new ChaosAgents()) {
            kept = new Chaos(plan, seed, folder, postgres, slack).run(agents);
        }
        if (!kept) {
            System.out.println("A promise was broken. The logs are in " + folder);
            System.exit(1);
        }
        PathUtils.deleteDirectory(folder);
    }

    private boolean run(ChaosAgents agents) throws IOException, InterruptedException, SQLException {
        try {
            CompletableFuture.allOf(IntStream.range(0, plan.nodes())
                            .mapToObj(i -> startNode())
                            .toArray(CompletableFuture[]::new))
                    .join();
            // With no tick, the script alone decides who speaks, however long a turn is held up.
            nodes.get(0)
                    .send(
                            "PUT",
                            "/api/v1/team",
                            "application/yaml",
                            ScriptedAgents.teamFile(agents.url()) + """
                      - id: %s
                        agents: [lead.bench.eth, claims.bench.eth]
                        settings:
                          processing.max_open_conversations: 1000
                          processing.facilitator_tick_interval: 10m
                          processing.conversation_force_conclude_by_facilitator_after: 30m
                    """.formatted(CHANNEL));
            Random slackRandom = new Random(random.nextLong());
            slack.misbehaves = () -> slackRandom.nextDouble() < SLACK_FAULTS;
            Random askingRandom = new Random(random.nextLong());
            for (int i = 0; i < plan.conversations(); i++) {
                after(i * plan.gapMillis(), () -> ask(askingRandom));
            }
            injectFaults();
            ChaosVerdict verdict = new ChaosVerdict(postgres, slack, threads, plan.conversations());
            verdict.awaitQuiet();
            double resumed = resumptions.percentile(1) / 1000;
            System.out.printf("%d nodes, %d conversations, faults %s%n", plan.nodes(), threads.size(), done);
            System.out.printf(
                    "Slack sent %d events twice and failed %d posts; %d agent calls were repeated%n",
                    copies.get(), slack.faults.get(), agents.repeats.get());
            System.out.printf("Stopped nodes left %d tasks, which resumed within %.1f s%n", orphans, resumed);
            return verdict.threadsAreWhole(agents.surplusTurns.get())
                    & ChaosVerdict.logsAreClean(folder, environment)
                    & resumed <= SECONDS_TO_RESUME;
        } finally {
            nodes.forEach(node -> node.process.destroyForcibly().onExit().join());
        }
    }

    /** Events overtake each other, and one in five comes twice. */
    private void ask(Random chance) {
        ObjectNode question = slack.write(CHANNEL, "", QUESTION);
        threads.add(question.get("ts").asText());
        after(chance.nextInt(1000), () -> slack.deliver(question, 60));
        if (chance.nextInt(5) == 0) {
            copies.incrementAndGet();
            after(chance.nextInt(3000), () -> slack.deliver(question, 60));
        }
    }

    private void injectFaults() throws IOException, InterruptedException, SQLException {
        long began = System.nanoTime();
        long gap = (long) plan.conversations()
                * plan.gapMillis()
                * 1_000_000
                / (plan.faults().size() + 1);
        for (Fault fault : plan.faults()) {
            TimeUnit.NANOSECONDS.sleep(began + gap * (done.size() + 1) - System.nanoTime());
            Thread.sleep(random.nextInt(1000));
            System.err.printf(
                    "%3d s: %s, after %d questions%n", (System.nanoTime() - began) / SECOND, fault, threads.size());
            if (fault == Fault.DATABASE) {
                postgres.crash();
                awaitDatabase();
            } else {
                stopNode(fault);
            }
            done.add(fault);
        }
    }

    private void stopNode(Fault fault) throws InterruptedException, SQLException {
        Node victim = busyNode();
        nodes.remove(victim);
        long stoppedAt = System.nanoTime();
        if (fault == Fault.KILL) {
            victim.process.destroyForcibly();
        } else {
            victim.process.destroy();
        }
        victim.process.onExit().join();
        // Until now, Slack went on sending events to it.
        slack.nodes.remove(victim.at("/"));
        CompletableFuture<Void> replacement = plan.replaces() ? startNode() : CompletableFuture.completedFuture(null);
        try (Connection database = postgres.connect(DATABASE);
                Statement sql = database.createStatement()) {
            orphans += sql.executeUpdate(
                    "create temporary table orphan as select task_instance, version from " + tasksOf(victim));
            // Giving a task back raises its version once, and picking it again a second time.
            String forgetResumed = "delete from orphan o where not exists (select from " + TASKS
                    + " where t.task_instance = o.task_instance and t.version < o.version + 2)";
            while (sql.executeQuery("select from orphan").next() && System.nanoTime() - stoppedAt < 60 * SECOND) {
                Thread.sleep(250);
                sql.execute(forgetResumed);
            }
            resumptions.addSince(stoppedAt);
        } finally {
            replacement.join();
        }
    }

    /** Stopping a node that has no work would prove nothing. */
    private Node busyNode() throws SQLException, InterruptedException {
        int first = random.nextInt(nodes.size());
        for (int i = first; ; i++) {
            Node node = nodes.get(i % nodes.size());
            if (i > first + 50 || postgres.number(DATABASE, "select count(*) from " + tasksOf(node)) > 0) {
                return node;
            }
            Thread.sleep(100);
        }
    }

    private static String tasksOf(Node node) {
        return TASKS + " where picked and picked_by like '" + node.process.pid() + "@%'";
    }

    private CompletableFuture<Void> startNode() {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        Node node = new Node(folder, environment);
                        nodes.add(node);
                        slack.nodes.add(node.at("/"));
                    } catch (IOException | InterruptedException e) {
                        throw new CompletionException(e);
                    }
                },
                work -> new Thread(work).start());
    }

    private void awaitDatabase() throws InterruptedException, SQLException {
        for (int attempt = 0; ; attempt++) {
            Thread.sleep(500);
            try {
                postgres.number(DATABASE, "select 1");
                return;
            } catch (SQLException down) {
                if (attempt == 120) {
                    throw down;
                }
            }
        }
    }

    private static void after(long millis, Runnable work) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(work);
    }
}
