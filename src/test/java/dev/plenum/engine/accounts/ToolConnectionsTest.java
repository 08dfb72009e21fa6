package dev.plenum.engine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plenum.identity.LocalPublicUrl;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.tools.Accounts;
import dev.plenum.runtime.tools.oauth.OAuth;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.ToolSource;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.AtOnce;
import dev.plenum.testing.FakeAuthorizationServer;
import dev.plenum.testing.FakeProtectedMcp;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.TestService;
import dev.plenum.testing.Window;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ToolConnectionsTest {
    @Inject
    ToolConnections here;

    @Inject
    Sql sql;

    @Inject
    Vault vault;

    @Inject
    OAuth oauth;

    @Inject
    MovableClock clock;

    @Inject
    TeamFiles files;

    @Inject
    TeamDirectory directory;

    private FakeAuthorizationServer issuer;
    private FakeProtectedMcp notes;
    private ToolSource source;

    @BeforeEach
    void connectAndLetTheTokenRunOut() {
        LocalPublicUrl.install();
        issuer = new FakeAuthorizationServer(clock);
        notes = new FakeProtectedMcp(issuer);
        files.apply(
                "mcp_servers: { notes: { url: '%s', auth: oauth } }"
                        .formatted(notes.url())
                        .getBytes(UTF_8),
                "admin");
        source = directory.current().toolSources().get("notes");
        Window.signedIn(TestService.ADMIN_TOKEN).connect("/connect/server/notes", issuer, "team");
        clock.advance(FakeAuthorizationServer.TOKEN_LIFE);
    }

    @AfterEach
    void stopTheServer() {
        notes.close();
        issuer.close();
    }

    @Test
    void two_nodes_that_refresh_at_once_spend_the_refresh_token_once() {
        List<ToolConnections> nodes = List.of(here, new ToolConnections(sql, vault, oauth, clock));
        issuer.beforeRefresh = () -> await("the other node to wait for the row")
                .until(
                        () -> sql.finds(
                                "select from pg_stat_activity where wait_event_type = 'Lock' and query like '%tool_connection%'"));
        List<String> tokens = new CopyOnWriteArrayList<>();

        AtOnce.run(
                2,
                node -> tokens.add(nodes.get(node)
                        .tokens(source, Accounts.SHARED, null)
                        .orElseThrow()
                        .access()));

        assertThat(issuer.refreshes()).isOne();
        assertThat(tokens)
                .hasSize(2)
                .allMatch(token -> issuer.grantOf(token, notes.url()).isPresent());
    }

    @Test
    void an_outage_of_the_issuer_keeps_the_connection_and_a_revoked_grant_ends_it() {
        issuer.down = true;
        assertThatThrownBy(() -> here.tokens(source, Accounts.SHARED, null)).hasMessageContaining("503");
        issuer.down = false;
        String token = here.tokens(source, Accounts.SHARED, null).orElseThrow().access();

        issuer.revoke("team");

        assertThat(here.tokens(source, Accounts.SHARED, token)).isEmpty();
        assertThat(here.of(List.of(Accounts.SHARED))).isEmpty();
    }
}
