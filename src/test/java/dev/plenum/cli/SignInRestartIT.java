package dev.plenum.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.cli.startup.Launcher;
import dev.plenum.team.Model;
import dev.plenum.testing.FakeAuthorizationServer;
import dev.plenum.testing.FakeProtectedMcp;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import dev.plenum.testing.TestService;
import dev.plenum.testing.Window;
import dev.plenum.testing.http.Request;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInRestartIT {

    @Test
    void a_sign_in_that_began_before_a_kill_ends_the_wait_after_it(@TempDir Path home) throws Exception {
        try (ScriptedServer models = ScriptedServer.start();
                FakeAuthorizationServer issuer = new FakeAuthorizationServer(Clock.systemUTC());
                FakeProtectedMcp notes = new FakeProtectedMcp(issuer);
                Launcher plenum = new Launcher(Path.of("plenum").toAbsolutePath(), home)) {
            ScriptedAgent lead = models.agent("lead.acme.eth");
            lead.willCall("", "connect--notes", "{}")
                    .willCall("", "notes--whoami", "{}")
                    .willSay("Found them.");
            Files.writeString(
                    home.resolve("team.yaml"), """
                    models: { scripted: { provider: openai, model: scripted, api_key: none, base_url: '%s' } }
                    mcp_servers: { notes: { url: '%s', auth: per_user } }
                    agents: [{ name: lead.acme.eth, role: facilitator, model: scripted, tools: [notes] }]
                    channels: [{ id: desk, agents: [lead.acme.eth] }]
                    """.formatted(lead.baseUrl(Model.Provider.OPENAI), notes.url()));
            plenum.environment.put("PLENUM_TEAM", "team.yaml");
            plenum.environment.put("PLENUM_ADMIN_TOKEN", TestService.ADMIN_TOKEN);
            String base = "http://127.0.0.1:" + plenum.address.port();
            Window admin = Window.signedIn(TestService.ADMIN_TOKEN);
            Process first = plenum.serve().process();
            String conversation = base + "/api/v1/conversations/"
                    + Request.bearing(TestService.ADMIN_TOKEN)
                            .contentType("application/json")
                            .body("{\"text\": \"Read my notes.\"}")
                            .post(base + "/api/v1/channels/desk/conversations")
                            .jsonPath()
                            .getString("id");
            String waiting = await().atMost(Launcher.PATIENCE)
                    .until(
                            () -> admin.open(conversation + "/approvals").jsonPath(),
                            page -> !page.getList("items").isEmpty())
                    .getString("items[0].id");
            URI back = admin.signIn(base + "/connect/for/" + waiting, issuer, "admin@acme.example");

            first.destroyForcibly().waitFor();
            Launcher.Running second = plenum.serve();
            assertThat(admin.open(back).asString()).contains("notes is connected");

            await().atMost(Launcher.PATIENCE)
                    .until(() -> admin.open(conversation).asString().contains("Found them."));
            assertThat(notes.calls()).extracting(FakeProtectedMcp.Made::person).containsExactly("admin@acme.example");
            assertThat(second.printed()
                            + Files.readString(second.err())
                            + admin.open(base + "/api/v1/team").asString())
                    .doesNotContain(issuer.tokens());
        }
    }
}
