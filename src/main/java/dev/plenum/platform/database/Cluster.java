package dev.plenum.platform.database;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/** PostgreSQL's files in the data folder, and the server that runs on them. */
final class Cluster {
    static final String USER = "plenum";

    /** Kept among the server's own files: whoever reads those has the data anyway, and a backup has both. */
    private static final String PASSWORD_FILE = "plenum-password";

    private static final String PID_FILE = "postmaster.pid";
    private static final String TIMEOUT = "--timeout=600";
    private static final String NAME_OPTION = "cluster_name=plenum-";

    private final Path folder;
    private final Path pidFile;
    private final Programs programs;
    private final String marker;

    private Cluster(Path folder, Programs programs) throws IOException {
        this.folder = folder;
        this.programs = programs;
        pidFile = folder.resolve(PID_FILE);
        // Shows in the server's command line. It follows the folder when that is moved, and not when it is copied.
        Object identity =
                Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
        int hash = Objects.requireNonNullElse(identity, folder).toString().hashCode();
        marker = NAME_OPTION + Integer.toHexString(hash) + " ";
    }

    static Cluster in(Path dataFolder) throws IOException {
        Path folder = folderIn(dataFolder);
        Programs programs =
                new Programs(Installations.programsFor(folder, dataFolder), dataFolder.resolve("postgres.log"));
        if (!Files.exists(folder)) {
            create(folder, programs);
        }
        programs.setOwner(folder);
        return new Cluster(folder, programs);
    }

    static Path folderIn(Path dataFolder) {
        return dataFolder.resolve("postgres");
    }

    static String passwordIn(Path dataFolder) throws IOException {
        return Files.readString(folderIn(dataFolder).resolve(PASSWORD_FILE)).strip();
    }

    /** The port in the server's lock file; empty while no server has written it. */
    static Optional<Integer> portIn(Path dataFolder) throws IOException {
        return lineOf(folderIn(dataFolder).resolve(PID_FILE), 3)
                .filter(line -> line.matches("\\d{1,5}"))
                .map(Integer::valueOf);
    }

    boolean isRunning() throws IOException {
        return recordedCommand().contains(marker);
    }

    void start(String host, int port) throws IOException {
        String command = recordedCommand();
        boolean startedByHand = command.contains("postgres") && !command.contains(NAME_OPTION);
        if (!startedByHand && !command.contains(marker)) {
            // After a reboot, or in a copy of the folder, the number may be that of some other live process.
            Files.deleteIfExists(pidFile);
        }
        String options = "-c " + marker + "-c listen_addresses=" + host + " -c port=" + port
                + " -c unix_socket_directories= -c fsync=on -c synchronous_commit=on -c log_checkpoints=off";
        // pg_ctl gives the server its own session, so Ctrl-C reaches only the service, which can finish its commits.
        programs.run(folder, "pg_ctl", "start", "--wait", TIMEOUT, "--silent", "-o", options);
    }

    void stop() throws IOException {
        if (isRunning()) {
            programs.run(folder, "pg_ctl", "stop", "--mode=fast", "--wait", TIMEOUT, "--silent");
        }
    }

    /** The command line of the process that the server's lock file names; empty if there is none. */
    private String recordedCommand() throws IOException {
        return lineOf(pidFile, 0)
                .filter(line -> line.matches("\\d{1,9}"))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                .flatMap(process -> process.info().commandLine())
                .orElse("");
    }

    private static Optional<String> lineOf(Path pidFile, int index) throws IOException {
        try {
            return Files.readAllLines(pidFile, StandardCharsets.ISO_8859_1).stream()
                    .skip(index)
                    .findFirst();
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
    }

    /** Works beside the final place, so that a crash half way leaves nothing that looks like a database. */
    static void create(Path folder, Programs programs) throws IOException {
        Path draft = folder.resolveSibling("postgres.new");
        if (Files.exists(draft)) {
            PathUtils.deleteDirectory(draft);
        }
        programs.setOwner(Files.createDirectory(draft));
        Path password = Files.createTempFile(folder.getParent(), PASSWORD_FILE, null);
        try {
            Files.writeString(password, UUID.randomUUID().toString(), StandardOpenOption.SYNC);
            programs.run(
                    draft,
                    "initdb",
                    "--username=" + USER,
                    "--pwfile=" + password,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--data-checksums");
            Files.move(password, draft.resolve(PASSWORD_FILE));
        } finally {
            Files.deleteIfExists(password);
        }
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    }
}
