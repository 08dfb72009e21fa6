package dev.plenum.engine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Json;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.tools.Accounts;
import dev.plenum.runtime.tools.ToolThreads;
import dev.plenum.runtime.tools.oauth.Client;
import dev.plenum.runtime.tools.oauth.Issuer;
import dev.plenum.runtime.tools.oauth.OAuth;
import dev.plenum.runtime.tools.oauth.OAuthFailed;
import dev.plenum.runtime.tools.oauth.Tokens;
import dev.plenum.team.Secret;
import dev.plenum.team.TeamChanged;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.ToolSource;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The stored accounts on MCP servers. It checks no rights. */
@Singleton
public class ToolConnections implements Accounts {
    private static final Logger LOG = Logger.getLogger(ToolConnections.class);
    private static final String ONE = " from tool_connection where server = ? and person = ? and binding = ?";

    /** So that a token does not run out on its way to the server. */
    private static final Duration MARGIN = Duration.ofSeconds(20);

    /** An issuer may forget a client that registered itself, and then says so only on its own page. */
    private static final Duration CLIENT_REUSED = Duration.ofHours(1);

    /** Each refresh holds a database connection while it waits for an issuer or for the lock. */
    private final Semaphore refreshing = new Semaphore(3, true);

    private final Sql sql;
    private final Vault vault;
    private final OAuth oauth;
    private final Clock clock;

    /** @param person an id, or {@link Accounts#SHARED} */
    public record Listed(String server, String person, Instant connectedAt) {}

    ToolConnections(Sql sql, Vault vault, OAuth oauth, Clock clock) {
        this.sql = sql;
        this.vault = vault;
        this.oauth = oauth;
        this.clock = clock;
    }

    @Override
    public Optional<Tokens> tokens(ToolSource source, String person, @Nullable String refused) {
        Optional<Tokens> stored = find(source, person).map(Connected::tokens);
        if (stored.isEmpty() || !(stored.get().access().equals(refused) || runsOut(stored.get()))) {
            return stored;
        }
        try {
            // On a thread that nothing interrupts: a refresh token that is spent must have its successor stored.
            return CompletableFuture.supplyAsync(() -> refreshInTurn(source, person, stored.get()), ToolThreads.POOL)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof OAuthFailed failed ? failed : e;
        }
    }

    private boolean runsOut(Tokens tokens) {
        Instant end = tokens.expiresAt();
        return end != null && end.isBefore(clock.instant().plus(MARGIN));
    }

    private Optional<Tokens> refreshInTurn(ToolSource source, String person, Tokens stale) {
        refreshing.acquireUninterruptibly();
        try {
            return sql.inTransaction(() -> read(source, person, " for update")
                    .flatMap(locked -> locked.tokens().equals(stale)
                            ? refresh(source, person, locked)
                            : Optional.of(locked.tokens())));
        } finally {
            refreshing.release();
        }
    }

    private Optional<Tokens> refresh(ToolSource source, String person, Connected old) {
        // The operator may have replaced the secret since.
        Client client = configuredClient(source, old.issuer()).orElse(old.client());
        try {
            Tokens fresh = oauth.refresh(old.issuer(), client, old.tokens());
            sql.change(
                    "update tool_connection set sealed = ? where server = ? and person = ?",
                    vault.seal(Json.write(new Connected(old.issuer(), client, fresh))),
                    source.name(),
                    person);
            return Optional.of(fresh);
        } catch (OAuthFailed e) {
            LOG.warnf("An account on the MCP server %s could not be renewed. %s", source.name(), e.getMessage());
            // A secret that was mistyped must not cost everyone their connection.
            if (e.kind() == OAuthFailed.Kind.OTHER
                    || (e.kind() == OAuthFailed.Kind.CLIENT_GONE
                            && source.auth().clientId() != null)) {
                throw e;
            }
            sql.change("delete" + ONE, source.name(), person, bindingOf(source));
            return Optional.empty();
        }
    }

    public Optional<Connected> find(ToolSource source, String person) {
        return read(source, person, "");
    }

