package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.ChannelId;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.Endpoint;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.TeamEditor;
import dev.plenum.testing.Idle;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A channel's platform, what can be removed, and what one channel must not learn of another. */
@QuarkusTest
class ChannelsApiTest {
    @Inject
    Idle idle;

    @Inject
    TeamDirectory directory;

    @Inject
    TeamEditor editor;

    @AutoClose
    private final ScriptedServer server = ScriptedServer.start();

    private final ScriptedAgent twin = server.agent("twin.t" + Client.unique() + ".eth");

    /** Other tests need them, and only a start makes them. */
    static void keepTheExampleAgents() {
        expect(
                201,
                ADMIN.post(
                        "/channels",
                        Map.of(
                                "id",
                                "kept",
                                "agents",
                                ADMIN.read("/channels/demo").getList("agents"))));
    }

    @Test
    void a_word_in_capitals_is_no_slack_channel_and_members_can_use_it() {
        try (Desk desk = new Desk()) {
            desk.lead.willAlwaysSay("Yes. :answer:");
            for (String id : List.of("GENERAL", "DEV", "CRM")) {
                staff(id, desk.lead);
                assertThat(ADMIN.read("/channels/" + id).<String, Object>getMap(""))
                        .containsEntry("platform", "plenum")
                        .containsEntry("kind", "public");
                desk.owner.opens(id, "Hail?");
            }
            idle.runUntilIdle();

            assertThat(desk.lead.lastRequest().json().at("/metadata/platform").asText())
                    .isEqualTo("plenum");
        }
    }

    @Test
    void an_ambiguous_id_takes_the_platform_that_is_given_and_an_export_keeps_it() {
        expect(
                200,
                ADMIN.applies("channels: [{id: C07}, {id: D2C, platform: plenum}, {id: CABCDEFGH, platform: slack}]"));
        expect(200, ADMIN.applies("channels: [{id: D2C, description: Shop}]"));

        assertThat(List.of("C07", "D2C", "CABCDEFGH"))
                .map(id -> ADMIN.read("/channels/" + id).getBoolean("slack"))
                .containsExactly(true, false, true);
        assertThat(ADMIN.get("/team").asString()).containsPattern("id: D2C\\s+platform: plenum");
        assertThat(problem(422, ADMIN.post("/channels", Map.of("id", "#sales", "platform", "slack"))))
                .contains("goes by its id");
    }

    @Test
    void a_channel_that_slack_knows_cannot_be_opened_to_every_member() {
        expect(200, ADMIN.applies("channels: [{id: C07}, {id: DEV, platform: slack}]"));
        directory.identify(new ChannelId("C07"), "claims", ChannelKind.PRIVATE);

        assertThat(ADMIN.read("/channels/C07").getString("kind")).isEqualTo("private");
        assertThat(problem(422, ADMIN.send("PATCH", "/channels/C07", Map.of("platform", "plenum"))))
                .contains("every member");
        expect(200, ADMIN.send("PATCH", "/channels/DEV", Map.of("platform", "plenum")));
    }

    @Test
    void removing_a_channel_cancels_what_is_open_and_leaves_it_readable() {
        try (Desk desk = new Desk()) {
            desk.lead.willAlwaysSay("Let me see.");
            Client member = Client.member();
            String conversation = desk.owner.opens(desk.channel, "Hail?");
            idle.runUntilIdle();

            expect(204, ADMIN.delete("/channels/" + desk.channel));

            assertThat(member.read(conversation).getString("outcome")).isEqualTo("cancelled");
            assertThat(member.read("/conversations").getList("items.channel")).containsExactly(desk.channel);
            assertThat(member.request().get(conversation).asString()).contains("Its channel was removed");
            assertThat(problem(409, member.post(conversation + "/messages", Map.of("text", "@plenum?"))))
                    .contains("removed");
            problem(404, ADMIN.get("/channels/" + desk.channel));
            problem(404, ADMIN.delete("/channels/" + desk.channel));
            assertThat(ADMIN.get("/team").asString()).doesNotContain(desk.channel);
            assertThat(ADMIN.read("/audit").getString("items[0].action")).isEqualTo("channel_removed");
        }
    }

    @Test
    void a_new_channel_of_the_same_id_gives_nobody_the_old_conversations() {
        try (Desk desk = new Desk()) {
            desk.lead.willSay(desk.claims.name() + ", is it?").willAlwaysSay("Yes. :answer:");
            desk.claims.willAlwaysSay("Covered.");
            Client member = Client.member();
            String conversation = ADMIN.opens(desk.slackChannel, "Is hail covered?");
            idle.runUntilIdle();
            List<Object> readByOwner = desk.owner.read(conversation).getList("messages");

            for (int round = 0; round < 2; round++) {
                expect(204, ADMIN.delete("/channels/" + desk.slackChannel));
                expect(201, ADMIN.post("/channels", Map.of("id", desk.slackChannel, "platform", "plenum")));
            }

            problem(403, member.get(conversation));
            assertThat(member.read("/conversations").getList("items")).isEmpty();
            assertThat(member.read("/cost?channel=" + desk.slackChannel).getList("days"))
                    .isEmpty();
            assertThat(desk.owner.read(conversation).getList("messages"))
                    .isNotEmpty()
                    .isEqualTo(readByOwner);
            assertThat(ADMIN.read(conversation).getString("channel")).isEqualTo(desk.slackChannel + "/removed-1");
            assertThat(ADMIN.request().get(conversation).asString()).contains("Is hail covered?");
        }
    }

