import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** How cost grows with the work. Usage: {@code Load [idle] [length] [open] [history]}; all by default. */
final class Load {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String DATABASE = "plenum";
    private static final String PASS = "{\"choices\":[{\"message\":{\"content\":\":pass:\"}}]}";

    /** A pass on the first turn would close the conversation. */
    private static final String THINKING = PASS.replace(":pass:", "Thinking.");

    private static final int OPEN = 10_000;
    private static final int SLOW = 1_000;
    private static final int TICKING = 100;
    private static final int STORED_CONVERSATIONS = 100_000;
    private static final int PER_ROUND = 320;

    private Load() {}

    public static void main(String[] arguments) throws Exception {
        List<String> parts = arguments.length == 0 ? List.of("idle", "length", "open", "history") : List.of(arguments);
        Path folder = Files.createTempDirectory("plenum-bench");
        try (Postgres postgres = new Postgres(folder)) {
            if (!parts.equals(List.of("history"))) {
                inASmallHeap(folder, postgres, parts);
            }
            if (parts.contains("history")) {
                withHistory(folder, postgres);
            }
        }
        PathUtils.deleteDirectory(folder);
    }

    private static void inASmallHeap(Path folder, Postgres postgres, List<String> parts) throws Exception {
        Queue<HttpExchange> held = new ConcurrentLinkedQueue<>();
        HttpServer agents = Loopback.serve();
        agents.createContext("/quick", exchange -> {
            exchange.getRequestBody().readAllBytes();
            Loopback.send(exchange, 200, PASS);
        });
        agents.createContext("/thinking", exchange -> {
            exchange.getRequestBody().readAllBytes();
            Loopback.send(exchange, 200, THINKING);
        });
        agents.createContext("/slow", held::add);
        try (Node node =
                new Node(folder, Map.of("PLENUM_DATABASE_URL", postgres.create(DATABASE), "JAVA_OPTS", "-Xmx512m"))) {
            node.send("PUT", "/api/v1/team", "application/yaml", """
                    agents:
                      - { name: quick.bench.eth, role: facilitator, endpoint: { url: "%1$s/quick", protocol: chat_completions } }
                      - { name: thinking.bench.eth, role: facilitator, endpoint: { url: "%1$s/thinking", protocol: chat_completions } }
                      - { name: slow.bench.eth, role: facilitator, endpoint: { url: "%1$s/slow", protocol: chat_completions } }
                    channels:
                      - { id: long, agents: [quick.bench.eth] }
                      - { id: open, agents: [thinking.bench.eth], settings: { %2$s, %3$s: 10m } }
                      - { id: slow, agents: [slow.bench.eth], settings: { %2$s, %3$s: 10m, processing.turn_timeout: 10m } }
                      - { id: ticking, agents: [thinking.bench.eth], settings: { %2$s, %3$s: 5 } }
                    """.formatted(
                            Loopback.at(agents, ""),
                            "processing.conversation_force_conclude_by_facilitator_after: 1h",
                            "processing.facilitator_tick_interval"));
            if (parts.contains("idle")) {
                idle(node);
            }
            if (parts.contains("length")) {
                for (int messages : List.of(50, 100, 200)) {
                    length(node, postgres, messages);
                }
            }
            if (parts.contains("open")) {
                manyOpen(node, postgres, held);
            }
            node.process.destroyForcibly();
        } finally {
            agents.stop(0);
        }
    }

    private static void manyOpen(Node node, Postgres postgres, Queue<HttpExchange> held) throws Exception {
        open(node, "open", OPEN);
        open(node, "slow", SLOW);
        await(() -> held.size() >= SLOW && postgres.number(DATABASE, "select count(*) from turn_task") == SLOW);
        open(node, "ticking", TICKING);
        Map<String, Double> before = metrics(node);
        Thread.sleep(15_000);
        Map<String, Double> after = metrics(node);
        System.out.printf(
                "%.0f conversations open and %d calls in flight in a 512 MB heap, %.0f MB resident%n",
                after.get("plenum_conversations_open"), held.size(), Processes.residentMegabytes(node.process));
        double fired = rise(before, after, "plenum_timer_lateness_seconds_count");
        System.out.printf(
                "Of %.0f timers, %.1f%% were at most 1 s late; the mean was %.0f ms%n",
                fired,
                100 * rise(before, after, "plenum_timer_lateness_seconds_bucket{le=\"1.0\"}") / fired,
                1000 * rise(before, after, "plenum_timer_lateness_seconds_sum") / fired);
    }

    private static void idle(Node node) throws InterruptedException {
        Thread.sleep(10_000);
        for (int seconds : List.of(15, 60)) {
            double before = Processes.cpuSeconds(node.process);
            Thread.sleep(seconds * 1000L);
            System.out.printf(
                    "Over the next %d s, an idle node uses %.2f%% of a core%n",
                    seconds, (Processes.cpuSeconds(node.process) - before) / seconds * 100);
        }
    }

