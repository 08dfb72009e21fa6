package dev.plenum.database;

import dev.plenum.conversation.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** A real PostgreSQL server that keeps its data in a folder: durable, behind a password, on loopback only. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String USER = "plenum";
    private static final String PATIENCE = "--timeout=600";

    private final Path cluster;
    private final Programs programs;
    private final FileChannel lock;
    private final Database database;

    private EmbeddedPostgres(Path folder, String password, FileChannel lock) throws IOException {
        this.lock = lock;
        cluster = folder.resolve("postgres");
        programs = new Programs(Installations.programsFor(cluster, folder), folder.resolve("postgres.log"));
        if (!Files.exists(cluster)) {
            create(password);
        }
        programs.handOver(cluster);
        stopOrphan();
        int port = freePort();
        String options = "-c cluster_name=" + name() + " -c listen_addresses=" + HOST + " -c port=" + port
                + " -c unix_socket_directories= -c fsync=on -c synchronous_commit=on -c log_checkpoints=off";
        // pg_ctl gives the server its own session, so Ctrl-C reaches the service first and it can finish its commits.
        programs.run(cluster, "pg_ctl", "start", "--wait", PATIENCE, "--silent", "-o", options);
        database = new Database("jdbc:postgresql://" + HOST + ":" + port + "/postgres", USER, password);
    }

    /** Starts the server of this folder, and makes one with this password if there is none. */
    public static EmbeddedPostgres start(Path folder, String password) {
        try {
            FileChannel lock = FileChannel.open(
                    folder.resolve("postgres.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (!acquire(lock)) {
                    throw new Refusal(
                            Refusal.Kind.CONFLICT,
                            "Another Plenum is using the data folder " + folder
                                    + ". Stop it, or set PLENUM_DATA_DIR to another folder.");
                }
                return new EmbeddedPostgres(folder.toAbsolutePath(), password, lock);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw Refusal.invalid("The embedded PostgreSQL cannot use " + folder + " (" + e
                    + "). Set PLENUM_DATA_DIR to a folder of your own, or set PLENUM_DATABASE_URL.");
        }
    }

    public Database database() {
        return database;
    }

    @Override
    public synchronized void close() {
        try (lock) {
            if (lock.isOpen() && Files.exists(pidFile())) {
                stop();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean acquire(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    /** Works beside the final place, so that a crash half way leaves nothing that looks like a database. */
    private void create(String password) throws IOException {
        Path draft = cluster.resolveSibling("postgres.new");
        if (Files.exists(draft)) {
            PathUtils.deleteDirectory(draft);
        }
        programs.handOver(Files.createDirectory(draft));
        Path passwordFile = Files.createTempFile(cluster.getParent(), "initdb", null);
        try {
            Files.writeString(passwordFile, password);
            programs.run(
                    draft,
                    "initdb",
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--data-checksums");
        } finally {
            Files.delete(passwordFile);
        }
        Files.move(draft, cluster, StandardCopyOption.ATOMIC_MOVE);
    }

    /** A killed service leaves its server running. We hold the folder's lock, so nobody is using that server. */
    private void stopOrphan() throws IOException {
        if (!Files.exists(pidFile())) {
            return;
        }
        String command = recordedProcess()
                .flatMap(process -> process.info().commandLine())
                .orElse("");
        boolean startedByHand = command.contains("postgres") && !command.contains("cluster_name=plenum-");
        if (command.contains("cluster_name=" + name() + " ")) {
            stop();
        } else if (!startedByHand) {
            // After a reboot, or in a copy of the folder, the number is that of a process which is not ours to stop.
            Files.delete(pidFile());
        }
    }

    private Optional<ProcessHandle> recordedProcess() throws IOException {
        return Files.readAllLines(pidFile()).stream()
                .limit(1)
                .filter(line -> line.matches("\\d{1,18}"))
                .findFirst()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }

    private void stop() throws IOException {
        programs.run(cluster, "pg_ctl", "stop", "--mode=fast", "--wait", PATIENCE, "--silent");
    }

    /** Shows in the server's command line. It follows the folder when that is moved, and not when it is copied. */
    private String name() throws IOException {
        Object identity = Files.readAttributes(cluster, BasicFileAttributes.class).fileKey();
        return "plenum-"
                + Integer.toHexString(
                        Objects.requireNonNullElse(identity, cluster).toString().hashCode());
    }

    private Path pidFile() {
        return cluster.resolve("postmaster.pid");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            return socket.getLocalPort();
        }
    }
}
