package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.Idle;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CostApiTest {
    @Inject
    Idle idle;

    @Test
    void whoever_reads_a_part_gets_only_the_share_of_their_own_agents() {
        try (Desk desk = new Desk()) {
            desk.lead.willSay(desk.claims + ", is hail covered?", "It is. :end:", "Hail is covered.");
            desk.claims.willSay("Yes.");
            String cost = ADMIN.opens(desk.slackChannel, "Is hail covered?") + "/cost";
            idle.runUntilIdle();

            for (String path : new String[] {cost, "/cost?channel=" + desk.slackChannel}) {
                assertThat(ADMIN.read(path).getList("agents.name"))
                        .containsExactly(desk.lead.name(), desk.claims.name());
                assertThat(ADMIN.read(path).getInt("total.unpricedTokens")).isEqualTo(4 * 18);
                assertThat(desk.owner.read(path).getList("agents.name")).containsExactly(desk.claims.name());
                assertThat(desk.owner.read(path).getInt("total.inputTokens")).isEqualTo(11);
            }
            assertThat(Client.member().read("/cost?agent=" + desk.claims).getList("days"))
                    .isEmpty();
        }
    }

    @Test
    void a_reopening_refills_the_conversations_budget_and_not_the_days() {
        try (Desk desk = new Desk()) {
            String channel = "/budgets?channel=" + desk.slackChannel;
            assertThat(ADMIN.read(channel).getList("items")).isEmpty();
            expect(200, ADMIN.applies("""
                    channels:
                      - id: %s
                        settings: { processing.conversation_budget_tokens: 50000, processing.daily_budget_tokens: 90000 }
                    """.formatted(desk.slackChannel)));
            desk.lead.willSay(desk.claims + ", is hail covered?", "It is. :end:", "Hail is covered.");
            desk.claims.willSay("Yes.");
            String opened = ADMIN.opens(desk.slackChannel, "Is hail covered?");
            String conversation = "/budgets?conversation=" + opened.substring(opened.lastIndexOf('/') + 1);
            idle.runUntilIdle();

            assertThat(ADMIN.read(conversation).getList("items.period")).containsExactly("conversation", "day");
            assertThat(ADMIN.read(conversation).getList("items.left")).containsExactly(50000 - 4 * 18, 90000 - 4 * 18);

            desk.lead.willSay("That too. :end:", "Snow is covered.");
            expect(201, ADMIN.post(opened + "/messages", Map.of("text", "And snow?")));
            idle.runUntilIdle();

            assertThat(ADMIN.read(conversation).getList("items.left")).containsExactly(50000 - 2 * 18, 90000 - 6 * 18);
            assertThat(ADMIN.read(channel).getList("items.left")).containsExactly(90000 - 6 * 18);
            assertThat(desk.owner.read(conversation).getList("items")).isEmpty();
            assertThat(desk.owner.read(channel).getList("items")).isEmpty();
            expect(403, Client.member().get(conversation));
        }
        assertThat(problem(404, ADMIN.get("/budgets?channel=nowhere"))).contains("no channel nowhere");
    }

    @Test
    void a_period_that_cannot_be_is_refused_with_the_cause() {
        assertThat(problem(422, ADMIN.get("/cost?from=yesterday"))).contains("from must be a day");
        assertThat(problem(422, ADMIN.get("/cost?to=2026-02-30"))).contains("to must be a day");
        assertThat(problem(422, ADMIN.get("/cost?from=2026-02-02&to=2026-02-01")))
                .contains("1 to 366 days");
        assertThat(problem(422, ADMIN.get("/cost?from=2020-01-01&to=2026-02-01")))
                .contains("1 to 366 days");
    }

    @Test
    void cache_prices_and_a_models_options_are_stored_and_exported_and_its_api_goes_with_its_provider() {
        String name = "tuned" + Client.unique();

        Map<String, Object> price = Map.of("input", 2, "output", 8, "cache_read", 0.125, "cache_write", 3);

        ADMIN.post(
                "/models",
                Map.of(
                        "name",
                        name,
                        "provider",
                        "openai",
                        "model",
                        "x",
                        "api",
                        "chat_completions",
                        "max_output_tokens",
                        4321,
                        "reasoning",
                        "xhigh",
                        "price",
                        price));

        assertThat(ADMIN.get("/team").asString())
                .contains("api: chat_completions", "max_output_tokens: 4321", "reasoning: xhigh")
                .contains("cache_read: 0.125\n      cache_write: 3\n");
        ADMIN.send("PATCH", "/models/" + name, Map.of("provider", "ollama"));
        assertThat(ADMIN.read("/models?limit=500").find("items", "name", name).<String, Object>getMap(""))
                .containsEntry("api", null)
                .containsEntry("maxOutputTokens", 4321)
                .containsEntry("reasoning", "xhigh");
    }

    @Test
    void a_price_is_exported_as_it_was_given_and_can_be_cleared() {
        String name = "priced" + Client.unique();
        String model = "models: { " + name + ": { provider: ollama, model: x, price: %s } }";

        expect(200, ADMIN.applies(model.formatted("{ input: 0.000001, output: 100.0 }")));
        assertThat(ADMIN.get("/team").asString()).contains("price:\n      input: 0.000001\n      output: 100\n");
        assertThat(ADMIN.read("/models?limit=500").find("items", "name", name).getInt("price.output"))
                .isEqualTo(100);

        expect(200, ADMIN.applies(model.formatted("null")));
        assertThat(ADMIN.read("/models?limit=500").find("items", "name", name).getString("price"))
                .isNull();
        expect(204, ADMIN.delete("/models/" + name));
    }
}
