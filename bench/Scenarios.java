import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Times the whole of {@code ./plenum test} on 100 recorded scenarios, which are copies of the examples. */
final class Scenarios {
    private static final int COUNT = 100;
    private static final int RUNS = 5;

    private Scenarios() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("plenum-bench");
        try (Stream<Path> listed = Files.list(Path.of("examples/scenarios"))) {
            List<Path> examples = listed.sorted().toList();
            for (int i = 0; i < COUNT; i++) {
                Files.copy(examples.get(i % examples.size()), folder.resolve(i + ".yaml"));
            }
            for (int run = 0; run < RUNS; run++) {
                System.out.printf("%d scenarios: %d ms%n", COUNT, millis(folder));
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static long millis(Path folder) throws IOException, InterruptedException {
        long began = System.nanoTime();
        Process test = new ProcessBuilder("./plenum", "test", "examples/team.yaml", folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(test.getInputStream().readAllBytes());
        if (test.waitFor() != 0 || !output.contains(COUNT + " passed")) {
            throw new IllegalStateException(output);
        }
        return (System.nanoTime() - began) / 1_000_000;
    }
}
