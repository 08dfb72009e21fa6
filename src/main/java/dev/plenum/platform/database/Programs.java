package dev.plenum.platform.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs PostgreSQL's programs, which refuse to run as root. */
final class Programs {
    private static final int NOBODY = 65534;
    private static final int ATTEMPTS = 3;

    /** The exit codes of SIGHUP, SIGINT and SIGTERM. */
    private static final List<Integer> ENDED_BY_SIGNAL = List.of(129, 130, 143);

    /** In a user namespace of its own a process is not root, and still reaches a folder under root's home. */
    private static final List<String> IN_NAMESPACE = List.of("unshare", "--user");

    /** For containers that forbid namespaces: another user, who keeps only the right to pass root's folders. */
    private static final List<String> AS_NOBODY = List.of(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override");

    /** Ctrl-C goes to a whole process group, and would end a program half way. macOS has no such command. */
    private static final List<String> IN_OWN_SESSION = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(file -> Files.isExecutable(Path.of(file)))
            .limit(1)
            .toList();

    private final Path bin;
    private final Path log;
    private final List<String> prefix;

    Programs(Path bin, Path log) {
        this.bin = bin;
        this.log = log;
        prefix = output(List.of("id", "-u")).equals(Optional.of("0")) ? nonRootPrefix() : List.of();
    }

    /** What a command prints, if it exists and succeeds. */
    static Optional<String> output(List<String> command) {
        try {
            return execute(inOwnSession(command).redirectError(Redirect.DISCARD));
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
    }

    /** PostgreSQL opens only a folder that its own user owns. */
    void setOwner(Path cluster) throws IOException {
        int owner = (Integer) Files.getAttribute(cluster, "unix:uid");
        int wanted = prefix.equals(AS_NOBODY) ? NOBODY : 0;
        if (prefix.isEmpty() || owner == wanted) {
            return;
        }
        if (owner != 0 && owner != NOBODY) {
            throw Refusal.invalid("The database in " + cluster + " belongs to "
                    + Files.getOwner(cluster).getName() + ". Run Plenum as that user, not as root.");
        }
        try (Stream<Path> files = Files.walk(cluster)) {
            for (Path file : files.toList()) {
                Files.setAttribute(file, "unix:uid", wanted, LinkOption.NOFOLLOW_LINKS);
            }
        }
    }

    void run(Path cluster, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.add(bin.resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = inOwnSession(command)
                .directory(cluster.toFile().getParentFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        // The server has no use for our keys, and a stray PGPORT or PGOPTIONS would steer it.
        builder.environment().keySet().retainAll(List.of("PATH", "LD_LIBRARY_PATH"));
        builder.environment().put("LC_ALL", "C");
        // Not an argument: pg_ctl would pass that through a shell.
        builder.environment().put("PGDATA", cluster.toString());
        long logged = Files.exists(log) ? Files.size(log) : 0;
        if (execute(builder).isEmpty()) {
            throw Refusal.invalid("The embedded PostgreSQL failed in " + program + ": " + errorAfter(logged) + ". See "
                    + log + ", or set PLENUM_DATABASE_URL to use another server.");
        }
    }

    private static ProcessBuilder inOwnSession(List<String> command) {
        return new ProcessBuilder(
                Stream.concat(IN_OWN_SESSION.stream(), command.stream()).toList());
    }

    /** What it prints, if it succeeds. A signal can still end it in the moment before it has left our group. */
    private static Optional<String> execute(ProcessBuilder program) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Process process = program.start();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            int code = process.onExit().join().exitValue();
            if (attempt == ATTEMPTS || !ENDED_BY_SIGNAL.contains(code)) {
                return code == 0 ? Optional.of(text.strip()) : Optional.empty();
            }
        }
    }

    private String errorAfter(long offset) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(offset);
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            return lines.stream()
                    .filter(line -> line.matches(".*(FATAL|PANIC|error).*"))
                    .findFirst()
                    .or(() -> lines.stream().findFirst())
                    .orElse("it gave no reason");
        }
    }

    private static List<String> nonRootPrefix() {
        return Stream.of(IN_NAMESPACE, AS_NOBODY)
                .filter(way -> output(
                                Stream.concat(way.stream(), Stream.of("true")).toList())
                        .isPresent())
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("PostgreSQL does not run as root, and neither unshare nor setpriv"
                        + " works here. Run Plenum as an ordinary user, or set PLENUM_DATABASE_URL."));
    }
}
