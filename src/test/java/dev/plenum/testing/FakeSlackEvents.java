package dev.plenum.testing;

import static dev.plenum.testing.FakeSlack.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.java_websocket.WebSocket;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import org.jspecify.annotations.Nullable;

/** How {@link FakeSlack} sends events: over signed HTTP once it has an address, else to its sockets in turn. */
public final class FakeSlackEvents {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Clock clock;
    private final Server server = new Server();
    private final List<WebSocket> sockets = new CopyOnWriteArrayList<>();
    private final Map<String, CompletableFuture<Boolean>> unacknowledged = new ConcurrentHashMap<>();
    private final Map<String, String> answers = new ConcurrentHashMap<>();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile @Nullable URI requestUrl;

    FakeSlackEvents(Clock clock) {
        this.clock = clock;
        server.setTcpNoDelay(true);
        server.setDaemon(true);
        server.start();
        server.started.join();
    }

    public void sendTo(URI url) {
        requestUrl = url;
    }

    /** Fails unless the app acknowledges it. */
    public void deliver(ObjectNode event) {
        if (requestUrl == null) {
            awaitSockets(1);
        }
        assertThat(offer(event).join()).as("acknowledged: %s", event).isTrue();
    }

    /** One attempt, which completes with whether it was acknowledged. */
    public CompletableFuture<Boolean> offer(ObjectNode event) {
        return offerPayload(payload(event));
    }

    public CompletableFuture<Boolean> offerPayload(ObjectNode payload) {
        if (requestUrl != null) {
            String body = payload.toString();
            return post(body, signed(body, FakeSlack.SIGNING_SECRET, clock.instant()))
                    .thenApply(response -> response.statusCode() == 200);
        }
        return envelop("envelope-" + FakeSlack.serial(), "events_api", payload);
    }

    /** Sends a command or a shortcut, and gives what came with the acknowledgement, which is due in three seconds. */
    String ask(String type, ObjectNode payload) {
        if (requestUrl == null) {
            String id = "envelope-" + FakeSlack.serial();
            assertThat(envelop(id, type, payload).orTimeout(3, TimeUnit.SECONDS).join())
                    .isTrue();
            return answers.getOrDefault(id, "");
        }
        String body = type.equals("interactive")
                ? "payload=" + URLEncoder.encode(payload.toString(), UTF_8)
                : payload.propertyStream()
                        .map(field -> field.getKey() + "="
                                + URLEncoder.encode(field.getValue().asText(), UTF_8))
                        .collect(Collectors.joining("&"));
        Map<String, String> headers = new HashMap<>(signed(body, FakeSlack.SIGNING_SECRET, clock.instant()));
        headers.put("Content-Type", "application/x-www-form-urlencoded");
        HttpResponse<String> response =
                post(body, headers).orTimeout(3, TimeUnit.SECONDS).join();
        assertThat(response.statusCode()).isEqualTo(200);
        return response.body();
    }

    private CompletableFuture<Boolean> envelop(String id, String type, ObjectNode payload) {
        CompletableFuture<Boolean> acknowledged = new CompletableFuture<>();
        unacknowledged.put(id, acknowledged);
        ObjectNode envelope = JSON.createObjectNode()
                .put("envelope_id", id)
                .put("type", type)
                .put("accepts_response_payload", type.equals("slash_commands"))
                .put("retry_attempt", 0)
                .set("payload", payload);
        List<WebSocket> open = List.copyOf(sockets);
        if (open.isEmpty()) {
            return CompletableFuture.completedFuture(false);
        }
        try {
            open.get(turn.getAndIncrement() % open.size()).send(envelope.toString());
        } catch (WebsocketNotConnectedException e) {
            acknowledged.complete(false);
        }
        return acknowledged.completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    public static ObjectNode payload(ObjectNode event) {
        return JSON.createObjectNode()
                .put("type", "event_callback")
                .put("team_id", "T0FAKE")
                .put("api_app_id", FakeSlack.APP_ID)
                .put("event_id", "Ev" + FakeSlack.serial())
                .set("event", event);
    }

    /** Posts any body with any headers to the app. */
    public CompletableFuture<HttpResponse<String>> post(String body, Map<String, String> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(requestUrl)
                .timeout(PATIENCE)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::setHeader);
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    public static Map<String, String> signed(String body, String secret, Instant at) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            byte[] hash = mac.doFinal(("v0:" + at.getEpochSecond() + ":" + body).getBytes(UTF_8));
            return Map.of(
                    "X-Slack-Request-Timestamp",
                    Long.toString(at.getEpochSecond()),
                    "X-Slack-Signature",
                    "v0=" + HexFormat.of().formatHex(hash));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public void awaitSockets(int count) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE)
                .until(() -> sockets.size() >= count);
    }

    /** Tells each socket to go, and sends no more on it. */
    public void askToReconnect() {
        for (WebSocket socket : sockets) {
            sockets.remove(socket);
            socket.send("{\"type\":\"disconnect\",\"reason\":\"refresh_requested\"}");
        }
    }

    public void dropSockets() {
        for (WebSocket socket : sockets) {
            sockets.remove(socket);
            socket.closeConnection(1006, "dropped");
        }
    }

    String socketUrl() {
        return "ws://127.0.0.1:" + server.getPort() + "/link?ticket=" + FakeSlack.serial();
    }

    void close() {
        unacknowledged.values().forEach(waiting -> waiting.complete(false));
        try {
            // It lingers for 25 ms after its sockets have closed, and no test need wait for that.
            server.stop(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Server extends WebSocketServer {
        private final CompletableFuture<Boolean> started = new CompletableFuture<>();

        Server() {
            super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
        }

        @Override
        public void onStart() {
            started.complete(true);
        }

        @Override
        public void onOpen(WebSocket socket, ClientHandshake handshake) {
            socket.send("{\"type\":\"hello\",\"num_connections\":" + (sockets.size() + 1) + "}");
            sockets.add(socket);
        }

        @Override
        public void onMessage(WebSocket socket, String ack) {
            JsonNode frame = FakeSlack.parse(ack);
            String id = frame.path("envelope_id").asText();
            if (frame.has("payload")) {
                answers.put(id, frame.get("payload").toString());
            }
            unacknowledged.remove(id).complete(true);
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason, boolean remote) {
            sockets.remove(socket);
        }

        @Override
        public void onError(WebSocket socket, Exception error) {
            started.completeExceptionally(error);
        }
    }
}
