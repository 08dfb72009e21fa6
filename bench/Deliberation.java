import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** Times a room of four against its critical path, and then kills the node with a deliberation held in each phase. */
final class Deliberation {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String DRAFT = "{\"recommendation\": \"Buy.\", \"key_condition\": \"The price holds.\"}";
    private static final List<String> SYNTHESIZER =
            List.of("One.", "Two.", "Three.", DRAFT, "FLAG: recommendation - vague", DRAFT, "PASS");
    // The blind round takes one call's time, each open round four, and then come the synthesizer's last four.
    private static final int CRITICAL_PATH = 1 + 4 + 4 + 4;
    private static final int TURNS = 16;
    private static final Pattern QUESTION = Pattern.compile("Question (\\d+), held at (-?\\d)");

    private final Map<String, Integer> callsByTurn = new ConcurrentHashMap<>();
    private final Map<String, List<String>> synthesizerTurns = new ConcurrentHashMap<>();
    private final CountDownLatch held = new CountDownLatch(SYNTHESIZER.size());
    private int asked;

    private Deliberation() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        Deliberation bench = new Deliberation();
        Path folder = Files.createTempDirectory("plenum-bench");
        HttpServer server = Loopback.serve();
        server.createContext("/", bench::receive);
        try (Postgres postgres = new Postgres(folder)) {
            Map<String, String> environment = Map.of(
                    "PLENUM_DATABASE_URL",
                    postgres.create("deliberation"),
                    "PLENUM_SECRET_KEY",
                    "the-secret-key-of-a-benchmark-and-nothing-else");
            List<String> interrupted;
            try (Node node = new Node(folder, environment)) {
                node.send("PUT", "/api/v1/team", "application/yaml", teamFile(server));
                bench.time(node);
                interrupted = bench.holdEachPhase(node);
                node.process.destroyForcibly();
            }
            try (Node node = new Node(folder, environment)) {
                bench.check(node, interrupted);
            }
        } finally {
            server.stop(0);
        }
        PathUtils.deleteDirectory(folder);
    }

    private static String teamFile(HttpServer server) {
        List<String> postures = List.of("strategist", "critic", "operator", "synthesizer");
        StringBuilder file = new StringBuilder("agents:\n");
        postures.forEach(posture -> file.append(
                "  - { name: %1$s.eth, posture: %1$s, endpoint: { url: '%2$s', protocol: chat_completions } }\n"
                        .formatted(posture, Loopback.at(server, "/" + posture))));
        return file + "channels: [{ id: bench, mode: deliberation, agents: [" + String.join(".eth, ", postures)
                + ".eth] }]";
    }

    private void time(Node node) throws IOException, InterruptedException {
        for (int run = 1; run <= 3; run++) {
            long began = System.nanoTime();
            follow(node, open(node, -1));
            double seconds = (System.nanoTime() - began) / 1e9;
            System.out.printf("Run %d: %.2f s, %.3f times the critical path%n", run, seconds, seconds / CRITICAL_PATH);
        }
    }

    private List<String> holdEachPhase(Node node) throws IOException, InterruptedException {
        callsByTurn.clear();
        List<String> paths = new ArrayList<>();
        for (int phase = 0; phase < SYNTHESIZER.size(); phase++) {
            paths.add(open(node, phase));
        }
        if (!held.await(1, TimeUnit.MINUTES)) {
            throw new IOException("Not every deliberation reached its phase");
        }
        return paths;
    }

    private void check(Node node, List<String> paths) throws IOException, InterruptedException {
        int revised = 0;
        for (String path : paths) {
            follow(node, path);
            JsonNode read = JSON.readTree(node.send("GET", path, "application/json", ""));
            revised += read.at("/deliberation/verdict").asText().equals("revised")
                            && read.path("messages").size() == 14
                    ? 1
                    : 0;
        }
        int repeated =
                callsByTurn.values().stream().mapToInt(calls -> calls - 1).sum();
        System.out.printf(
                "After kill -9: %d of %d ended whole, in %d turns; %d calls were made again%n",
                revised, paths.size(), callsByTurn.size(), repeated);
        if (revised != paths.size() || repeated != paths.size() || callsByTurn.size() != TURNS * paths.size()) {
            throw new IOException("Only the held calls should have been made again");
        }
    }

    private String open(Node node, int heldAt) throws IOException, InterruptedException {
        String opened = node.send(
                "POST",
                "/api/v1/channels/bench/conversations",
                "application/json",
                "{\"text\": \"Question %d, held at %d\"}".formatted(++asked, heldAt));
        return "/api/v1/conversations/" + JSON.readTree(opened).path("id").asText();
    }

    /** The stream ends when the conversation does. */
    private static void follow(Node node, String path) throws IOException, InterruptedException {
        node.send("GET", path + "/events", "application/json", "");
    }

    private void receive(HttpExchange exchange) throws IOException {
        Matcher question =
                QUESTION.matcher(JSON.readTree(exchange.getRequestBody()).toString());
        String turn = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        boolean isFirstTry = callsByTurn.merge(turn, 1, Integer::sum) == 1;
        if (!exchange.getRequestURI().getPath().contains("synthesizer") || !question.find()) {
            answerLater(exchange, "A view.");
            return;
        }
        List<String> turns = synthesizerTurns.computeIfAbsent(question.group(1), first -> new ArrayList<>());
        if (isFirstTry) {
            turns.add(turn);
        }
        if (isFirstTry && turns.indexOf(turn) == Integer.parseInt(question.group(2))) {
            held.countDown();
        } else {
            answerLater(exchange, SYNTHESIZER.get(turns.indexOf(turn)));
        }
    }

    private static void answerLater(HttpExchange exchange, String text) throws IOException {
        String reply = JSON.writeValueAsString(Map.of("choices", List.of(Map.of("message", Map.of("content", text)))));
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run).execute(() -> {
            try {
                Loopback.send(exchange, 200, reply);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