    /** Each message gets a turn, whose prompt holds all the messages before it. */
    private static void length(Node node, Postgres postgres, int messages) throws Exception {
        String id = ask(node, "long");
        for (int written = 1; written <= messages; written++) {
            String finished = "select count(*) from turn where ending is not null and conversation_id = '" + id + "'";
            int turns = written;
            await(() -> postgres.number(DATABASE, finished) >= turns);
            if (written < messages) {
                node.send(
                        "POST",
                        "/api/v1/conversations/" + id + "/messages",
                        "application/json",
                        "{\"text\": \"quick.bench.eth, and the roof?\"}");
            }
        }
        double bytes =
                postgres.number(DATABASE, "select pg_column_size(c.*) from conversation c where id = '" + id + "'");
        for (String table : List.of("message", "turn", "decision", "notice")) {
            bytes += postgres.number(
                    DATABASE,
                    "select sum(pg_column_size(t.*)) from " + table + " t where conversation_id = '" + id + "'");
        }
        System.out.printf(
                "%d messages and turns: %.0f bytes of rows, %.0f for each%n", messages, bytes, bytes / messages);
    }

    /** One node, so that both rates come from the same compiled code. */
    private static void withHistory(Path folder, Postgres postgres)
            throws IOException, InterruptedException, SQLException {
        try (Slack slack = new Slack();
                ScriptedAgents agents = new ScriptedAgents()) {
            Map<String, String> environment = new HashMap<>(slack.environment("0"));
            environment.put("PLENUM_DATABASE_URL", postgres.create("history"));
            try (Node node = new Node(folder, environment)) {
                node.send(
                        "PUT",
                        "/api/v1/team",
                        "application/yaml",
                        agents.teamFile()
                                + "  - { id: C0LOAD, agents: [lead.bench.eth, claims.bench.eth], settings: { processing.max_open_conversations: 1000 } }\n");
                ask(node, "bench");
                Traffic traffic = new Traffic(slack);
                traffic.runFor(List.of(node.at("/")), "C0LOAD", 64, Duration.ofSeconds(30));
                double without = rate(traffic, node);
                try (Connection database = postgres.connect("history")) {
                    History.fill(database, STORED_CONVERSATIONS);
                }
                double stored = postgres.number("history", "select count(*) from message");
                double with = rate(traffic, node);
                System.out.printf(
                        "%.0f turns per second with %.0f messages stored, %.0f before: ratio %.2f%n",
                        with, stored, without, with / without);
            }
        }
    }

    /** One round alone differs from the next by more than the target allows. */
    private static double rate(Traffic traffic, Node node) throws InterruptedException {
        Samples rates = new Samples();
        for (int round = 0; round < 3; round++) {
            double rate = traffic.run(node.at("/"), "C0LOAD", 64, PER_ROUND);
            System.err.printf("%.0f turns per second%n", rate);
            rates.add(rate);
        }
        return rates.median();
    }

    private static void open(Node node, String channel, int count) throws Exception {
        ExecutorService callers = Executors.newFixedThreadPool(4);
        try {
            for (Future<String> opened : callers.invokeAll(IntStream.range(0, count)
                    .<Callable<String>>mapToObj(i -> () -> ask(node, channel))
                    .toList())) {
                opened.get();
            }
        } finally {
            callers.shutdownNow();
        }
    }

    private static String ask(Node node, String channel) throws IOException, InterruptedException {
        return JSON.readTree(node.send(
                        "POST",
                        "/api/v1/channels/" + channel + "/conversations",
                        "application/json",
                        "{\"text\": \"Is hail covered?\"}"))
                .get("id")
                .asText();
    }

    private static Map<String, Double> metrics(Node node) throws IOException, InterruptedException {
        Map<String, Double> values = new HashMap<>();
        node.send("GET", "/q/metrics", "text/plain", "")
                .lines()
                .filter(line -> line.startsWith("plenum_"))
                .forEach(line -> {
                    int space = line.lastIndexOf(' ');
                    values.put(
                            line.substring(0, space).replace(",}", "}"), Double.parseDouble(line.substring(space + 1)));
                });
        return values;
    }

    private static double rise(Map<String, Double> before, Map<String, Double> after, String name) {
        return after.get(name) - before.get(name);
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        long began = System.nanoTime();
        for (long pause = 5; !condition.call(); pause = Math.min(500, pause * 2)) {
            if (System.nanoTime() - began > 120_000_000_000L) {
                throw new IllegalStateException("The node did not catch up in two minutes");
            }
            Thread.sleep(pause);
        }
    }
}
