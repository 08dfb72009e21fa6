package dev.plenum.identity.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.EvmAddress;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Secret;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secrets that stand for a user or a wallet for a limited time. */
@ApplicationScoped
public class SignInStore implements PanacheRepositoryBase<SignInRow, String> {
    /** Part of the hash, so that a secret of one kind is unknown as the other. */
    public enum Kind {
        SESSION,
        LINK,
        SLACK_CODE,
        WALLET_TOKEN,
        USED_NONCE
    }

    private final Sql sql;
    private final Vault vault;
    private final Clock clock;

    SignInStore(Sql sql, Vault vault, Clock clock) {
        this.sql = sql;
        this.vault = vault;
        this.clock = clock;
    }

    public Secret add(Kind kind, String user, Duration lifetime) {
        return add(kind, user, null, lifetime);
    }

    public Secret add(Kind kind, @Nullable String user, @Nullable EvmAddress wallet, Duration lifetime) {
        String secret = Tokens.randomText();
        SignInRow row = new SignInRow();
        row.hash = hash(kind, secret);
        row.userName = user;
        row.wallet = wallet == null ? null : wallet.value();
        row.expiresAt = clock.instant().plus(lifetime);
        persist(row);
        return new Secret(secret);
    }

    /** Ends the secret, and gives its user. Of several transactions that redeem the same one, one gets the user. */
    public Optional<String> redeem(Kind kind, String secret) {
        return live(kind, secret).map(row -> row.userName).filter(user -> end(kind, secret));
    }

    Optional<SignInRow> live(Kind kind, String secret) {
        return findByIdOptional(hash(kind, secret)).filter(row -> row.expiresAt.isAfter(clock.instant()));
    }

    /** Of all the transactions that use this nonce before the time given, one gets true. */
    public boolean use(String nonce, Instant keepUntil) {
        return sql.change(
                        "insert into sign_ins (hash, expires_at) values (?, ?) on conflict do nothing",
                        hash(Kind.USED_NONCE, nonce),
                        keepUntil)
                > 0;
    }

    boolean end(Kind kind, String secret) {
        return delete("hash", hash(kind, secret)) > 0;
    }

    public void endAllOf(String user) {
        delete("userName", user);
    }

    public void dropExpired() {
        delete("expiresAt <= ?1", clock.instant());
    }

    private String hash(Kind kind, String secret) {
        return HexFormat.of().formatHex(vault.sign(kind.name(), secret.getBytes(UTF_8)));
    }
}
