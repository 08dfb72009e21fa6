import com.sun.net.httpserver.HttpServer;
import dev.plenum.knowledge.search.LocalEmbedder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Fills a library on a node with a 1 GB heap, kills the node, and times the first answer of each next one. */
final class LargeLibrary {
    private static final String DOCUMENTS = "/api/v1/agents/claims.bench.eth/documents";
    private static final int PASSAGES_EACH = 25_000;
    private static final int DIMENSIONS = 384;
    private static final int RESTARTS = 3;
    private static final String FACT = "The excess for hail is 250 euros.";
    private static final Random RANDOM = new Random(7);

    private LargeLibrary() {}

    /** @param arguments the number of passages, if not 100,000 */
    public static void main(String[] arguments) throws Exception {
        int passages = arguments.length == 0 ? 100_000 : Integer.parseInt(arguments[0]);
        Path folder = Files.createTempDirectory("plenum-library");
        BlockingQueue<String> prompts = new LinkedBlockingQueue<>();
        HttpServer model = Loopback.serve();
        model.createContext("/", exchange -> {
            prompts.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            Loopback.send(exchange, 200, """
        {"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "It is 250."}}]}""");
        });
        try (Postgres postgres = new Postgres(folder)) {
            Map<String, String> settings =
                    Map.of("PLENUM_DATABASE_URL", postgres.create("library"), "JAVA_OPTS", "-Xmx1g");
            try (Node node = new Node(folder, settings)) {
                node.send("PUT", "/api/v1/team", "application/yaml", """
        agents: [{ name: lead.bench.eth, role: facilitator }, { name: claims.bench.eth, role: expert }]
        channels: [{ id: bench, agents: [lead.bench.eth, claims.bench.eth] }]""");
                long began = System.nanoTime();
                for (int first = 0; first < passages; first += PASSAGES_EACH) {
                    node.send(
                            "POST",
                            DOCUMENTS + "?path=" + first + ".md",
                            "text/plain",
                            text(first, Math.min(passages, first + PASSAGES_EACH)));
                }
                until(
                        "read",
                        began,
                        node,
                        () -> postgres.number(
                                        "library", "select sum(chunks) from documents where agent = 'claims.bench.eth'")
                                >= passages);
                until("found by words", began, node, () -> saved(folder, false) >= passages);
                embed(postgres);
                began = System.nanoTime();
                node.send("PUT", "/api/v1/team", "application/yaml", """
        models: { scripted: { provider: openai, model: scripted, base_url: "%s" } }
        agents: [{ name: claims.bench.eth, model: scripted }]""".formatted(Loopback.at(model, "/v1")));
                until("vectors indexed", began, node, () -> saved(folder, true) >= passages);
                System.out.printf("on disk: %d MB%n", PathUtils.sizeOfDirectory(folder.resolve("data/index")) >> 20);
                node.process.destroyForcibly();
            }
            for (int restart = 0; restart < RESTARTS; restart++) {
                try (Node node = new Node(folder, settings)) {
                    System.out.printf(
                            "ready %.1f s after its start%n", node.startUp().toMillis() / 1e3);
                    ask("first", node, prompts);
                    ask("second", node, prompts);
                    node.process.destroyForcibly();
                }
            }
        } finally {
            model.stop(0);
        }
        PathUtils.deleteDirectory(folder);
    }

    private static void ask(String which, Node node, BlockingQueue<String> prompts)
            throws IOException, InterruptedException {
        String claim = "Claim " + RANDOM.nextInt(1_000_000) + ".";
        long began = System.nanoTime();
        node.send("POST", "/api/v1/channels/bench/conversations", "application/json", """
        {"text": "claims.bench.eth, what is the excess for hail? %s"}""".formatted(claim));
        String prompt;
        // A turn that the last node left unfinished is taken again.
        do {
            prompt = prompts.poll(3, TimeUnit.MINUTES);
        } while (prompt != null && !prompt.contains(claim));
        System.out.printf(
                "the %s question reached the model after %.2f s, %s the answer's passage; %.0f MB resident%n",
                which,
                (System.nanoTime() - began) / 1e9,
                prompt != null && prompt.contains(FACT) ? "with" : "WITHOUT",
                Processes.residentMegabytes(node.process));
    }

    /** Words by Zipf's law, 100 to a passage. */
    private static String text(int first, int end) {
        StringBuilder text = new StringBuilder();
        for (int passage = first; passage < end; passage++) {
            text.append("\n\n## Part ").append(passage).append('\n').append(passage == 0 ? FACT : "The");
            for (int word = 0; word < 100 && passage > 0; word++) {
                text.append(" w").append((int) Math.pow(50_000, RANDOM.nextDouble()));
            }
        }
        return text.toString();
    }

    /** Made-up vectors around 200 topics, stored as the built-in embedder's, which would take a quarter of an hour. */
    private static void embed(Postgres postgres) throws SQLException {
        List<double[]> topics = IntStream.range(0, 200)
                .mapToObj(i -> RANDOM.doubles(DIMENSIONS, -1, 1).toArray())
                .toList();
        try (Connection connection = postgres.connect("library");
                Statement sql = connection.createStatement();
                PreparedStatement update = connection.prepareStatement("update chunk set vector = ? where id = ?");
                ResultSet ids = sql.executeQuery(
                        "select c.id from chunk c join documents d on d.id = document_id where agent = 'claims.bench.eth'")) {
            connection.setAutoCommit(false);
            while (ids.next()) {
                ByteBuffer vector = ByteBuffer.allocate(DIMENSIONS * Float.BYTES);
                for (double centre : topics.get(RANDOM.nextInt(topics.size()))) {
                    vector.putFloat((float) (centre + RANDOM.nextDouble(-1, 1)));
                }
                update.setBytes(1, vector.array());
                update.setLong(2, ids.getLong(1));
                update.addBatch();
            }
            update.executeBatch();
            sql.execute("update documents set embedded = chunks, embedder = '" + new LocalEmbedder().id()
                    + "' where agent = 'claims.bench.eth'");
            connection.commit();
        }
    }

    /** How many passages, or vectors, the node has saved in its largest index. */
    private static int saved(Path folder, boolean vectors) throws IOException {
        int most = 0;
        try (Stream<Path> indexes = Files.list(folder.resolve("data/index/1"))) {
            for (Path index : indexes.filter(Files::isDirectory).toList()) {
                try (Directory files = FSDirectory.open(index)) {
                    if (DirectoryReader.indexExists(files)) {
                        try (DirectoryReader reader = DirectoryReader.open(files)) {
                            most = Math.max(most, vectors ? vectorsIn(reader) : reader.numDocs());
                        }
                    }
                }
            }
        }
        return most;
    }

    private static int vectorsIn(DirectoryReader reader) throws IOException {
        int count = 0;
        for (LeafReaderContext segment : reader.leaves()) {
            for (FieldInfo field : segment.reader().getFieldInfos()) {
                FloatVectorValues values =
                        field.hasVectorValues() ? segment.reader().getFloatVectorValues(field.name) : null;
                count += values == null ? 0 : values.size();
            }
        }
        return count;
    }

    private static void until(String what, long began, Node node, Callable<Boolean> done) throws Exception {
        do {
            if (!node.process.isAlive()
                    || System.nanoTime() - began > Duration.ofMinutes(15).toNanos()) {
                throw new IOException("Never " + what);
            }
            Thread.sleep(2000);
        } while (!done.call());
        System.out.printf(
                "%s after %.0f s; %.0f MB resident%n",
                what, (System.nanoTime() - began) / 1e9, Processes.residentMegabytes(node.process));
    }
}
