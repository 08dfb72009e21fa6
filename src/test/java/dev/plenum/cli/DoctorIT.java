package dev.plenum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.cli.startup.Launcher;
import dev.plenum.slack.connection.AppManifest;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.testing.FakeProvider;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {

    @Test
    void the_doctor_finds_each_fault_though_the_service_would_not_start_and_then_passes(@TempDir Path home)
            throws Exception {
        try (FakeSlack slack = new FakeSlack(Clock.systemUTC());
                ScriptedServer server = ScriptedServer.start();
                Launcher plenum = new Launcher(Path.of("plenum").toAbsolutePath(), home)) {
            ScriptedAgent lead =
                    server.agent("lead.acme.eth").willFail(401).willAlways(new FakeProvider().serving("small"));
            ScriptedAgent claims = server.agent("claims.acme.eth").willFail(404).willAlwaysSay("ready");
            String channel = slack.newChannel().id();
            Files.writeString(home.resolve("team.yaml"), """
                    models: { main: { provider: openai, model: small, api_key: wrong-key, base_url: '%s' } }
                    agents:
                      - { name: lead.acme.eth, role: facilitator, model: main }
                      - { name: claims.acme.eth, endpoint: { url: '%s', protocol: chat_completions } }
                    channels: [{ id: %s, agents: [lead.acme.eth] }]
                    """.formatted(
                    lead.baseUrl(Model.Provider.OPENAI), claims.url(Endpoint.Protocol.CHAT_COMPLETIONS), channel));
            plenum.environment.put("PLENUM_TEAM", "team.yaml");
            plenum.environment.put("SLACK_API_URL", slack.api().url().toString());
            plenum.environment.put("SLACK_APP_TOKEN", FakeSlack.APP_TOKEN);
            plenum.environment.put("SLACK_BOT_TOKEN", "xoxb-wrong");

            Result ill = plenum.run("doctor");

            assertThat(ill.out())
                    .as(ill.err())
                    .contains(
                            "ok    Database",
                            "FAIL  SLACK_BOT_TOKEN: Slack refused it (invalid_auth)",
                            "ok    SLACK_APP_TOKEN",
                            "FAIL  Model main",
                            "FAIL  Endpoint of claims.acme.eth",
                            "To fix: 3.")
                    .doesNotContain("xoxb-wrong", "wrong-key");
            assertThat(ill.exitCode()).isEqualTo(1);

            plenum.environment.put("SLACK_BOT_TOKEN", FakeSlack.BOT_TOKEN);
            slack.api()
                    .grant(FakeSlack.json(AppManifest.json(null, null, Set.of()))
                            .at("/oauth_config/scopes/bot")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
            plenum.serve();
            Result well = plenum.run("doctor");

            assertThat(well.out()).contains("ok    Channel " + channel, "ok    Model main", "All is well.");
            assertThat(well.exitCode()).isZero();
            String command = plenum.run("login", "--slack").out().strip().substring("/plenum ".length());
            assertThat(slack.controls().command(slack.channel(channel), slack.newPerson("Alice"), command))
                    .contains("the Plenum user admin");
        }
    }

    @Test
    void the_doctor_shows_why_an_mcp_server_gives_no_tools(@TempDir Path home) throws Exception {
        try (Launcher plenum = new Launcher(Path.of("plenum").toAbsolutePath(), home)) {
            Files.writeString(home.resolve("team.yaml"), """
                    mcp_servers: { files: { command: sh, args: [-c, 'echo ROOT is not set >&2; exit 2'] } }
                    """);
            plenum.environment.put("PLENUM_TEAM", "team.yaml");

            Result result = plenum.run("doctor");

            assertThat(result.out())
                    .as(result.err())
                    .contains("FAIL  MCP server files: Its program ended with code 2.", "ROOT is not set");
            assertThat(result.exitCode()).isEqualTo(1);
        }
    }
}
