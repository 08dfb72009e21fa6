package dev.plenum.secrets;

import dev.plenum.conversation.Refusal;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Ties a database to the first key that opened it, so that no node stores secrets the others cannot read. */
@Singleton
class KeyCheck {
    private static final String CLAIM = """
            insert into installation (key_fingerprint) values (?)
            on conflict (id) do update set id = installation.id
            returning key_fingerprint""";

    private final DataSource database;
    private final Vault vault;

    KeyCheck(DataSource database, Vault vault) {
        this.database = database;
        this.vault = vault;
    }

    void onStart(@Observes @Priority(100) StartupEvent event) throws SQLException {
        byte[] ours = vault.fingerprint();
        try (Connection connection = database.getConnection();
                PreparedStatement claim = connection.prepareStatement(CLAIM)) {
            claim.setBytes(1, ours);
            try (ResultSet stored = claim.executeQuery()) {
                if (!stored.next() || !MessageDigest.isEqual(ours, stored.getBytes(1))) {
                    throw Refusal.invalid("This database was set up with another secret key. Set PLENUM_SECRET_KEY"
                            + " to that key; a generated one is the file secret-key in the first node's data folder.");
                }
            }
        }
    }
}
