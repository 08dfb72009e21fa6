package dev.plenum.testing;

import dev.plenum.platform.database.Database;
import dev.plenum.platform.database.EmbeddedPostgres;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.awaitility.Awaitility;

/** Gives the service that all tests share a real PostgreSQL, its secrets and a free port. */
@QuarkusTestResource(TestService.class)
public class TestService implements QuarkusTestResourceLifecycleManager {
    public static final String ADMIN_TOKEN = "admin-token-of-the-service-under-test";
    public static final String SECRET_KEY = "secret-key-of-the-service-under-test";

    private Path folder;
    private EmbeddedPostgres postgres;
    private FakeIdentityProvider identities;

    @Override
    public Map<String, String> start() {
        try {
            folder = Files.createTempDirectory("plenum-test");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        postgres = EmbeddedPostgres.start(folder);
        commitWithoutWaitingForTheDisk(postgres.database());
        Awaitility.setDefaultPollInterval(Duration.ofMillis(20));
        Awaitility.setDefaultTimeout(Duration.ofSeconds(30));
        Map<String, String> configuration = new HashMap<>(postgres.database().configuration());
        configuration.put("plenum.data-dir", folder.toString());
        configuration.put("plenum.secret-key", SECRET_KEY);
        configuration.put("plenum.admin-token", ADMIN_TOKEN);
        configuration.put("plenum.public-url", "http://plenum.test");
        configuration.put("quarkus.http.test-port", "0");
        // Or the browser would fetch and compile each script again for each page.
        configuration.put("quarkus.http.static-resources.max-age", "1H");
        // Otherwise a test that moves the clock would make every running task look dead.
        configuration.put("plenum.engine.heartbeat", "P30D");
        configuration.put("plenum.engine.turns-per-model", "4");
        configuration.put("plenum.engine.turns-per-channel", "6");
        // Nothing listens there, so a test that forgets its fake reaches no one.
        configuration.put("slack.api-url", "http://127.0.0.1:1/api/");
        configuration.put("slack.join-prefix", "outage-, #Incident-");
        // A chain that no other test's names are on. Nothing answers there until a test starts one.
        configuration.put("plenum.chain.31337.rpc-url", "http://127.0.0.1:" + Ports.unused());
        configuration.put("plenum.chain.31337.manager", "0x" + "a".repeat(40));
        configuration.put("plenum.chain.31337.registry", "0x" + "b".repeat(40));
        configuration.put("plenum.chain.allowed-networks", "127.0.0.1");
        identities = new FakeIdentityProvider();
        for (String prefix : List.of("plenum.oidc.", "plenum.oidc.slack-")) {
            configuration.put(prefix + "issuer", identities.issuer(prefix.contains("slack") ? "slack" : "company"));
            configuration.put(prefix + "client-id", FakeIdentityProvider.CLIENT);
            configuration.put(prefix + "client-secret", FakeIdentityProvider.SECRET);
        }
        configuration.put("plenum.oidc.email-domains", "acme.example");
        return configuration;
    }

    /** No test crashes this server. */
    private static void commitWithoutWaitingForTheDisk(Database database) {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("alter role current_user set synchronous_commit = off");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void stop() {
        if (postgres == null) {
            return;
        }
        identities.close();
        postgres.close();
        try {
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
