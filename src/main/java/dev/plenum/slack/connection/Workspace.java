package dev.plenum.slack.connection;

import dev.plenum.core.Refusal;
import dev.plenum.platform.threads.Loops;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Duration;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Plenum's connection to its Slack workspace. It can be closed, and opened again with other credentials, while running. */
@ApplicationScoped
public class Workspace {
    private static final Logger LOG = Logger.getLogger(Workspace.class);

    private static final Duration RECHECK = Duration.ofMinutes(1);

    private final SlackProperties properties;
    private final Connections connections;

    private volatile boolean configured;
    private volatile @Nullable Connection connection;

    public enum State {
        OFF,
        CONNECTING,
        CONNECTED,
        /** It takes an operator to mend. */
        FAILING
    }

    /** @param detail the workspace's name when connected, the obstacle while connecting, the fault and its fix when failing */
    public record Status(State state, String detail) {}

    Workspace(SlackProperties properties, Connections connections) {
        this.properties = properties;
        this.connections = connections;
        // The engine starts first, and what it has to post by then must wait for Slack rather than go nowhere.
        this.configured =
                properties.botToken().filter(token -> !token.isBlank()).isPresent();
    }

    /** Before the workers start, so that a refused token stops a service that is not yet doing anything. */
    void start(@Observes @Priority(350) StartupEvent event, Loops loops) {
        SlackCredentials.from(properties).ifPresent(this::open);
        loops.start("slack-token-check", RECHECK, RECHECK, this::recheckToken);
    }

    void recheckToken() {
        Optional.ofNullable(connection).ifPresent(Connection::recheckToken);
    }

    /** After the workers stop, so that their last replies are still posted. */
    void stop(@Observes @Priority(200) ShutdownEvent event) {
        replace(null);
    }

    /**
     * Takes the place of the open connection, if any. If Slack is out of reach, it connects in the background.
     *
     * @throws Refusal if Slack turns a token down; the open connection then stays
     */
    public synchronized void open(SlackCredentials credentials) {
        Connection next = connections.to(credentials);
        try {
            next.checkTokens();
        } catch (RuntimeException e) {
            next.close();
            throw e;
        }
        use(next);
    }

    /** For stored tokens, which only a running service can replace: if they are refused, the status says so. */
    synchronized void openUnchecked(SlackCredentials credentials) {
        Connection next = connections.to(credentials);
        try {
            next.checkTokens();
        } catch (Refusal refused) {
            LOG.warnf("%s Paste new tokens under Settings, Slack.", refused.getMessage());
        }
        use(next);
    }

    void check(SlackCredentials credentials) {
        try (Connection trial = connections.to(credentials)) {
            trial.checkTokens();
        }
    }

    private void use(Connection next) {
        configured = true;
        replace(next);
        next.start();
    }

    /** Turns Slack off. */
    public synchronized void close() {
        configured = false;
        replace(null);
    }

    public Status status() {
        Connection open = connection;
        if (open == null) {
            return configured ? new Status(State.CONNECTING, "starting") : new Status(State.OFF, "");
        }
        return open.status();
    }

    /** The id of the workspace that the app is installed in, once Slack has told it. */
    public Optional<String> teamId() {
        return Optional.ofNullable(connection).flatMap(Connection::teamId);
    }

    public boolean isConfigured() {
        return configured;
    }

    public @Nullable Connection connection() {
        return connection;
    }

    private synchronized void replace(@Nullable Connection next) {
        Connection previous = connection;
        connection = next;
        if (previous != null) {
            previous.close();
        }
    }
}
