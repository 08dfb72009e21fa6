import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Agents that play the six-call conversation by idempotency key, so that a call which repeats gets the same line. */
final class ChaosAgents implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long THINKING_MILLIS = 300;
    private static final int FAIL_EVERY = 50;

    final AtomicInteger repeats = new AtomicInteger();

    final AtomicInteger surplusTurns = new AtomicInteger();

    private final Map<String, Set<String>> keysByConversation = new ConcurrentHashMap<>();
    private final Map<String, Integer> lines = new ConcurrentHashMap<>();
    private final HttpServer server = Loopback.serve();

    ChaosAgents() throws IOException {
        server.createContext("/", this::receive);
    }

    URI url() {
        return Loopback.at(server, "/");
    }

    private void receive(HttpExchange exchange) throws IOException {
        JsonNode request = JSON.readTree(exchange.getRequestBody());
        String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        Set<String> keys = keysByConversation.computeIfAbsent(
                request.at("/metadata/conversationId").asText(), id -> new HashSet<>());
        int line = lines.computeIfAbsent(key, same -> keys.size());
        if (!keys.add(key)) {
            repeats.incrementAndGet();
        } else if (line >= ScriptedAgents.CALLS) {
            surplusTurns.incrementAndGet();
        } else if (lines.size() % FAIL_EVERY == 0) {
            Loopback.send(exchange, 503, "{}");
            return;
        }
        String text = line < ScriptedAgents.CALLS ? ScriptedAgents.SCRIPT.get(line) : ":pass:";
        String reply = JSON.writeValueAsString(Map.of("choices", List.of(Map.of("message", Map.of("content", text)))));
        CompletableFuture.delayedExecutor(THINKING_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    try {
                        Loopback.send(exchange, 200, reply);
                    } catch (IOException callerWasKilled) {
                        exchange.close();
                    }
                });
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
