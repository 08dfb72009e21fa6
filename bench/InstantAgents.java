import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A facilitator and an expert that play a six-call conversation at once, and time the gaps between their calls. */
final class InstantAgents implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> SCRIPT = List.of(
            "claims.bench.eth, is hail covered?",
            "Yes, above the excess.",
            "claims.bench.eth, how much is the excess?",
            "It is 250.",
            "That settles it. :end:",
            "Hail is covered above 250.");

    final Samples handOffs = new Samples();
    private final Map<String, Progress> conversations = new ConcurrentHashMap<>();
    private final Semaphore concluded = new Semaphore(0);
    private final HttpServer server;

    private record Progress(int calls, long repliedAt) {}

    InstantAgents() throws IOException {
        server = Loopback.serve();
        server.createContext("/agent", this::answer);
        server.createContext("/nothing", exchange -> Loopback.send(exchange, 200, "{}"));
    }

    URI at(String path) {
        return Loopback.at(server, path);
    }

    String teamFile() {
        return """
                agents:
                  - { name: lead.bench.eth, role: facilitator, endpoint: { url: "%1$s", protocol: chat_completions } }
                  - { name: claims.bench.eth, role: expert, endpoint: { url: "%1$s", protocol: chat_completions } }
                channels:
                  - { id: bench, agents: [lead.bench.eth, claims.bench.eth] }
                """.formatted(at("/agent"));
    }

    void awaitConclusion() throws InterruptedException {
        if (!concluded.tryAcquire(30, TimeUnit.SECONDS)) {
            throw new IllegalStateException("A conversation did not conclude");
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        String id = JSON.readTree(exchange.getRequestBody())
                .at("/metadata/conversationId")
                .asText();
        Progress before = conversations.getOrDefault(id, new Progress(0, 0));
        if (before.calls() > 0) {
            handOffs.addSince(before.repliedAt());
        }
        String reply = JSON.writeValueAsString(Map.of(
                "choices", List.of(Map.of("message", Map.of("content", SCRIPT.get(before.calls()))))));
        conversations.put(id, new Progress(before.calls() + 1, System.nanoTime()));
        Loopback.send(exchange, 200, reply);
        if (before.calls() + 1 == SCRIPT.size()) {
            concluded.release();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
