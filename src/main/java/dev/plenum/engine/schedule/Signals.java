package dev.plenum.engine.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.plenum.engine.ConversationChanges;
import dev.plenum.engine.store.KnownRows;
import dev.plenum.platform.threads.DaemonThreads;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Iterator;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jboss.logging.Logger;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Tells this node at once, and the others through LISTEN/NOTIFY, which conversations have changed. It notifies in
 * batches after the commit, because a transaction that notifies commits under a lock shared by the whole server.
 */
@Singleton
public class Signals {
    private static final Logger LOG = Logger.getLogger(Signals.class);

    private static final Duration BATCH = Duration.ofMillis(100);
    private static final Duration RECONNECT_AFTER = Duration.ofSeconds(1);

    /** A connection that only listens would never learn that the network has dropped it. */
    private static final int CHECK_AFTER_MILLIS = 30_000;

    private static final int CHECK_PATIENCE_SECONDS = 5;

    /** A notification holds 8,000 bytes. */
    private static final int IDS_PER_NOTIFICATION = 200;

    /** Each notification starts with its sender, as a node hears its own too. */
    private final String node = UUID.randomUUID().toString();

    private final Set<UUID> unsent = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean sendIsPlanned = new AtomicBoolean();
    private final DataSource database;
    private final ConversationChanges changes;
    private final KnownRows known;
    private final DueWork dueWork;
    private final Thread listener = new Thread(this::run, "plenum-signals");
    private final ScheduledThreadPoolExecutor sender = new ScheduledThreadPoolExecutor(
            1, DaemonThreads.named("plenum-notify"), new ThreadPoolExecutor.DiscardPolicy());

    private volatile boolean stopped;

    Signals(@Named("scheduler") DataSource database, ConversationChanges changes, KnownRows known, DueWork dueWork) {
        this.known = known;
        this.database = database;
        this.changes = changes;
        this.dueWork = dueWork;
        sender.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public void changed(UUID conversation) {
        unsent.add(conversation);
        sendAfter(BATCH);
        changes.announce(conversation);
    }

    void start(@Observes @Priority(400) StartupEvent event) {
        listener.setDaemon(true);
        listener.start();
    }

    void stop(@Observes @Priority(150) ShutdownEvent event) throws InterruptedException {
        stopped = true;
        // A last notification ends the listener's wait. The pool closes next, and complains of a connection that is
        // out.
        sender.execute(this::send);
        sender.shutdown();
        sender.awaitTermination(RECONNECT_AFTER.toMillis(), MILLISECONDS);
        listener.join(RECONNECT_AFTER.toMillis());
    }

    private void run() {
        while (!stopped) {
            try (Connection connection = database.getConnection()) {
                listen(connection);
            } catch (SQLException e) {
                LOG.debugf("Lost the signals from other nodes, and will reconnect: %s", e.getMessage());
                LockSupport.parkNanos(RECONNECT_AFTER.toNanos());
            }
        }
    }

    private void listen(Connection connection) throws SQLException {
        try (Statement listen = connection.createStatement()) {
            listen.execute("listen plenum_changes");
        }
        // Anything may have happened while nobody listened.
        changes.announceAll();

        PGConnection postgres = connection.unwrap(PGConnection.class);
        while (!stopped) {
            PGNotification[] received = postgres.getNotifications(CHECK_AFTER_MILLIS);
            if (received != null && received.length > 0) {
                Stream.of(received).map(PGNotification::getParameter).forEach(this::receive);
            } else if (!connection.isValid(CHECK_PATIENCE_SECONDS)) {
                throw new SQLException("The database does not answer");
            }
        }
    }

    private void receive(String notification) {
        if (!notification.startsWith(node)) {
            Stream.of(notification.split(" ")).skip(1).map(UUID::fromString).forEach(conversation -> {
                known.forget(conversation);
                changes.announce(conversation);
            });
            dueWork.lookSoon();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It logs its own failure.
    private void sendAfter(Duration wait) {
        if (!sendIsPlanned.getAndSet(true)) {
            sender.schedule(this::send, wait.toMillis(), MILLISECONDS);
        }
    }

    private void send() {
        sendIsPlanned.set(false);
        try (Connection connection = database.getConnection();
                PreparedStatement notify = connection.prepareStatement("select pg_notify('plenum_changes', ?)")) {
            Iterator<UUID> ids = unsent.iterator();
            do {
                StringJoiner batch = new StringJoiner(" ").add(node);
                for (int i = 0; i < IDS_PER_NOTIFICATION && ids.hasNext(); i++) {
                    batch.add(ids.next().toString());
                    ids.remove();
                }
                notify.setString(1, batch.toString());
                notify.execute();
            } while (ids.hasNext());
        } catch (SQLException e) {
            LOG.debugf("Could not signal the other nodes, and will try again: %s", e.getMessage());
            sendAfter(RECONNECT_AFTER);
        }
    }
}
