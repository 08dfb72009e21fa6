package dev.plenum.api;

import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.platform.sql.Sql;
import dev.plenum.slack.CommandScene;
import dev.plenum.slack.SlackScene;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WebhookTest extends CommandScene {

    @Inject
    Sql sql;

    @Test
    void an_alert_opens_a_slack_thread_which_its_repeat_and_its_end_join() throws IOException {
        connect(SlackScene.Transport.HTTP);
        Hook hook = hookIn(channel.id(), "Grafana");
        String firing = Files.readString(Path.of("src/test/resources/webhooks/grafana.json"));
        lead.willSay("Looking.");

        String id = taken(hook.post(firing), "opened");
        assertThat(taken(hook.post(firing.replace("12.5", "3")), "joined")).isEqualTo(id);
        expect(200, Client.ADMIN.post("/conversations/" + id + "/cancel"));
        idle.runUntilIdle();
        int calls = lead.requests().size();
        assertThat(taken(hook.post(firing.replace("firing", "resolved")), "joined"))
                .isEqualTo(id);

        assertThat(lead.requests()).hasSize(calls);
        assertThat(readBy(lead)).contains("Grafana", "Firing: VpnDown");
        assertThat(channel.posts().get(0).path("username").asText()).startsWith("Grafana");
        assertThat(String.join(
                        "\n", channel.postsIn(channel.posts().get(0).path("ts").asText())))
                .contains("Looking.", "B=3", "Resolved: VpnDown");
        assertThat(Visitor.of(Client.ADMIN)
                        .request()
                        .get("/conversations/" + id)
                        .asString())
                .contains("<code>gateway=north</code>", "href=\"https://grafana.example/silence\"");
        for (String page : List.of("/conversations/" + id, "/conversations")) {
            assertThat(Visitor.of(Client.ADMIN).request().get(page).asString())
                    .contains("Labels: gateway=north")
                    .doesNotContain("`", "](");
        }
        lead.willSay("Again.");
        assertThat(taken(hook.post(firing), "opened")).isNotEqualTo(id);
    }

    @Test
    void a_key_counts_once_even_when_it_comes_many_times_at_once() {
        Hook hook = hookInDesk("{}");
        lead.willAlwaysSay("Done. :answer:");

        List<Response> answers = IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> hook.post("Build 7 failed", "seven"), work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        idle.runUntilIdle();

        assertThat(answers)
                .extracting(answer -> expect(202, answer).getString("status"))
                .containsOnlyOnce("opened")
                .containsOnly("opened", "duplicate");
        String id = taken(hook.post("Build 7 failed", "seven"), "duplicate");
        assertThat(Client.ADMIN.read("/conversations/" + id).getList("messages.text"))
                .containsOnlyOnce("Build 7 failed");
        assertThat(taken(hookIn("desk", "Other").post("Build 7 failed", "seven"), "opened"))
                .isNotEqualTo(id);
    }

    @Test
    void a_storm_queues_outside_slack_too_and_all_get_their_turn() {
        Hook hook = hookInDesk("{processing.max_open_conversations: 1}");
        lead.willAlwaysSay("Looking.");

        String first = taken(hook.post("Host 1 is 100% full & slow"), "opened");
        taken(hook.post("Host 2"), "opened");
        assertThat(lead.requests()).hasSize(1);
        assertThat(readBy(lead)).contains("Host 1 is 100% full & slow");

        expect(200, Client.ADMIN.post("/conversations/" + first + "/cancel"));
        idle.runUntilIdle();
        assertThat(readBy(lead)).contains("Host 2");
    }

    @Test
    void no_model_is_called_beyond_the_budget() {
        Hook hook = hookInDesk("{processing.daily_budget_tokens: 1}");
        lead.willAlwaysSay("Done. :answer:");

        String id = taken(hook.post("Host 1"), "opened");

        assertThat(lead.requests()).isEmpty();
        assertThat(Client.ADMIN.get("/conversations/" + id).asString()).contains("budget");
    }

    @Test
    void it_is_limited_in_size_and_rate() {
        Hook hook = hookInDesk("{}");
        lead.willAlwaysSay("Looking.");
        assertThat(problem(413, hook.post("x".repeat(40_001)))).contains("plenum.limits.webhook-text");
        assertThat(problem(413, hook.post("x".repeat(1_048_577)))).contains("plenum.limits.request-body");
        assertThat(problem(422, hook.post(""))).contains("blank");
        taken(hook.post("Disk full"), "opened");
        sql.change("update webhook set minute_posts = 119");

        taken(hook.post("Disk  full"), "joined");
        Response refused = hook.post("Disk full", "retried");

        assertThat(problem(429, refused)).contains("120 posts a minute");
        assertThat(refused.header("Retry-After")).isEqualTo("60");
        secondsPass(60);
        taken(hook.post("Disk full", "retried"), "joined");
    }

    @Test
    void its_token_opens_nothing_else_and_ends_with_it_or_with_its_channel() {
        Hook hook = hookInDesk("{}");
        Hook other = hookIn("desk", "Other");
        assertThat(lastAudited()).isEqualTo("user:admin webhook_created desk Other");
        assertThat(problem(409, Client.ADMIN.post("/channels/desk/webhooks", Map.of("name", " other"))))
                .contains("already has");
        problem(422, Client.ADMIN.post("/channels/desk/webhooks", Map.of("name", " ")));
        problem(401, hook.client().get("/channels"));
        problem(401, new Hook(other.path(), hook.client()).post("Hi"));
        problem(401, new Hook(hook.path(), Client.ADMIN).post("Hi"));
        assertThat(Client.ADMIN.get("/channels/desk/webhooks").asString())
                .contains(hook.path(), "Builds")
                .doesNotContain(hook.client().token());
        assertThat(Visitor.of(Client.ADMIN).request().get("/channels/desk").asString())
                .contains(hook.path(), "never used");

        expect(204, Client.ADMIN.delete("/channels/desk" + hook.path().substring(Api.ROOT.length())));
        assertThat(lastAudited()).isEqualTo("user:admin webhook_revoked desk Builds");
        assertThat(problem(401, hook.post("Hi"))).contains("revoked");

        expect(204, Client.ADMIN.delete("/channels/desk"));
        hookInDesk("{}");
        problem(401, other.post("Hi"));
    }

    @Test
    void a_channel_with_no_facilitator_tells_the_sender() {
        apply("channels: [{id: desk, agents: [%s]}]", claims);

        assertThat(problem(409, hookIn("desk", "Builds").post("Hi"))).contains("facilitator");
    }

    private record Hook(String path, Client client) {

        Response post(String body) {
            return post(body, UUID.randomUUID().toString());
        }

        /** With the type that curl gives to everything. */
        Response post(String body, String key) {
            return client.request()
                    .header("Idempotency-Key", key)
                    .contentType("application/x-www-form-urlencoded")
                    .body(body)
                    .post(path);
        }
    }

    private Hook hookInDesk(String settings) {
        apply("channels: [{id: desk, apps: none, agents: [%s], settings: %s}]", lead, settings);
        return hookIn("desk", "Builds");
    }

    private static Hook hookIn(String channel, String name) {
        JsonPath made = expect(201, Client.ADMIN.post("/channels/" + channel + "/webhooks", Map.of("name", name)));
        return new Hook(URI.create(made.getString("url")).getPath(), new Client(name, made.getString("token")));
    }

    private String taken(Response response, String status) {
        JsonPath receipt = expect(202, response);
        assertThat(receipt.getString("status")).isEqualTo(status);
        idle.runUntilIdle();
        return receipt.getString("conversation");
    }
}
