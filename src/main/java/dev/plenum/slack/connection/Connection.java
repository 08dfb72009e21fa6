package dev.plenum.slack.connection;

import dev.plenum.core.Refusal;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.threads.DaemonThreads;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.outbound.Pacer;
import dev.plenum.slack.outbound.Poster;
import dev.plenum.team.Channel;
import dev.plenum.team.Secret;
import dev.plenum.team.TeamDirectory;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Everything that belongs to one set of credentials. */
public final class Connection implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Connection.class);
    private static final int THREADS = 32;

    private final ExecutorService eventThreads = pool("slack-event");
    // Apart from the events' threads, which wait for these.
    private final ExecutorService lookupThreads = pool("slack-lookup");
    private final ExecutorService backgroundThreads = pool("slack-background");
    private final TeamDirectory directory;
    private final WebApi api;
    private final SlackContext link;
    private final List<Listener> listeners;
    private final Dispatcher dispatcher;
    private final Pacer pacer;
    private final Poster poster;
    private final @Nullable Signatures signatures;
    private final @Nullable SocketMode socketMode;
    private volatile String atSignIn = "no answer yet";

    Connection(
            SlackCredentials credentials,
            Outbound outbound,
            List<Listener> listeners,
            TeamDirectory directory,
            Clock clock) {
        this.directory = directory;
        this.listeners = listeners;
        this.api = new WebApi(credentials, outbound);
        this.link = new SlackContext(api, new Lookups(api, directory, clock, lookupThreads), backgroundThreads);
        this.dispatcher = new Dispatcher(link, listeners, eventThreads);
        this.pacer = new Pacer(credentials.postsPerSecond(), clock);
        this.poster = new Poster(api, pacer);
        Secret signingSecret = credentials.signingSecret();
        this.signatures = signingSecret == null ? null : new Signatures(signingSecret, clock);
        Secret appToken = credentials.appToken();
        this.socketMode =
                appToken == null ? null : new SocketMode(api, appToken, outbound, dispatcher, this::listening);
    }

    /** Throws a {@link Refusal} if Slack turns a token down. An outage says nothing about the tokens. */
    void checkTokens() {
        String name = "SLACK_BOT_TOKEN";
        String fix = SlackCredentials.BOT_TOKEN_FIX;
        try {
            WebApi.Self self = api.self();
            LOG.infof("Signed in to the Slack workspace %s as @%s.", self.workspace(), self.name());
            if (socketMode != null) {
                name = "SLACK_APP_TOKEN";
                fix = SlackCredentials.APP_TOKEN_FIX;
                socketMode.checkToken();
            }
        } catch (WebApiException e) {
            atSignIn = e.reason();
            if (e.isLasting()) {
                throw Refusal.invalid("Slack refused " + name + " (" + e.reason() + "). " + fix);
            }
            LOG.warnf("Slack is out of reach (%s). Plenum keeps trying, and posts wait until it is back.", e.reason());
        }
    }

    void start() {
        if (socketMode != null) {
            socketMode.start();
        } else {
            listening();
        }
        if (api.selfIfKnown() != null) {
            lookupThreads.execute(this::learnPurposes);
        }
    }

    private void listening() {
        listeners.forEach(listener -> listener.listening(link));
    }

    public boolean isListening() {
        return socketMode == null || socketMode.problem() == null;
    }

    /** For conversations that open through the API before anyone has written in their channel. */
    private void learnPurposes() {
        for (Channel channel : directory.current().channels().values()) {
            if (channel.isSlack()
                    && (channel.description().isEmpty() || channel.kind() == null)
                    && !lookupThreads.isShutdown()) {
                Deadline.after(Lookups.PATIENCE)
                        .await(link.lookups().channel(channel.id().value()));
            }
        }
    }

    boolean isSigned(@Nullable String timestamp, @Nullable String signature, byte[] body) {
        return signatures != null && signatures.accept(timestamp, signature, body);
    }

    Optional<String> teamId() {
        return Optional.ofNullable(api.selfIfKnown()).map(WebApi.Self::teamId).filter(id -> !id.isEmpty());
    }

    public SlackContext link() {
        return link;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    public Pacer pacer() {
        return pacer;
    }

    public Poster poster() {
        return poster;
    }

    /** Slack says nothing when a token is revoked, and a quiet workspace gives no other cause to call it. */
    void recheckToken() {
        try {
            api.recheckToken();
        } catch (WebApiException e) {
            LOG.debugf("Slack did not confirm the bot token (%s).", e.reason());
        }
    }

    Workspace.Status status() {
        String refusal = api.tokenRefusal();
        if (refusal != null) {
            return new Workspace.Status(
                    Workspace.State.FAILING,
                    "Slack refuses the bot token (" + refusal + ").\nInstall the app again if it was removed. "
                            + SlackCredentials.BOT_TOKEN_FIX);
        }
        if (socketMode == null && signatures != null && signatures.lastDiffered()) {
            return new Workspace.Status(
                    Workspace.State.FAILING,
                    "The last event was turned away, since it did not match the signing secret.\nCopy the Signing Secret from the app's Basic Information.");
        }
        WebApi.Self self = api.selfIfKnown();
        String problem = socketMode == null ? null : socketMode.problem();
        if (self != null && problem == null) {
            return new Workspace.Status(Workspace.State.CONNECTED, self.workspace());
        }
        return new Workspace.Status(Workspace.State.CONNECTING, problem != null ? problem : atSignIn);
    }

    @Override
    public void close() {
        if (socketMode != null) {
            socketMode.close();
        }
        eventThreads.shutdown();
        lookupThreads.shutdown();
        backgroundThreads.shutdown();
        dispatcher.close();
        api.close();
    }

    private static ExecutorService pool(String name) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                THREADS, THREADS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), DaemonThreads.named(name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
