import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** Times a warm start, and the gap between one agent's reply and the request to the next. */
final class HandOff {
    private static final int WARM_UP = 100;
    private static final int MEASURED = 200;

    private HandOff() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("plenum-bench");
        double firstStart;
        try (Node node = new Node(folder, Map.of())) {
            firstStart = node.startUp().toMillis() / 1e3;
        }
        try (InstantAgents agents = new InstantAgents();
                Node node = new Node(folder, Map.of())) {
            double warmStart = node.startUp().toMillis() / 1e3;
            System.out.printf(
                    "warm start  %.1f s, %.2f of a first start (%.1f s)%n",
                    warmStart, warmStart / firstStart, firstStart);

            node.send("PUT", "/api/v1/team", "application/yaml", agents.teamFile());
            converse("warming up", node, agents, WARM_UP);
            converse("warm", node, agents, MEASURED);
        }
        PathUtils.deleteDirectory(folder);
    }

    private static void converse(String label, Node node, InstantAgents agents, int conversations)
            throws IOException, InterruptedException {
        Samples roundTrips = new Samples();
        agents.handOffs.clear();
        for (int i = 0; i < conversations; i++) {
            node.send(
                    "POST",
                    "/api/v1/channels/bench/conversations",
                    "application/json",
                    "{\"text\": \"Is hail covered?\"}");
            agents.awaitConclusion();
            long began = System.nanoTime();
            Node.HTTP.send(HttpRequest.newBuilder(agents.at("/nothing")).build(), BodyHandlers.discarding());
            roundTrips.addSince(began);
        }
        Samples gaps = agents.handOffs;
        System.out.printf(
                "hand-off, %s: median %.1f ms, p99 %.1f ms, of %d; %.1f times a bare HTTP round trip (%.2f ms)%n",
                label,
                gaps.median(),
                gaps.percentile(0.99),
                gaps.count(),
                gaps.median() / roundTrips.median(),
                roundTrips.median());
    }
}