    private Optional<Connected> read(ToolSource source, String person, String lock) {
        return sql.first("select sealed" + ONE + lock, String.class, source.name(), person, bindingOf(source))
                .map(this::open);
    }

    /** The operator's, or else the one that a recent sign-in used. */
    public Optional<Client> clientAt(ToolSource source, Issuer issuer, URI redirect) {
        return configuredClient(source, issuer)
                .or(() -> sql.first(
                                "select sealed from tool_connection where server = ? and binding = ? and redirect = ? and connected_at > ? order by connected_at desc limit 1",
                                String.class,
                                source.name(),
                                bindingOf(source),
                                redirect.toString(),
                                clock.instant().minus(CLIENT_REUSED))
                        .map(text -> open(text).client())
                        .filter(client -> client.issuer().equals(issuer.id())));
    }

    private static Optional<Client> configuredClient(ToolSource source, Issuer issuer) {
        Secret secret = source.auth().clientSecret();
        return Optional.ofNullable(source.auth().clientId())
                .map(id -> Client.given(issuer, id, secret == null ? null : secret.reveal()));
    }

    public void put(ToolSource source, String person, Connected connected, URI redirect) {
        sql.change(
                """
                insert into tool_connection (server, person, binding, sealed, redirect, connected_at) values (?, ?, ?, ?, ?, ?)
                on conflict (server, person) do update set binding = excluded.binding, sealed = excluded.sealed,
                    redirect = excluded.redirect, connected_at = excluded.connected_at, wanted_scopes = '{}',
                    sign_in = excluded.sign_in""",
                source.name(),
                person,
                bindingOf(source),
                vault.seal(Json.write(connected)),
                redirect.toString(),
                clock.instant());
    }

    @Override
    public Optional<UUID> latestSignIn(ToolSource source, String person) {
        return sql.first(
                "select sign_in from tool_connection where server = ? and person = ?",
                UUID.class,
                source.name(),
                person);
    }

    @Override
    public void want(ToolSource source, List<String> scopes) {
        sql.change(
                "update tool_connection set wanted_scopes = array(select distinct unnest(wanted_scopes || ?::text[])) where server = ? and person = ?",
                scopes,
                source.name(),
                SHARED);
    }

    public List<String> wanted(ToolSource source, String person) {
        return sql.list("select unnest(wanted_scopes)" + ONE, String.class, source.name(), person, bindingOf(source));
    }

    public List<Listed> of(Collection<String> people) {
        return sql.list(
                "select server, person, connected_at from tool_connection where person = any(?) order by 1, 2",
                Listed.class,
                people);
    }

    /**
     * In the caller's transaction. Afterwards each issuer is asked to revoke its tokens.
     *
     * @param server null for all of them
     */
    public boolean remove(@Nullable String server, Collection<String> people) {
        List<String> removed = sql.list(
                "delete from tool_connection where server = coalesce(cast(? as text), server) and person = any(?) returning sealed",
                String.class,
                server,
                people);
        sql.afterCommit(() -> removed.forEach(text -> ToolThreads.POOL.execute(() -> revoke(open(text)))));
        return !removed.isEmpty();
    }

    private void revoke(Connected connected) {
        try {
            oauth.revoke(connected.issuer(), connected.client(), connected.tokens());
        } catch (OAuthFailed e) {
            LOG.warnf("A connection was removed, and its token was not revoked. %s", e.getMessage());
        }
    }

    void dropOutdated(@Observes TeamChanged change, TeamDirectory directory) {
        if (sql.finds("select from tool_connection limit 1")) {
            sql.change(
                    "delete from tool_connection where binding <> all(?)",
                    directory.current().toolSources().values().stream()
                            .map(this::bindingOf)
                            .toList());
        }
    }

    /** A token is good only while all this stays as it was. The URL may hold a secret, so it is hashed. */
    public String bindingOf(ToolSource source) {
        String parts = Json.write(Arrays.asList(
                source.name(), source.url(), source.auth().mode(), source.auth().clientId()));
        return HexFormat.of().formatHex(vault.sign("tool connection", parts.getBytes(UTF_8)));
    }

    private Connected open(String text) {
        return Json.read(vault.open(text), Connected.class);
    }
}
