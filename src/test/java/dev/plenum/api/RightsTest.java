package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.NOBODY;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.team.Model;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.http.Response;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RightsTest {

    /** The status that each caller gets, in the order in which they call. No token is 401, except on the open routes. */
    private record Route(String method, String path, int member, int formerOwner, int agent, int operator, int owner) {}

    private static final List<String> OPEN = List.of("/wallet-challenges", "/wallet-tokens");
    private static final String TEMPLATE = "/agents/{name}/templates/{key}";

    // The conversation is in a Slack channel, and names the agent. Neither its owner nor the member wrote in it.
    private static final List<Route> ROUTES = List.of(
            new Route("GET", "/channels", 200, 200, 200, 200, 200),
            new Route("GET", "/channels/{id}", 403, 403, 200, 200, 200),
            new Route("POST", "/channels", 403, 403, 403, 201, 403),
            new Route("PATCH", "/channels/{id}", 403, 403, 403, 200, 403),
            new Route("GET", "/channels/{id}/schedules", 403, 403, 403, 200, 403),
            new Route("PUT", "/channels/{id}/schedules/{schedule}", 403, 403, 403, 200, 403),
            new Route("POST", "/channels/{id}/schedules/{schedule}/run", 403, 403, 403, 201, 403),
            new Route("DELETE", "/channels/{id}/schedules/{schedule}", 403, 403, 403, 204, 403),
            new Route("GET", "/channels/{id}/webhooks", 403, 403, 403, 200, 403),
            new Route("POST", "/channels/{id}/webhooks", 403, 403, 403, 201, 403),
            new Route("DELETE", "/channels/{id}/webhooks/{webhook}", 403, 403, 403, 404, 403),
            // Only a webhook's own token posts to it.
            new Route("POST", "/webhooks/{webhook}", 401, 401, 401, 401, 401),
            new Route("GET", "/models", 403, 403, 403, 200, 403),
            new Route("POST", "/models", 403, 403, 403, 201, 403),
            new Route("PATCH", "/models/{model}", 403, 403, 403, 200, 403),
            new Route("POST", "/models/{model}/test", 403, 403, 403, 200, 403),
            new Route("POST", "/provider-models", 403, 403, 403, 422, 403),
            new Route("DELETE", "/models/{model}", 403, 403, 403, 204, 403),
            new Route("POST", "/models/{model}/agents", 403, 403, 403, 404, 403),
            new Route("POST", "/agents", 403, 403, 403, 201, 403),
            new Route("PATCH", "/agents/{name}", 403, 403, 403, 200, 200),
            new Route("POST", "/channels/{id}/conversations", 403, 403, 403, 201, 403),
            new Route("GET", "/conversations", 200, 200, 200, 200, 200),
            new Route("GET", "/conversations/{id}", 403, 403, 200, 200, 200),
            new Route("GET", "/conversations/{id}/turns", 403, 403, 200, 200, 200),
            new Route("GET", "/conversations/{id}/reasons", 403, 403, 200, 200, 200),
            new Route("GET", "/conversations/{id}/messages/{seq}/why", 403, 403, 200, 200, 200),
            // This one has no such file. FileApiTest has who may read one.
            new Route("GET", "/conversations/{id}/files/{file}", 403, 403, 404, 404, 404),
            new Route("POST", "/files", 201, 201, 403, 201, 201),
            // This message is a person's. QualityTest has who may rate an agent's, and who gets which item.
            new Route("PUT", "/conversations/{id}/messages/{seq}/rating", 403, 403, 403, 422, 403),
            new Route("DELETE", "/conversations/{id}/messages/{seq}/rating", 403, 403, 403, 422, 403),
            new Route("GET", "/conversations/{id}/ratings", 403, 403, 403, 200, 403),
            new Route("GET", "/quality", 200, 200, 200, 200, 200),
            new Route("GET", "/quality/list", 200, 200, 200, 200, 200),
            new Route("POST", "/quality/done", 404, 404, 404, 404, 404),
            new Route("GET", "/conversations/{id}/scenario", 403, 403, 403, 200, 403),
            new Route("GET", "/conversations/{id}/messages/{seq}/ask-again", 403, 403, 200, 200, 200),
            new Route("GET", "/conversations/{id}/messages/{seq}/ask-again/scenario", 403, 403, 403, 409, 403),
            new Route("POST", "/conversations/{id}/messages/{seq}/ask-again", 403, 403, 200, 200, 200),
            new Route("GET", "/conversations/{id}/approvals", 403, 403, 200, 200, 200),
            new Route("POST", "/conversations/{id}/summarise", 403, 403, 403, 204, 403),
            // This one is no deliberation. DeliberationApiTest has who may whisper in one.
            new Route("POST", "/conversations/{id}/whispers", 403, 403, 403, 409, 403),
            // Nothing waits here. HostedAgentApiTest has who may decide a call that does.
            new Route("POST", "/approvals/{approval}/approve", 404, 404, 404, 404, 404),
            new Route("POST", "/approvals/{approval}/deny", 404, 404, 404, 404, 404),
            new Route("GET", "/tool-sources", 403, 403, 403, 200, 403),
            new Route("POST", "/tool-sources", 403, 403, 403, 422, 403),
            new Route("GET", "/tool-sources/{name}", 403, 403, 403, 404, 403),
            new Route("PATCH", "/tool-sources/{name}", 403, 403, 403, 404, 403),
            new Route("POST", "/tool-sources/{name}/test", 403, 403, 403, 404, 403),
            new Route("GET", "/agents/{name}/sessions", 403, 403, 403, 403, 200),
            new Route("GET", "/agents/{name}/sessions/{session}", 403, 403, 403, 403, 404),
            new Route("DELETE", "/agents/{name}/sessions/{session}", 403, 403, 403, 403, 404),
            new Route("GET", "/agents/{name}/documents", 403, 403, 403, 200, 200),
            // The owner sends the same file as the operator did.
            new Route("POST", "/agents/{name}/documents", 403, 403, 403, 201, 200),
            new Route("GET", "/agents/{name}/documents/search", 403, 403, 403, 200, 200),
            new Route("GET", "/agents/{name}/documents/{document}/passages", 403, 403, 403, 404, 404),
            new Route("DELETE", "/agents/{name}/documents/{document}", 403, 403, 403, 404, 404),
            // This agent is remote. VerifiedAnswerTest has who vouches and who proposes.
            new Route("POST", "/agents/{name}/verified-answers", 403, 403, 403, 422, 422),
            new Route("GET", "/agents/{name}/verified-answers", 403, 403, 403, 200, 200),
            new Route("PUT", "/agents/{name}/verified-answers/{answer}", 403, 403, 403, 403, 404),
            new Route("DELETE", "/agents/{name}/verified-answers/{answer}", 403, 403, 403, 404, 404),
            new Route("PUT", "/agents/{name}/sources/{source}", 403, 403, 403, 422, 403),
            new Route("GET", "/agents/{name}/sources", 403, 403, 403, 200, 200),
            new Route("POST", "/agents/{name}/sources/{source}/check", 403, 403, 403, 404, 404),
            new Route("DELETE", "/agents/{name}/sources/{source}", 403, 403, 403, 404, 403),
            new Route("POST", "/conversations/{id}/messages", 403, 403, 403, 201, 403),
            new Route("POST", "/conversations/{id}/conclude", 403, 403, 403, 200, 403),
            new Route("POST", "/conversations/{id}/cancel", 403, 403, 403, 200, 403),
            new Route("GET", "/conversations/{id}/events", 403, 403, 403, 200, 403),
            new Route("DELETE", "/conversations/{id}", 403, 403, 403, 204, 403),
            new Route("GET", "/agents", 200, 200, 200, 200, 200),
            new Route("GET", "/agents/{name}", 200, 200, 200, 200, 200),
            new Route("GET", TEMPLATE, 403, 403, 200, 403, 200),
            new Route("PUT", TEMPLATE, 403, 403, 200, 403, 200),
            new Route("POST", TEMPLATE + "/preview", 403, 403, 200, 403, 200),
            new Route("POST", TEMPLATE + "/compare", 403, 403, 200, 403, 200),
            new Route("POST", TEMPLATE + "/replay", 403, 403, 422, 403, 422),
            new Route("POST", TEMPLATE + "/convert", 403, 403, 200, 403, 200),
            new Route("GET", "/agents/{name}/templates", 403, 403, 200, 403, 200),
            new Route("GET", TEMPLATE + "/conversations", 403, 403, 200, 403, 200),
            new Route("GET", TEMPLATE + "/fields", 403, 403, 200, 403, 200),
            new Route("GET", TEMPLATE + "/versions", 403, 403, 200, 403, 200),
            new Route("GET", TEMPLATE + "/versions/{version}", 403, 403, 200, 403, 200),
            new Route("POST", TEMPLATE + "/versions/{version}/restore", 403, 403, 200, 403, 200),
            new Route("DELETE", TEMPLATE, 403, 403, 204, 403, 204),
            new Route("GET", "/cost", 200, 200, 200, 200, 200),
            new Route("GET", "/budgets", 422, 422, 422, 422, 422),
            new Route("GET", "/conversations/{id}/cost", 403, 403, 200, 200, 200),
            new Route("GET", "/overview", 200, 200, 200, 200, 200),
            new Route("POST", "/outbox/{id}/retry", 403, 403, 403, 404, 403),
            new Route("GET", "/slack", 403, 403, 403, 200, 403),
            new Route("PUT", "/slack", 403, 403, 403, 422, 403),
            new Route("DELETE", "/slack", 403, 403, 403, 204, 403),
            new Route("POST", "/checks/slack", 403, 403, 403, 200, 403),
            new Route("POST", "/checks/mcp-servers", 403, 403, 403, 200, 403),
            new Route("POST", "/checks/chains", 403, 403, 403, 200, 403),
            new Route("POST", "/agents/{name}/chain/approve", 403, 403, 403, 409, 403),
            new Route("POST", "/checks/agents/{name}", 403, 403, 403, 200, 403),
            new Route("POST", "/slack-account", 201, 201, 403, 201, 201),
            new Route("DELETE", "/slack-account", 204, 204, 403, 204, 204),
            new Route("GET", "/settings", 403, 403, 403, 200, 403),
            new Route("GET", "/settings/catalogue", 403, 403, 403, 200, 403),
            new Route("GET", "/settings/wallet", 403, 403, 403, 200, 403),
            new Route("PATCH", "/settings", 403, 403, 403, 200, 403),
            new Route("POST", "/sign-in", 204, 204, 403, 204, 204),
            new Route("POST", "/sign-out", 204, 204, 204, 204, 204),
            new Route("POST", "/sign-in-links", 201, 201, 403, 201, 201),
            new Route("GET", "/me", 200, 200, 200, 200, 200),
            new Route("GET", "/me/tokens", 200, 200, 403, 200, 200),
            new Route("POST", "/me/tokens", 201, 201, 403, 201, 201),
            new Route("DELETE", "/me/tokens/{token}", 404, 404, 403, 404, 404),
            new Route("GET", "/me/connections", 200, 200, 200, 200, 200),
            new Route("DELETE", "/me/connections/{name}", 404, 404, 404, 404, 404),
            new Route("DELETE", "/shared-connections/{name}", 403, 403, 403, 404, 403),
            // WalletRightsTest has what a wallet may do.
            new Route("POST", "/wallet-challenges", 200, 200, 200, 200, 200),
            new Route("POST", "/wallet-tokens", 201, 201, 201, 201, 201),
            new Route("GET", "/me/wallets", 200, 200, 403, 200, 200),
            new Route("POST", "/me/wallet-challenges", 200, 200, 403, 200, 200),
            new Route("POST", "/me/wallets", 422, 422, 403, 422, 422),
            new Route("DELETE", "/me/wallets/{address}", 404, 404, 403, 404, 404),
            new Route("GET", "/users", 403, 403, 403, 200, 403),
            new Route("POST", "/users", 403, 403, 403, 201, 403),
            new Route("PATCH", "/users/{user}", 403, 403, 403, 200, 403),
            new Route("POST", "/users/{user}/token", 403, 403, 403, 200, 403),
            new Route("POST", "/users/{user}/disable", 403, 403, 403, 200, 403),
            new Route("POST", "/users/{user}/enable", 403, 403, 403, 200, 403),
            new Route("GET", "/team", 403, 403, 403, 200, 403),
            new Route("PUT", "/team", 403, 403, 403, 200, 403),
            new Route("GET", "/audit", 403, 403, 403, 200, 403),
            new Route("POST", "/agents/{name}/transfer", 403, 403, 403, 200, 200),
            new Route("POST", "/agents/{name}/token", 403, 403, 403, 403, 201),
            new Route("DELETE", "/agents/{name}/token", 403, 403, 401, 403, 204),
            new Route("DELETE", "/tool-sources/{name}", 403, 403, 401, 404, 403),
            new Route("DELETE", "/example-team", 403, 403, 401, 204, 403),
            new Route("DELETE", "/channels/{id}", 403, 403, 401, 204, 403),
            new Route("DELETE", "/agents/{name}", 403, 403, 401, 204, 404));

    @Inject
    Idle idle;

    @Inject
    Guests guests;

    @Inject
    Ledger ledger;

    @Inject
    MovableClock clock;

    @Test
    void the_table_holds_exactly_the_routes_that_openapi_describes() {
        Map<String, Map<String, Map<String, Object>>> paths =
                expect(200, NOBODY.request().get("/q/openapi?format=json")).getMap("paths");
        List<String> described = new ArrayList<>();
        paths.forEach((path, methods) -> methods.forEach((method, operation) -> {
            assertThat(operation).containsKey("summary");
            described.add(method.toUpperCase(Locale.ROOT) + " " + path);
        }));

        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(ROUTES.stream()
                        .map(route -> route.method() + " " + Api.ROOT + route.path())
                        .toList());
    }

    @Test
    void every_route_answers_each_kind_of_caller_by_their_rights() {
        try (Desk desk = new Desk()) {
            Client guest = guests.signedInEarlier().client();
            Client member = Client.member();
            Client operator = Client.operator();
            Client owner = Client.member();
            expect(200, desk.owner.post(desk.agentPath + "/transfer", Map.of("owner", owner.name())));
            Client agent = owner.tokenOf(desk.claims.name());
            String conversation = ADMIN.opens(desk.slackChannel, desk.claims.name() + ", is hail covered?");
            Walk walk = new Walk(
                    desk, desk.claims.name(), conversation, ADMIN.opens(desk.slackChannel, "Delete me."), owner);
            expect(201, ADMIN.post("/users", Map.of("name", "leaver")));
            ChannelsApiTest.keepTheExampleAgents();

            for (Route route : ROUTES) {
                idle.runUntilIdle();
                walk.check(route, NOBODY, OPEN.contains(route.path()) ? route.member() : 401);
                if (!OPEN.contains(route.path())) {
                    walk.check(route, guest, 401);
                }
                walk.check(route, member, route.member());
                walk.check(route, desk.owner, route.formerOwner());
                walk.check(route, agent, route.agent());
                walk.check(route, operator, route.operator());
                walk.check(route, owner, route.owner());
            }
        }
    }

    @Test
    void no_route_shows_the_past_to_the_owner_of_a_newly_added_agent_or_of_a_reused_name() {
        try (Desk desk = new Desk()) {
            Latecomers late = new Latecomers(desk, idle);

            for (Latecomers.Owner owner : late.both()) {
                Client client = owner.client();
                String key = "/agents/" + owner.agent() + "/templates/"
                        + (owner.equals(late.ofFacilitator) ? "facilitator-system" : "expert-system");
                problem(403, client.post(key + "/preview", Map.of("content", "Hi", "conversation", late.pastId())));
                assertThat(client.read(key + "/conversations").getList("items")).isEmpty();
                assertThat(client.read(key + "/versions").getList("items")).isEmpty();
                assertThat(client.read("/conversations?q=" + Latecomers.SECRET).getList("items"))
                        .isEmpty();
                problem(403, client.tokenOf(owner.agent()).get(late.past));
                McpCaller editor = new McpCaller(client);
                assertThat(editor.refusal("get_conversation", Map.of("conversation", late.pastId())))
                        .contains("Ask an operator");
                assertThat(editor.result("search_conversations", Map.of()).toString())
                        .doesNotContain(Latecomers.SECRET, late.pastId());

                Walk walk = new Walk(desk, owner.agent(), late.past, late.past, client);
                for (Route route : ROUTES) {
                    if (route.path().startsWith("/conversations/{id}")) {
                        walk.check(route, client, 403);
                    } else {
                        Response response = walk.call(route, client);
                        assertThat(response.statusCode()).as("%s", route).isLessThan(500);
                        assertThat(response.asString())
                                .as("%s for %s", route, owner)
                                .doesNotContain(Latecomers.SECRET, late.pastId());
                    }
                }
            }
        }
    }

    @Test
    void an_agent_with_a_reused_name_opens_only_its_own_turns_of_a_conversation_that_it_joins() {
        try (Desk desk = new Desk()) {
            Latecomers late = new Latecomers(desk, idle);
            Client owner = late.ofReusedName.client();
            desk.claims.willSay("So is wind.");
            expect(201, ADMIN.post(late.past + "/messages", Map.of("text", desk.claims.name() + ", and wind?")));
            idle.runUntilIdle();

            assertThat(owner.read("/conversations").getList("items.id")).contains(late.pastId());
            assertThat(owner.read(late.past + "/turns").getList("items.reply")).containsExactly("So is wind.");
            assertThat(owner.get(late.past + "/turns").asString()).doesNotContain("Think of the");
            assertThat(owner.read(late.past + "/messages/1/why").getList("agents"))
                    .isEmpty();
            assertThat(late.ofFacilitator.client().read(late.past).getString("messages.text"))
                    .contains("So is wind.");
        }
    }

    @Test
    void what_removed_agents_spent_stays_in_the_totals_and_is_not_shown_to_the_owner_of_their_name() {
        try (Desk desk = new Desk()) {
            String cost = "/cost?channel=" + desk.slackChannel;
            Client owner = desk.owner;
            for (int reuses = 1; reuses <= 2; reuses++) {
                QuarkusTransaction.requiringNew()
                        .run(() -> ledger.chargeDay(
                                new ChannelId(desk.slackChannel),
                                LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC),
                                new EnsName(desk.claims.name()),
                                new Cost(7, 0, BigDecimal.ZERO, 0, 0)));
                assertThat(owner.read(cost).getInt("total.inputTokens")).isEqualTo(7);

                expect(204, ADMIN.delete(desk.agentPath));
                owner = Client.member();
                expect(200, ADMIN.applies(desk.yaml(owner)));

                assertThat(owner.read(cost).getInt("total.inputTokens")).isZero();
                assertThat(ADMIN.read(cost).getInt("total.inputTokens")).isEqualTo(7 * reuses);
            }
        }
    }

    @Test
    void a_path_that_no_route_serves_still_needs_a_token() {
        problem(401, NOBODY.get("/nothing"));
        problem(401, NOBODY.request().post(Api.MCP + "/nothing"));
        problem(401, NOBODY.request().get("/api/v2/agents"));
    }

    @Test
    void a_wrong_token_is_told_apart_from_none() {
        Response response = new Client("stranger", "not-a-token").get("/agents");

        assertThat(problem(401, response)).contains("unknown or was revoked").doesNotContain("not-a-token");
        assertThat(response.header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(problem(401, NOBODY.get("/agents"))).contains("Authorization: Bearer");
    }

    @Test
    void metrics_and_the_details_of_health_need_a_token() {
        for (String path : List.of("/q/metrics", "/q/metrics/", "/q/metrics/prometheus", "/q/health")) {
            problem(401, NOBODY.request().get(path));
        }
        assertThat(ADMIN.request().get("/q/metrics").asString()).contains("jvm_");
    }

    @Test
    void readiness_is_open_and_shows_only_the_status() {
        assertThat(expect(200, NOBODY.request().get("/q/health/ready")).<String, Object>getMap(""))
                .isEqualTo(Map.of("status", "UP"));
    }

    private record Walk(Desk desk, String agent, String conversation, String spare, Client owner) {

        void check(Route route, Client caller, int status) {
            Response response = call(route, caller);
            assertThat(response.statusCode())
                    .as("%s as %s: %s", route, caller.name(), response.asString())
                    .isEqualTo(status);
            assertThat(response.asString()).doesNotContain(Desk.KEY);
            if (status >= 400) {
                problem(status, response);
            }
        }

        private String pathOf(Route route) {
            return route.path()
                    .replace("/conversations/{id}", route.method().equals("DELETE") ? spare : conversation)
                    .replace("/outbox/{id}", conversation.replace("conversations", "outbox"))
                    .replace("{id}", desk.slackChannel)
                    .replace("{name}", agent)
                    .replace("{user}", "leaver")
                    .replace("{model}", "walked")
                    .replace("{version}", "1")
                    .replace("{seq}", "1")
                    .replace("{address}", "0x" + "1".repeat(40))
                    .replace("{document}", "0")
                    .replace("{source}", "handbook")
                    .replace("{answer}", "0-0-0-0-0")
                    .replace("{schedule}", "digest")
                    .replace("{webhook}", UUID.randomUUID().toString())
                    .replaceAll(
                            "\\{(approval|session|file|token)}",
                            UUID.randomUUID().toString())
                    .replace("{key}", "expert-system");
        }

        private Response call(Route route, Client caller) {
            String path = pathOf(route);
            return switch (route.method() + " " + path.substring(path.lastIndexOf('/') + 1)) {
                case "POST conversations", "POST messages", "POST whispers" ->
                    caller.post(path, Map.of("text", "And wind?"));
                case "POST verified-answers", "PUT 0-0-0-0-0" ->
                    caller.send(
                            route.method(),
                            path,
                            Map.of("question", "Hail?", "answer", "Yes.", "channel", desk.slackChannel));
                case "PUT rating" -> caller.put(path, Map.of("rating", "up"));
                case "POST done" ->
                    caller.post(path, Map.of("conversation", conversation.replace("/conversations/", ""), "seq", 1));
                case "PUT digest" -> caller.put(path, Map.of("cron", "0 9 1 1 *", "text", "What is new?"));
                case "PUT handbook" -> caller.put(path, Map.of());
                case "POST provider-models", "POST tool-sources", "POST test" -> caller.post(path, Map.of());
                case "POST approve" -> caller.post(path, Map.of("change", "none"));
                case "POST transfer" -> caller.post(path, Map.of("owner", owner.name()));
                case "POST sign-in" -> caller.post(path, Collections.singletonMap("token", caller.token()));
                case "POST channels" -> caller.post(path, Map.of("id", Client.unique()));
                case "POST agents" -> caller.post(path, Map.of("name", "a" + Client.unique() + ".eth"));
                case "POST models" ->
                    caller.post(
                            path,
                            Map.of(
                                    "name",
                                    "walked",
                                    "provider",
                                    "openai",
                                    "model",
                                    "small",
                                    "base_url",
                                    desk.lead.baseUrl(Model.Provider.OPENAI).toString(),
                                    "api_key",
                                    Desk.KEY));
                case "POST files" -> caller.send("POST", path + "?name=a.txt", "text/plain", "Hail.");
                case "POST documents" -> caller.send("POST", path + "?path=a.txt", "text/plain", "Hail.");
                case "POST wallet-tokens" -> {
                    Holder holder = new Holder().linkedTo(owner);
                    yield caller.post(path, holder.wallet().answer(holder.challenge()));
                }
                case "POST wallets" -> caller.post(path, Map.of("message", "Hi", "signature", "0x"));
                case "POST disable", "POST wallet-challenges" -> caller.post(path, Map.of());
                case "PATCH leaver" -> caller.send("PATCH", path, Map.of("operator", false));
                case "POST users", "POST webhooks", "POST tokens" -> caller.post(path, Map.of("name", Client.unique()));
                case "POST replay" -> caller.post(path, Map.of("content", "Hi", "turns", List.of()));
                case "POST preview", "POST compare", "POST convert", "PUT expert-system" ->
                    caller.send(route.method(), path, Map.of("content", "Hi"));
                case "PUT slack" -> caller.put(path, Map.of("botToken", "xoxb-alone"));

                case "PUT team" -> caller.applies(desk.yaml(owner));
                default ->
                    route.method().equals("PATCH")
                            ? caller.send("PATCH", path, Map.of())
                            : caller.request().send(route.method(), Api.ROOT + path);
            };
        }
    }
}
