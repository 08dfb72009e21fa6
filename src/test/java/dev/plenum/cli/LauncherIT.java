package dev.plenum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.tools.attach.VirtualMachine;
import dev.plenum.cli.startup.Launcher;
import dev.plenum.team.Endpoint;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.Held;
import dev.plenum.testing.Ports;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import dev.plenum.testing.TestService;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged service, started through ./plenum. */
class LauncherIT {
    private static final String QUESTION = "A storm tore tiles off my roof. Am I covered, and how do I claim?";

    private Path home;
    private Path data;
    private Launcher plenum;

    @BeforeEach
    void moveIn(@TempDir Path temp) throws Exception {
        home = Files.createDirectory(temp.resolve("home with spaces"));
        data = home.resolve(".plenum");
        plenum = new Launcher(Path.of("plenum").toAbsolutePath(), home);
    }

    @AfterEach
    void moveOut() {
        plenum.close();
    }

    @Test
    void a_conversation_with_the_example_team_survives_a_kill() throws Exception {
        // This is the quick build's only start, so nothing would use the classes that it takes ten seconds to save.
        plenum.environment.put("JAVA_OPTS", "-Xshare:auto");
        Launcher.Running service = plenum.serve();
        assertThat(service.printed())
                .contains(
                        plenum.address.url().toString(),
                        data.resolve("admin-token").toString(),
                        Path.of("plenum").toAbsolutePath().toString());

        Result asked = plenum.run("ask", QUESTION);
        assertThat(asked.exitCode()).as(asked.err()).isZero();
        assertThat(asked.out()).contains(QUESTION, "\nlead.acme.137.6022.eth:\n", "\npolicy.acme.137.6022.eth:\n");

        service.process().destroyForcibly().waitFor();
        service = plenum.serve();

        String token = Files.readString(data.resolve("admin-token")).strip();
        ApiClient api = new ApiClient(plenum.address.url(), token);
        JsonNode conversation = api.get(
                "/conversations/" + api.get("/conversations").at("/items/0/id").asText());
        assertThat(conversation.path("outcome").asText()).isEqualTo("concluded");
        assertThat(conversation.at("/messages/0/text").asText()).isEqualTo(QUESTION);

        String link = plenum.run("login").out().strip();
        assertThat(link).startsWith(plenum.address.url() + "/sign-in?code=");
        assertThat(service.printed()).contains("login to get a link").doesNotContain("code=");
        assertThat(api.get("/audit").at("/items/0/detail").asText()).endsWith("from the example team at start");

        service.process().destroy();
        Result stopped = service.result();
        assertThat(stopped.out() + stopped.err()).doesNotContain("WARN", "ERROR", token);
        assertThat(data.resolve("postgres/postmaster.pid")).doesNotExist();
    }

    @Test
    void a_stop_in_the_middle_of_a_turn_is_no_failure_and_the_next_start_takes_the_turn() throws Exception {
        try (ScriptedServer server = ScriptedServer.start()) {
            ScriptedAgent lead = server.agent("lead.acme.eth");
            Held held = lead.willHold();
            lead.willAlwaysSay("Hail is covered.");
            Files.writeString(home.resolve("team.yaml"), """
                    agents: [{ name: lead.acme.eth, role: facilitator, endpoint: { url: '%s', protocol: responses } }]
                    channels: [{ id: desk, agents: [lead.acme.eth] }]
                    """.formatted(lead.url(Endpoint.Protocol.RESPONSES)));
            plenum.environment.put("PLENUM_TEAM", "team.yaml");
            plenum.environment.put("PLENUM_ADMIN_TOKEN", TestService.ADMIN_TOKEN);
            plenum.environment.put("PLENUM_ENGINE_SHUTDOWN_GRACE", "1s");
            // So that the turn is not merely taken for dead.
            plenum.environment.put("PLENUM_ENGINE_HEARTBEAT", "1h");
            ApiClient api = new ApiClient(plenum.address.url(), TestService.ADMIN_TOKEN);
            Launcher.Running service = plenum.serve();
            String id = api.post("/channels/desk/conversations", Map.of("text", QUESTION))
                    .path("id")
                    .asText();
            held.awaitCall();

            service.process().destroy();

            Result stopped = service.result();
            assertThat(stopped.out() + stopped.err()).doesNotContain("WARN", "ERROR", "Exception");
            plenum.serve();
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(
                            () -> assertThat(api.text("/conversations/" + id)).contains("Hail is covered."));
        }
    }

