package dev.plenum.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.secrets.Vault;
import dev.plenum.team.Secret;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;

/** The secrets that stand for a user for a limited time. */
@ApplicationScoped
class SignInStore implements PanacheRepositoryBase<SignInRow, String> {
    /** Part of the hash, so that a secret of one kind is unknown as the other. */
    enum Kind {
        SESSION,
        LINK,
        SLACK_CODE
    }

    private final Vault vault;
    private final Clock clock;

    SignInStore(Vault vault, Clock clock) {
        this.vault = vault;
        this.clock = clock;
    }

    Secret add(Kind kind, String user, Duration lifetime) {
        String secret = Tokens.randomText();
        SignInRow row = new SignInRow();
        row.hash = hash(kind, secret);
        row.userName = user;
        row.expiresAt = clock.instant().plus(lifetime);
        persist(row);
        return new Secret(secret);
    }

    Optional<String> userOf(Kind kind, String secret) {
        return findByIdOptional(hash(kind, secret))
                .filter(row -> row.expiresAt.isAfter(clock.instant()))
                .map(row -> row.userName);
    }

    /** Of several transactions that end the same secret, one gets true. */
    boolean end(Kind kind, String secret) {
        return delete("hash", hash(kind, secret)) > 0;
    }

    void endAllOf(String user) {
        delete("userName", user);
    }

    void dropExpired() {
        delete("expiresAt <= ?1", clock.instant());
    }

    private String hash(Kind kind, String secret) {
        return HexFormat.of().formatHex(vault.sign(kind.name(), secret.getBytes(UTF_8)));
    }
}
