package dev.plenum.engine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Json;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** What is kept between the steps of a sign-in, sealed, for any node to go on with. */
@Singleton
public class PendingSignIns {
    public static final Duration LIFETIME = Duration.ofMinutes(15);

    private final Sql sql;
    private final Vault vault;
    private final Clock clock;

    PendingSignIns(Sql sql, Vault vault, Clock clock) {
        this.sql = sql;
        this.vault = vault;
        this.clock = clock;
    }

    /** @param proof all that whoever goes on must have */
    public void keep(List<String> proof, Object state) {
        sql.change("delete from tool_sign_in where expires_at <= ?", clock.instant());
        sql.change(
                "insert into tool_sign_in values (?, ?, ?)",
                hash(proof, state.getClass()),
                vault.seal(Json.write(state)),
                clock.instant().plus(LIFETIME));
    }

    /** Gives it once. */
    public <T> Optional<T> take(List<String> proof, Class<T> type) {
        return sql.first(
                        "delete from tool_sign_in where hash = ? and expires_at > ? returning sealed",
                        String.class,
                        hash(proof, type),
                        clock.instant())
                .map(text -> Json.read(vault.open(text), type));
    }

    private String hash(List<String> proof, Class<?> type) {
        return HexFormat.of()
                .formatHex(vault.sign(
                        "tool sign-in " + type.getSimpleName(),
                        Json.write(proof).getBytes(UTF_8)));
    }
}