    @Test
    void a_wrong_slack_token_stops_the_start_and_the_right_one_runs_a_thread() throws Exception {
        try (FakeSlack slack = new FakeSlack(Clock.systemUTC())) {
            FakeSlackChannel channel = slack.newChannel();
            Files.writeString(home.resolve("team.yaml"), """
                    agents: [{ name: lead.acme.eth, role: facilitator }]
                    channels: [{ id: %s, agents: [lead.acme.eth] }]
                    """.formatted(channel.id()));
            plenum.environment.put("PLENUM_TEAM", "team.yaml");
            plenum.environment.put("SLACK_API_URL", slack.api().url().toString());
            plenum.environment.put("SLACK_APP_TOKEN", FakeSlack.APP_TOKEN);
            plenum.environment.put("SLACK_BOT_TOKEN", "xoxb-wrong");
            plenum.run().assertRefusedInOneLine("SLACK_BOT_TOKEN", "invalid_auth");

            plenum.environment.put("SLACK_BOT_TOKEN", FakeSlack.BOT_TOKEN);
            plenum.serve();
            slack.events().awaitSockets(1);
            String thread = channel.post(slack.newPerson("Alice"), QUESTION);

            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(channel.postsIn(thread))
                            .hasSize(1)
                            .allMatch(post -> post.startsWith("lead.acme.eth")));
        }
    }

    @Test
    void with_no_service_running_a_command_starts_one_for_the_call() throws Exception {
        plenum.environment.put("PLENUM_ADMIN_TOKEN", "a${b}$$c\\$d");

        Result asked = plenum.run("ask", QUESTION);

        assertThat(asked.err()).isEmpty();
        assertThat(asked.exitCode()).isZero();
        assertThat(asked.out()).startsWith("admin");
        assertThat(data.resolve("postgres/postmaster.pid")).doesNotExist();

        plenum.environment.put("PLENUM_SECRET_KEY", "not the key that the database was set up with");
        plenum.run().assertRefusedInOneLine("another secret key", "PLENUM_SECRET_KEY");
    }

    @Test
    void no_other_program_can_take_the_port_of_a_command_that_is_starting() throws Exception {
        Launcher.Running export = plenum.start("export");
        // By then the script has become Java, which can be asked for its properties.
        await().atMost(Launcher.PATIENCE).until(() -> Files.exists(data.resolve("postgres")));
        VirtualMachine java =
                VirtualMachine.attach(Long.toString(export.process().pid()));
        String port = await().atMost(Launcher.PATIENCE)
                .until(() -> java.getSystemProperties().getProperty("plenum.port"), Objects::nonNull);
        java.detach();

        // Takes any port that the command has settled on and does not hold yet. 0 leaves none to take.
        try (ServerSocket rival = new ServerSocket()) {
            rival.bind(new InetSocketAddress("127.0.0.1", Integer.parseInt(port)));
            Result exported = export.result();

            assertThat(exported.out()).as(exported.err()).contains("lead.acme.137.6022.eth");
            assertThat(exported.exitCode()).isZero();
        }
    }

    @Test
    void a_client_that_hangs_up_in_the_middle_of_a_body_is_no_failure_of_ours() throws Exception {
        plenum.environment.put("PLENUM_ADMIN_TOKEN", TestService.ADMIN_TOKEN);
        Launcher.Running service = plenum.serve();

        for (String path : List.of("/api/v1/checks/slack", "/api/v1/agents/lead.acme.137.6022.eth/documents")) {
            hangUpOn(path, false);
            hangUpOn(path, true);
        }

        assertThat(plenum.run("export").exitCode()).isZero();
        assertThat(service.printed()).doesNotContain("WARN", "ERROR");
    }

    @Test
    void commands_use_the_running_service_and_pass_on_its_refusals() throws Exception {
        plenum.serve();

        Result exported = plenum.run("export");
        assertThat(exported.out()).contains("lead.acme.137.6022.eth", "demo");
        plenum.run("ask", "--channel", "nowhere", "Hello?").assertRefusedInOneLine("nowhere");

        plenum.environment.put("PLENUM_PORT", Integer.toString(Ports.unused()));
        plenum.run().assertRefusedInOneLine("Another Plenum is using the data folder");

        plenum.environment.put("PLENUM_PORT", Integer.toString(plenum.address.port()));
        plenum.environment.put("PLENUM_ADMIN_TOKEN", "not-the-token");
        plenum.run("export").assertRefusedInOneLine("refused the admin token", "PLENUM_ADMIN_TOKEN");
    }

    @Test
    void a_wrong_team_file_stops_the_start_with_its_line() throws Exception {
        Files.writeString(home.resolve("team.yaml"), "agents: []\nchanels: []\n");
        plenum.environment.put("PLENUM_TEAM", "team.yaml");

        plenum.run().assertRefusedInOneLine("team.yaml:2", "chanels", "channels");
        assertThat(data.resolve("postgres/postmaster.pid")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "PLENUM_DATABASE_URL, mysql://db/plenum, is not a PostgreSQL URL",
        "PLENUM_SECRET_KEY, short, 32 or more",
        "PLENUM_ADMIN_TOKEN, two words, has a space",
        "PLENUM_PUBLIC_URL, plenum.test, is not a web address",
        "PLENUM_LIMITS_CHANNEL_AGENTS, many, many",
        "PROCESSING_TURN_TIMEOUT, soon, soon"
    })
    void a_wrong_variable_stops_the_start_with_one_line(String name, String value, String cause) throws Exception {
        plenum.environment.put(name, value);

        plenum.run().assertRefusedInOneLine(name, cause);
    }

    private void hangUpOn(String path, boolean withReset) throws IOException {
        try (Socket client = new Socket(plenum.address.host(), plenum.address.port())) {
            String head = """
                    POST %s HTTP/1.1
                    Host: 127.0.0.1
                    Authorization: Bearer %s
                    Content-Type: application/json
                    Content-Length: 100
                    Expect: 100-continue

                    """.formatted(path, TestService.ADMIN_TOKEN);
            client.setSoTimeout((int) Launcher.PATIENCE.toMillis());
            client.setSoLinger(withReset, 0);
            client.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));
            assertThat(new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8)).readLine())
                    .contains("100 Continue");
            client.getOutputStream().write('{');
        }
    }
}
