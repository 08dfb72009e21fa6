import dev.plenum.testing.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** The peer's process, on loopback, with none of the caller's keys. */
final class Peer implements AutoCloseable {
    private static final Path FOLDER = Path.of("bench/peer");

    final Process process;
    final URI root;

    Peer(Map<String, String> settings) throws IOException, InterruptedException {
        if (Files.notExists(FOLDER.resolve("node_modules"))) {
            new ProcessBuilder("npm", "install", "--no-audit", "--no-fund", "--no-package-lock")
                    .directory(FOLDER.toFile())
                    .inheritIO()
                    .start()
                    .waitFor();
        }
        int port = Ports.unused();
        root = URI.create("http://127.0.0.1:" + port);
        ProcessBuilder command = new ProcessBuilder(
                        "node", FOLDER.resolve("peer.js").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().keySet().retainAll(Set.of("PATH"));
        command.environment().putAll(settings);
        command.environment().putAll(Map.of("PORT", Integer.toString(port), "NODE_ENV", "production"));
        process = command.start();
        if (!"ready".equals(process.inputReader().readLine())) {
            process.destroy();
            throw new IOException("The peer did not start");
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
