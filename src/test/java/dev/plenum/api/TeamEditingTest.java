package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.Model;
import dev.plenum.testing.FakeProvider;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TeamEditingTest {
    @Inject
    Idle idle;

    @Test
    void an_owner_edits_what_describes_an_agent_and_nothing_that_decides_what_it_sees() {
        try (Desk desk = new Desk()) {
            JsonPath saved = expect(
                    200, patch(desk.owner, desk.agentPath, Map.of("attributes", Map.of("field", "no: #1\n\"é\""))));
            assertThat(saved.getString("attributes.field")).isEqualTo("no: #1\n\"é\"");

            problem(403, patch(desk.owner, desk.agentPath, Map.of("role", "clone")));
            problem(403, patch(desk.owner, desk.agentPath, Map.of("attributes", Map.of("Role", "clone"))));
            problem(403, patch(desk.owner, desk.agentPath, Map.of("endpoint", Map.of("url", "http://127.0.0.1:1/"))));
            problem(422, patch(desk.owner, desk.agentPath, Map.of("ROLE", "clone")));
            problem(422, patch(ADMIN, desk.agentPath, Map.of("templates", Map.of("expert-system", "Hi"))));

            JsonPath after = desk.owner.read(desk.agentPath);
            assertThat(after.getString("role")).isEqualTo("expert");
            assertThat(after.getMap("attributes")).containsOnlyKeys("field");
        }
    }

    @Test
    void a_removed_agent_leaves_its_channels_and_its_name_starts_afresh_but_its_messages_stay() {
        try (Desk desk = new Desk()) {
            expect(200, desk.owner.put(desk.templatePath, Map.of("content", "Secret sauce")));
            Client itself = desk.owner.tokenOf(desk.claims.name());
            desk.claims.willSay("Hail is covered.");
            String conversation = ADMIN.opens(desk.channel, desk.claims.name() + ", is hail covered?");
            idle.runUntilIdle();

            assertThat(desk.owner.delete(desk.agentPath).statusCode()).isEqualTo(204);
            idle.runUntilIdle();

            problem(401, itself.get("/agents"));
            assertThat(ADMIN.read("/channels/" + desk.channel).getList("agents"))
                    .containsExactly(desk.lead.name());
            assertThat(ADMIN.read(conversation).getList("messages.text")).contains("Hail is covered.");
            expect(201, ADMIN.post("/agents", Map.of("name", desk.claims.name())));
            assertThat(ADMIN.read(desk.templatePath + "/versions").getList("items"))
                    .isEmpty();
            assertThat(ADMIN.read("/audit?limit=2").getList("items.action"))
                    .containsExactly("agent_created", "agent_removed");
        }
    }

    @Test
    void a_bad_field_is_refused_by_name_and_nothing_is_saved() {
        try (Desk desk = new Desk()) {
            String channel = "/channels/" + desk.channel;
            assertThat(problem(
                            422,
                            patch(
                                    ADMIN,
                                    channel,
                                    Map.of("description", "New", "settings", Map.of("processing.turn_timeout", -1)))))
                    .startsWith("processing.turn_timeout")
                    .contains("above zero");
            assertThat(problem(422, patch(ADMIN, desk.agentPath, Map.of("role", "facilitator"))))
                    .contains("at most one facilitator");
            assertThat(problem(422, patch(ADMIN, channel, Map.of("description", "a\0b"))))
                    .contains("NUL");
            assertThat(problem(422, ADMIN.post("/agents", Map.of("name", "claims"))))
                    .contains(".eth");
            assertThat(problem(422, ADMIN.post("/agents", Map.of()))).contains("name is missing");
            problem(409, ADMIN.post("/agents", Map.of("name", desk.claims.name().toUpperCase(Locale.ROOT))));
            problem(409, ADMIN.post("/channels", Map.of("id", desk.channel)));
            assertThat(ADMIN.read(channel).getString("description")).isEmpty();
        }
    }

    @Test
    void a_model_shows_its_address_without_secrets_and_is_offered_to_the_agents_that_have_none() {
        try (Desk desk = new Desk()) {
            String name = "m-" + Client.unique();
            String offline = "a" + Client.unique() + ".eth";
            expect(201, ADMIN.post("/agents", Map.of("name", offline)));
            expect(
                    201,
                    ADMIN.post(
                            "/models",
                            Map.of(
                                    "name",
                                    name,
                                    "provider",
                                    "openai",
                                    "model",
                                    "small",
                                    "base_url",
                                    desk.lead.root() + "/" + Desk.KEY + "/v1?key=" + Desk.KEY)));
            assertThat(Visitor.of(ADMIN).request().get("/settings/models").asString())
                    .contains(desk.lead.root().getAuthority(), "/…/v1?…", "Use for every agent that has none")
                    .doesNotContain(Desk.KEY);

            List<String> given =
                    expect(200, ADMIN.post("/models/" + name + "/agents")).getList("agents");
            try {
                assertThat(given).contains(offline).doesNotContain(desk.claims.name());
                expect(200, patch(ADMIN, "/models/" + name, Map.of("api_key", Desk.KEY)));
                assertThat(ADMIN.read("/audit").getString("items[0].detail"))
                        .isEqualTo("hasKey from false to true; api_key changed");
            } finally {
                given.forEach(agent ->
                        expect(200, patch(ADMIN, "/agents/" + agent, Collections.singletonMap("model", null))));
            }
        }
    }

    @Test
    void a_model_keeps_its_key_until_its_url_changes_and_stays_while_it_is_used() {
        try (Desk desk = new Desk()) {
            String name = "m-" + Client.unique();
            String path = "/models/" + name;
            expect(
                    201,
                    ADMIN.post(
                            "/models",
                            Map.of(
                                    "name",
                                    name,
                                    "provider",
                                    "openai",
                                    "model",
                                    "small",
                                    "base_url",
                                    desk.lead.baseUrl(Model.Provider.OPENAI).toString(),
                                    "api_key",
                                    Desk.KEY)));
            expect(200, patch(ADMIN, path, Map.of("temperature", 0.5)));
            desk.lead.willAlways(new FakeProvider().serving("small"));
            assertThat(expect(200, ADMIN.post(path + "/test")).getBoolean("works"))
                    .isTrue();
            assertThat(desk.lead.lastRequest().headers().getFirst("Authorization"))
                    .isEqualTo("Bearer " + Desk.KEY);
            assertThat(ADMIN.get("/models").asString() + ADMIN.get("/audit").asString())
                    .doesNotContain(Desk.KEY);

            JsonPath moved = expect(
                    200,
                    patch(
                            ADMIN,
                            path,
                            Map.of(
                                    "base_url",
                                    desk.claims.baseUrl(Model.Provider.OPENAI).toString())));
            assertThat(moved.getBoolean("hasKey")).isFalse();
            assertThat(moved.getString("warnings[0]")).contains("key was cleared");

            expect(200, patch(ADMIN, desk.agentPath, Map.of("model", name)));
            assertThat(problem(409, ADMIN.delete(path))).contains(desk.claims.name());
            expect(200, patch(ADMIN, desk.agentPath, Collections.singletonMap("model", null)));
            assertThat(ADMIN.delete(path).statusCode()).isEqualTo(204);
        }
    }

    @Test
    void disabling_a_user_unpairs_their_human_agent() {
        Client leaver = Client.member();
        String name = "h" + Client.unique() + ".eth";
        expect(
                201,
                ADMIN.post(
                        "/agents",
                        Map.of("name", name, "role", "human", "owner", leaver.name(), "slack_user", "U0LEAVER")));

        expect(200, ADMIN.post("/users/" + leaver.name() + "/disable", Map.of("heir", "admin")));

        assertThat(ADMIN.read("/agents/" + name).<String, Object>getMap(""))
                .containsEntry("slackUser", null)
                .containsEntry("owner", "admin");
    }

    private static Response patch(Client caller, String path, Object body) {
        return caller.send("PATCH", path, body);
    }
}
