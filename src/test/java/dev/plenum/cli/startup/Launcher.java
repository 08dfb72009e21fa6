package dev.plenum.cli.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.cli.Result;
import dev.plenum.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Runs ./plenum as a user would, with a home folder, a port and an environment of its own. */
public final class Launcher implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(120);

    public final Map<String, String> environment = new HashMap<>();
    public final Address address = new Address("127.0.0.1", Ports.unused());

    private final Path script;
    private final Path home;
    private final List<Process> started = new ArrayList<>();

    public Launcher(Path script, Path home) {
        this.script = script;
        this.home = home;
        environment.put("HOME", home.toString());
        environment.put("PATH", System.getenv("PATH"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("PLENUM_PORT", Integer.toString(address.port()));
    }

    public Result run(String... arguments) throws IOException, InterruptedException {
        return start(arguments).result();
    }

    public Running serve() throws IOException {
        Running service = start();
        await().atMost(PATIENCE)
                .until(() -> !service.process().isAlive() || service.printed().contains("is running"));
        assertThat(service.printed()).as(Files.readString(service.err())).contains("Plenum is running");
        return service;
    }

    public Running start(String... arguments) throws IOException {
        return start(List.of(script.toString()), arguments);
    }

    /** In a process group of its own, as a terminal starts a command. */
    Running startAsGroup(String... arguments) throws IOException {
        return start(List.of("setsid", script.toString()), arguments);
    }

    private Running start(List<String> command, String... arguments) throws IOException {
        Path out = Files.createTempFile(home, "out", null);
        Path err = Files.createTempFile(home, "err", null);
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command))
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        started.add(process);
        return new Running(process, out, err);
    }

    @Override
    public void close() {
        started.forEach(Process::destroy);
        started.forEach(process -> process.onExit()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join());
    }

    public record Running(Process process, Path out, Path err) {
        public String printed() throws IOException {
            return Files.readString(out);
        }

        /** Sends SIGTERM as soon as the moment has come. */
        Result stopWhen(Callable<Boolean> moment) throws IOException, InterruptedException {
            await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5)).until(moment);
            process.destroy();
            return result();
        }

        /** Like Ctrl-C, this reaches the children too. SIGINT itself is ignored when the tests run in the background. */
        void signalGroup() throws IOException, InterruptedException {
            Process kill = new ProcessBuilder("sh", "-c", "kill -s TERM -- -" + process.pid()).start();
            assertThat(kill.waitFor()).isZero();
        }

        public Result result() throws IOException, InterruptedException {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("it ends")
                    .isTrue();
            return new Result(process.exitValue(), printed(), Files.readString(err));
        }
    }
}
