package dev.plenum.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.cli.startup.Launcher;
import dev.plenum.testing.Alongside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script in a small checkout, where building copies one file and running prints it. */
@Alongside
class LauncherScriptTest {
    private Path checkout;
    private Path bin;
    private Launcher plenum;

    @BeforeEach
    void checkOut(@TempDir Path temp) throws IOException {
        checkout = Files.createDirectory(temp.resolve("my checkout"));
        bin = Files.createDirectories(temp.resolve("my jdk/bin"));
        Files.copy(Path.of("plenum"), checkout.resolve("plenum"));
        Files.writeString(checkout.resolve("pom.xml"), "one\n");
        program("javac", "");
        program("java", """
                [ "$1" != -version ] || { echo 'openjdk version "17.0.2" 2022-01-18' >&2; exit; }
                until [ "$1" = -jar ]; do shift; done
                [ "${3:-}" != wait ] || { echo waiting; read -r line; }
                cat "$2"
                """);
        program("mvn", """
                echo compiling
                app=target/quarkus-app
                mkdir -p $app/app $app/quarkus
                tee $app/app/a $app/quarkus/b <pom.xml >$app/quarkus-run.jar
                touch target/quarkus-artifact.properties
                """);
        plenum = new Launcher(Files.createSymbolicLink(temp.resolve("link"), Path.of("my checkout/plenum")), temp);
        plenum.environment.put("JAVA_HOME", bin.getParent().toString());
        plenum.environment.put("PATH", bin + ":" + System.getenv("PATH"));
    }

    @AfterEach
    void stop() {
        plenum.close();
    }

    @Test
    void it_builds_once_and_keeps_the_build_off_standard_output() throws Exception {
        Result first = plenum.run();

        assertThat(first.out()).isEqualTo("one\n");
        assertThat(first.err()).contains("compiling");
        assertThat(plenum.run()).isEqualTo(new Result(0, "one\n", ""));
    }

    @Test
    void a_rebuild_leaves_a_running_service_its_files() throws Exception {
        Launcher.Running service = plenum.start("wait");
        await().until(() -> service.printed().contains("waiting"));

        Path source = Files.writeString(checkout.resolve("pom.xml"), "two\n");
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(plenum.run().out()).isEqualTo("two\n");

        service.process().getOutputStream().close();
        assertThat(service.result().out()).isEqualTo("waiting\none\n");
        plenum.run();
        assertThat(checkout.resolve("target/run").toFile().list()).hasSize(1);
    }

    @Test
    void a_failed_build_runs_nothing() throws Exception {
        program("mvn", "exit 1");

        Result result = plenum.run();

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err()).contains("The build failed");
    }

    @ParameterizedTest
    @CsvSource({"21.0.5, , SerialGC", "25.0.3, , G1GC", "25.0.3, -XX:+UseZGC, ZGC"})
    void it_runs_one_collector_and_not_the_serial_one_where_that_fills_the_heap(
            String version, String options, String collector) throws Exception {
        program(
                "java",
                "[ \"$1\" != -version ] || { echo 'openjdk version \"%s\"' >&2; exit; }\necho \"$@\""
                        .formatted(version));
        plenum.environment.put("JAVA_OPTS", options == null ? "" : options);

        assertThat(plenum.run().out().split(" "))
                .filteredOn(option -> option.endsWith("GC"))
                .containsExactly("-XX:+Use" + collector);
    }

    @Test
    void it_says_what_to_install() throws Exception {
        program("java", "echo 'java version \"1.8.0_402\"' >&2");
        plenum.run().assertRefusedInOneLine("newer Java than 8", "17 or newer");

        Files.delete(bin.resolve("java"));
        plenum.run().assertRefusedInOneLine("Install a JDK", "JAVA_HOME");
    }

    private void program(String name, String script) throws IOException {
        Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
