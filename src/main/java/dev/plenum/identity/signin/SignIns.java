package dev.plenum.identity.signin;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.identity.PublicUrl;
import dev.plenum.identity.Users;
import dev.plenum.identity.WalletHolders;
import dev.plenum.identity.signin.SignInStore.Kind;
import dev.plenum.team.Secret;
import io.quarkus.arc.Unremovable;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.Optional;

/** Browser sessions, and the ways to get one. */
@ApplicationScoped
@Transactional
@Unremovable
public class SignIns {
    public record Session(String user, Secret secret, Duration lifetime) {}

    public record Link(String url, long expiresInSeconds) {}

    private final SignInStore store;
    private final Users users;
    private final Tokens tokens;
    private final WalletHolders holders;
    private final SignInProperties properties;
    private final PublicUrl publicUrl;
    private final AuditLog audit;

    SignIns(
            SignInStore store,
            Users users,
            Tokens tokens,
            WalletHolders holders,
            SignInProperties properties,
            PublicUrl publicUrl,
            AuditLog audit) {
        this.audit = audit;
        this.holders = holders;
        this.store = store;
        this.users = users;
        this.tokens = tokens;
        this.properties = properties;
        this.publicUrl = publicUrl;
    }

    /** Only ever for the caller: with a link for someone else, an operator could read their templates. */
    public Link newLink(Caller caller) {
        Duration lifetime = properties.linkLifetime();
        Secret code = store.add(Kind.LINK, person(caller), lifetime);
        return new Link(publicUrl.of("/sign-in?code=" + code.reveal()), lifetime.toSeconds());
    }

    public Optional<Session> byLink(String code) {
        return store.redeem(Kind.LINK, code).flatMap(users::active).map(this::open);
    }

    public Optional<Session> byToken(String token) {
        return tokens.identify(token.strip(), false).map(this::open);
    }

    public void signOut(String session) {
        store.end(Kind.SESSION, session);
    }

    Optional<Caller> identify(String session) {
        return store.live(Kind.SESSION, session).flatMap(this::callerOf);
    }

    Optional<Caller> identifyWalletToken(String token) {
        String outdated =
                "This token is of no more use: its wallet has no agent here any more, or was linked or unlinked since.";
        return store.live(Kind.WALLET_TOKEN, token)
                .map(row -> callerOf(row).orElseThrow(() -> Refusal.forbidden(outdated)));
    }

    // What a wallet opened holds only while the wallet stands for the same user, or for none and for some agent.
    private Optional<Caller> callerOf(SignInRow row) {
        String wallet = row.wallet;
        if (row.userName == null) {
            return Optional.ofNullable(wallet).map(EvmAddress::new).flatMap(holders::partner);
        }
        return users.active(row.userName)
                .filter(user -> wallet == null || user.wallets().include(wallet));
    }

    public Session open(Caller caller) {
        store.dropExpired();
        audit.add(caller, AuditLog.Action.SIGNED_IN, person(caller), "");
        Duration lifetime = properties.sessionLifetime();
        return new Session(caller.name(), store.add(Kind.SESSION, person(caller), lifetime), lifetime);
    }

    public static String person(Caller caller) {
        if (!caller.isPerson()) {
            throw Refusal.forbidden("An agent's token is for the API alone. Sign in with a user's token.");
        }
        if (!caller.isColleague()) {
            throw Refusal.forbidden(
                    "This wallet is linked to no user, and this needs one. Ask an operator for a user.");
        }
        return caller.name();
    }
}