    @Test
    void the_example_team_goes_except_for_the_agents_that_work_elsewhere() {
        keepTheExampleAgents();
        editor.edit(team -> team.mark("example agent " + twin.name(), ""));
        expect(201, ADMIN.post("/agents", Map.of("name", twin.name())));
        assertThat(ADMIN.request().get("/channels").asString())
                .contains("Remove the channel demo and " + twin.name() + ",");

        expect(204, ADMIN.delete("/example-team"));

        assertThat(ADMIN.read("/channels").getList("items.id")).containsExactly("kept");
        assertThat(ADMIN.read("/agents").getList("items.name")).hasSize(5).doesNotContain(twin.name());
        assertThat(ADMIN.request().get("/channels").asString()).doesNotContain("Remove the example team");
        problem(404, ADMIN.delete("/example-team"));
    }

    @Test
    void a_tool_source_is_removed_once_no_agent_uses_it() {
        expect(200, ADMIN.applies("""
                mcp_servers: { crm: { url: "%s" } }
                agents: [{ name: %s, optional_tools: [crm--find] }]""".formatted(twin.root(), twin.name())));

        assertThat(problem(409, ADMIN.delete("/tool-sources/crm"))).contains("still used by " + twin.name());
        assertThat(ADMIN.request().get("/settings/tools/crm").asString()).contains("DELETE /api/v1/tool-sources/crm");
        expect(200, ADMIN.send("PATCH", "/agents/" + twin.name(), Map.of("optional_tools", List.of())));
        expect(204, ADMIN.delete("/tool-sources/crm"));

        assertThat(ADMIN.read("/tool-sources").getList("items")).isEmpty();
        assertThat(ADMIN.read("/audit").getString("items[0].action")).isEqualTo("tool_source_removed");
    }

    @Test
    void a_remote_clone_has_a_session_for_each_channel_whatever_becomes_of_the_others() {
        try (Desk desk = new Desk()) {
            desk.lead.willAlwaysSay(":pass:");
            addTwin("");
            staff("private", desk.lead, twin);
            String first = sessionIn("private");
            staff("all", twin, desk.lead);
            String second = sessionIn("all");

            assertThat(second).isNotEqualTo(first);
            assertThat(sessionIn("private")).isEqualTo(first);
            expect(204, ADMIN.delete("/channels/private"));
            assertThat(sessionIn("all")).isEqualTo(second);
            staff("private", desk.lead, twin);
            assertThat(sessionIn("private")).isNotIn(first, second);

            expect(200, ADMIN.send("PATCH", "/agents/" + twin.name(), Map.of("memory", "shared")));
            assertThat(List.of(sessionIn("all"), sessionIn("private"))).containsOnly(first);
            expect(204, ADMIN.delete("/channels/private"));
            expect(204, ADMIN.delete("/channels/all"));
        }
    }

    @Test
    void the_mark_for_signing_is_exported_and_does_not_follow_an_agent_to_another_url() {
        String path = "/agents/" + twin.name();
        addTwin(", sign_x402: true");
        expect(200, ADMIN.send("PATCH", path, Map.of("endpoint", Map.of("model", "large"))));
        assertThat(ADMIN.get("/team").asString()).contains("sign_x402: true");
        assertThat(ADMIN.request().get(path).asString()).contains("Sign, until the URL changes");

        Map<String, Object> moved = Map.of("endpoint", Map.of("url", twin.root() + "/other"));
        assertThat(expect(200, ADMIN.send("PATCH", path, moved)).getString("warnings"))
                .contains("sign_x402 was cleared");
        assertThat(ADMIN.read(path).getBoolean("endpoint.signX402")).isFalse();

        expect(200, ADMIN.send("PATCH", path, Map.of("endpoint", Map.of("sign_x402", true))));
        assertThat(ADMIN.read(path).getBoolean("endpoint.signX402")).isTrue();
    }

    private void addTwin(String more) {
        expect(
                200,
                ADMIN.applies("agents: [{ name: %s, role: clone, endpoint: { url: '%s', protocol: responses%s } }]"
                        .formatted(twin.name(), twin.url(Endpoint.Protocol.RESPONSES), more)));
    }

    private static void staff(String channel, ScriptedAgent... agents) {
        expect(
                201,
                ADMIN.post(
                        "/channels",
                        Map.of(
                                "id",
                                channel,
                                "agents",
                                Stream.of(agents).map(ScriptedAgent::name).toList())));
    }

    private String sessionIn(String channel) {
        int before = twin.requests().size();
        twin.willSay("I remember.");
        ADMIN.opens(channel, twin.name() + ", remember me?");
        idle.runUntilIdle();
        return twin.requests()
                .get(before)
                .json()
                .at("/metadata/memorySessionId")
                .asText();
    }
}
