package dev.plenum.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.cli.startup.Launcher;
import dev.plenum.core.Texts;
import dev.plenum.platform.database.Database;
import dev.plenum.platform.database.EmbeddedPostgres;
import dev.plenum.team.Model;
import dev.plenum.testing.Billed;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two real nodes on one database, and four experts who would each call a tool 25 times, all at once. */
class BudgetIT {
    private static final int EXPERTS = 4;
    private static final int EXPERT_CALL = 5000;
    private static final int LEAD_CALL = 1000;
    private static final int BUDGET = 80_000;

    /** As docs/reference/cost.md states it: for each turn at work, the call in flight and one more to answer. */
    private static final int MOST = BUDGET + EXPERTS * 2 * EXPERT_CALL;

    private static final String TOKEN = "admin-token-of-the-two-nodes-under-test";

    @TempDir
    Path home;

    private ScriptedServer server;
    private EmbeddedPostgres postgres;
    private ScriptedAgent lead;
    private List<ScriptedAgent> experts;
    private final List<Launcher> nodes = new ArrayList<>();

    @BeforeEach
    void writeTheTeam() throws IOException {
        postgres = EmbeddedPostgres.start(Files.createDirectory(home.resolve("database")));
        server = ScriptedServer.start();
        lead = server.agent("lead.acme.eth").willAlways(Billed.saying(LEAD_CALL, "Hail is covered."));
        experts = IntStream.range(0, EXPERTS)
                .mapToObj(i -> server.agent("expert" + i + ".acme.eth"))
                .toList();
        ScriptedAgent lookup =
                server.agent("lookup").willAlways((request, exchange) -> ScriptedAgent.send(exchange, 200, "found"));
        StringBuilder models = new StringBuilder(model(lead));
        StringBuilder agents =
                new StringBuilder("  - { name: %1$s, model: %1$s, role: facilitator }\n".formatted(lead));
        for (ScriptedAgent expert : experts) {
            models.append(model(expert));
            agents.append("  - { name: %1$s, model: %1$s, tools: [lookup] }\n".formatted(expert));
        }
        Files.writeString(home.resolve("team.yaml"), """
                function_tools:
                  lookup: { description: Looks up, url: "%s", parameters: { type: object, properties: {} } }
                models:
                %sagents:
                %schannels:
                  - { id: tokens, agents: [%s, %s], settings: { processing.conversation_budget_tokens: %d } }
                  - { id: money, agents: [%4$s, %5$s], settings: { processing.daily_budget_money: 0.8 } }
                """.formatted(
                        lookup.baseUrl(Model.Provider.OPENAI), models, agents, lead, names(), BUDGET));
    }

    @AfterEach
    void stop() {
        nodes.forEach(Launcher::close);
        server.close();
        postgres.close();
    }

    @Test
    void parallel_turns_on_two_nodes_stay_within_the_stated_bound_and_a_spent_day_outlives_them() throws Exception {
        List<Launcher.Running> running = List.of(node().serve(), node().serve());
        assertThat(runOut("tokens", "conversation has reached its budget")).isBetween(BUDGET - 2 * EXPERT_CALL, MOST);

        LocalDate day = LocalDate.now(ZoneOffset.UTC);
        try {
            spendTheDayAndRestart(running);
        } catch (AssertionError e) {
            // Real nodes have the real clock.
            assumeTrue(day.equals(LocalDate.now(ZoneOffset.UTC)), "The day's budget started again at midnight");
            throw e;
        }
    }

    private void spendTheDayAndRestart(List<Launcher.Running> running) throws Exception {
        // At 10 for a million tokens, 0.8 buys as many as the other budget allows.
        assertThat(runOut("money", "budget for today")).isBetween(BUDGET - 2 * EXPERT_CALL, MOST);

        for (Launcher.Running node : running) {
            node.process().destroyForcibly().waitFor();
        }
        int before = billed();
        Launcher fresh = node();
        fresh.serve();
        JsonNode refused = ask(fresh, "money", "And storms?");
        assertThat(refused.path("notices").findValuesAsText("text"))
                .singleElement()
                .asString()
                .contains("no agent was called");
        assertThat(billed()).isEqualTo(before);
    }

    /** Gives the tokens that the provider billed. */
    private int runOut(String channel, String notice) throws InterruptedException {
        int before = billed();
        // A node runs half of the experts at most, so all can be in a call at once only on both nodes.
        CountDownLatch together = new CountDownLatch(EXPERTS);
        List<Boolean> met = new CopyOnWriteArrayList<>();
        ScriptedAgent.Step loop = Billed.calling(EXPERT_CALL, "lookup", "{}", "So far, yes.");
        experts.forEach(expert -> expert.willAlways(loop).will((request, exchange) -> {
            together.countDown();
            met.add(together.await(60, TimeUnit.SECONDS));
            loop.take(request, exchange);
        }));

        JsonNode conversation = ask(nodes.get(0), channel, names() + ", is hail covered?");

        assertThat(met).hasSize(EXPERTS).containsOnly(true);
        assertThat(conversation.path("outcome").asText()).isEqualTo("concluded");
        assertThat(conversation.path("messages").findValuesAsText("text"))
                .endsWith("Hail is covered.")
                .filteredOn("So far, yes."::equals)
                .hasSize(EXPERTS);
        assertThat(conversation.path("notices").findValuesAsText("text"))
                .singleElement()
                .asString()
                .contains(notice);
        return billed() - before;
    }

    private static JsonNode ask(Launcher node, String channel, String text) throws InterruptedException {
        ApiClient api = new ApiClient(node.address.url(), TOKEN);
        String path = "/conversations/"
                + api.post("/channels/" + channel + "/conversations", Map.of("text", text))
                        .path("id")
                        .asText();
        return await().atMost(Launcher.PATIENCE)
                .until(() -> api.get(path), conversation -> conversation.hasNonNull("outcome"));
    }

    private int billed() {
        return lead.requests().size() * LEAD_CALL
                + experts.stream()
                        .mapToInt(expert -> expert.requests().size() * EXPERT_CALL)
                        .sum();
    }

    private Launcher node() {
        Database database = postgres.database();
        Launcher node = new Launcher(Path.of("plenum").toAbsolutePath(), home);
        node.environment.putAll(Map.of(
                "PLENUM_DATABASE_URL",
                database.jdbcUrl() + (database.jdbcUrl().contains("?") ? "&" : "?") + "user=" + database.user()
                        + "&password=" + Texts.percentEncoded(database.password()),
                "PLENUM_SECRET_KEY",
                "secret-key-of-the-two-nodes-under-test",
                "PLENUM_ADMIN_TOKEN",
                TOKEN,
                "PLENUM_TEAM",
                "team.yaml",
                "PLENUM_ENGINE_CONCURRENT_TURNS",
                Integer.toString(EXPERTS / 2)));
        nodes.add(node);
        return node;
    }

    private String names() {
        return experts.stream().map(ScriptedAgent::name).collect(Collectors.joining(", "));
    }

    private static String model(ScriptedAgent agent) {
        return "  %s: { provider: openai, model: scripted, base_url: '%s', price: { input: 10, output: 10 } }\n"
                .formatted(agent, agent.baseUrl(Model.Provider.OPENAI));
    }
}
