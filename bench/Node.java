import dev.plenum.testing.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** The packaged service, started through {@code ./plenum} on loopback, with none of the caller's keys. */
final class Node implements AutoCloseable {
    static final String TOKEN = "the-token-of-a-benchmark-and-nothing-else";
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Process process;
    private final URI root;
    private final Duration startUp;

    Node(Path folder, Map<String, String> settings) throws IOException, InterruptedException {
        int port = Ports.unused();
        root = URI.create("http://127.0.0.1:" + port);
        Path log = folder.resolve("node-" + port + ".log");
        ProcessBuilder command =
                new ProcessBuilder("./plenum").redirectErrorStream(true).redirectOutput(log.toFile());
        Map<String, String> environment = command.environment();
        environment.keySet().retainAll(Set.of("PATH", "HOME", "JAVA_HOME", "JAVA_OPTS"));
        environment.put("PLENUM_DATA_DIR", folder.resolve("data").toString());
        environment.put("PLENUM_PORT", String.valueOf(port));
        environment.put("PLENUM_ADMIN_TOKEN", TOKEN);
        environment.putAll(settings);

        long began = System.nanoTime();
        process = command.start();
        while (!isReady()) {
            if (!process.isAlive()
                    || System.nanoTime() - began > Duration.ofMinutes(2).toNanos()) {
                process.destroy();
                throw new IOException("The service did not start; see " + log);
            }
            Thread.sleep(100);
        }
        startUp = Duration.ofNanos(System.nanoTime() - began);
    }

    Duration startUp() {
        return startUp;
    }

    URI at(String path) {
        return root.resolve(path);
    }

    String send(String method, String path, String type, String body) throws IOException, InterruptedException {
        return sendAs(TOKEN, method, path, type, body);
    }

    String sendAs(String token, String method, String path, String type, String body)
            throws IOException, InterruptedException {
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(at(path))
                        .header("Authorization", "Bearer " + token)
                        .header("Content-Type", type)
                        .timeout(Duration.ofSeconds(30))
                        .method(method, BodyPublishers.ofString(body))
                        .build(),
                BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IOException(method + " " + path + " gave " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    private boolean isReady() throws InterruptedException {
        try {
            return HTTP.send(HttpRequest.newBuilder(at("/q/health/ready")).build(), BodyHandlers.discarding())
                            .statusCode()
                    == 200;
        } catch (IOException notListeningYet) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
