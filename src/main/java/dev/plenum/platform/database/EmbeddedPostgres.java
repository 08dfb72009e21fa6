package dev.plenum.platform.database;

import dev.plenum.core.Refusal;
import dev.plenum.platform.threads.Loops;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.jboss.logging.Logger;

/** A real PostgreSQL server that keeps its data in a folder: durable, behind a password, on loopback only. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(EmbeddedPostgres.class);
    private static final String HOST = "127.0.0.1";
    private static final Duration WATCH_EVERY = Duration.ofSeconds(1);
    private static final int PORT_ATTEMPTS = 5;
    private static final String CANNOT_LISTEN = "could not create any TCP/IP sockets";

    private final FileChannel lock;
    private final Cluster cluster;
    private final int port;
    private final Database database;
    private final Loops loops = new Loops();

    private EmbeddedPostgres(Path folder, FileChannel lock, IntSupplier ports) throws IOException {
        this.lock = lock;
        cluster = Cluster.in(folder);
        // A killed service leaves its server running. We hold the folder's lock, so nobody is using that server.
        cluster.stop();
        String password = Cluster.passwordIn(folder);
        port = startOnOneOf(cluster, ports);
        database = databaseAt(port, password);
        loops.start("postgres", WATCH_EVERY, WATCH_EVERY, this::restartIfStopped);
    }

    /** Starts the server of this folder, and makes one if there is none. */
    public static EmbeddedPostgres start(Path folder) {
        return start(folder, EmbeddedPostgres::freePort);
    }

    static EmbeddedPostgres start(Path folder, IntSupplier ports) {
        try {
            FileChannel lock = FileChannel.open(
                    folder.resolve("postgres.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (!acquire(lock)) {
                    throw new InUse(folder);
                }
                return new EmbeddedPostgres(folder.toAbsolutePath(), lock, ports);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw Refusal.invalid("The embedded PostgreSQL cannot use " + folder + " (" + e
                    + "). Set PLENUM_DATA_DIR to a folder of your own, or set PLENUM_DATABASE_URL.");
        }
    }

    /** For a command that Ctrl-C may end, even while the server starts: the server would outlive it. */
    public static EmbeddedPostgres startUntilExit(Path folder) {
        CompletableFuture<Optional<EmbeddedPostgres>> started = new CompletableFuture<>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> started.join().ifPresent(EmbeddedPostgres::close), "stop-postgres"));
        try {
            EmbeddedPostgres postgres = start(folder);
            started.complete(Optional.of(postgres));
            return postgres;
        } finally {
            // Takes effect only after a failed start, which leaves nothing to stop.
            started.complete(Optional.empty());
        }
    }

    public static boolean existsIn(Path folder) {
        return !Files.notExists(Cluster.folderIn(folder));
    }

    /** The database that another process runs on this folder. */
    public static Database runningIn(Path folder) {
        try {
            int port = Cluster.portIn(folder)
                    .orElseThrow(() -> Refusal.conflict(
                            "The Plenum that is using " + folder + " is starting or stopping. Try again."));
            return databaseAt(port, Cluster.passwordIn(folder));
        } catch (IOException e) {
            throw Refusal.invalid("Cannot read the database in " + folder + " (" + e + "). Run this as its owner.");
        }
    }

    public Database database() {
        return database;
    }

    @Override
    public synchronized void close() {
        loops.close();
        try (lock) {
            if (lock.isOpen()) {
                cluster.stop();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** PostgreSQL cannot pick a port itself, and another program may take ours before the server has it. */
    private static int startOnOneOf(Cluster cluster, IntSupplier ports) throws IOException {
        for (int attempt = 1; ; attempt++) {
            int port = ports.getAsInt();
            try {
                cluster.start(HOST, port);
                return port;
            } catch (Refusal e) {
                // The server goes on if it was pg_ctl that gave up, or was killed.
                cluster.stop();
                if (attempt == PORT_ATTEMPTS || !e.getMessage().contains(CANNOT_LISTEN)) {
                    throw e;
                }
            }
        }
    }

    private static int freePort() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        } catch (IOException e) {
            throw Refusal.invalid("The embedded PostgreSQL finds no free port on " + HOST + " (" + e.getMessage()
                    + "). Free one, or set PLENUM_DATABASE_URL.");
        }
    }

    private static Database databaseAt(int port, String password) {
        String url = "jdbc:postgresql://" + HOST + ":" + port + "/postgres";
        return new Database(url, Cluster.USER, password);
    }

    private static boolean acquire(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    /** Nothing else supervises this server. It comes back on the same port, where the pool finds it. */
    private synchronized void restartIfStopped() {
        try {
            if (lock.isOpen() && !cluster.isRunning()) {
                LOG.warn("The embedded PostgreSQL has stopped. Starting it again.");
                cluster.start(HOST, port);
            }
        } catch (IOException | Refusal e) {
            LOG.errorf("%s Trying again in a second.", e.getMessage());
        }
    }

    /** A live process has the folder. */
    public static final class InUse extends Refusal {
        private static final long serialVersionUID = 1L;

        private InUse(Path folder) {
            super(
                    Kind.CONFLICT,
                    "Another Plenum is using the data folder " + folder
                            + ". Stop it, or set PLENUM_DATA_DIR to another folder.");
        }
    }
}
