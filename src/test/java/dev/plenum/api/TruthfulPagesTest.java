package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.ChannelId;
import dev.plenum.history.search.Activity;
import dev.plenum.team.Model;
import dev.plenum.team.settings.Setting;
import dev.plenum.template.DefaultTemplates;
import dev.plenum.template.TemplateKey;
import dev.plenum.testing.Held;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.OpenMcpServer;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What pages and previews say is so. */
@QuarkusTest
class TruthfulPagesTest {
    @Inject
    Idle idle;

    @Inject
    MovableClock clock;

    @Inject
    Activity activity;

    private Desk desk;
    private ScriptedServer tools;

    @BeforeEach
    void seat() {
        desk = new Desk();
        tools = ScriptedServer.start();
    }

    @AfterEach
    void clear() {
        desk.close();
        tools.close();
    }

    @Test
    void a_preview_has_the_agents_own_values_and_names_those_that_are_made_up() {
        host("persona: { role: a roofer }");
        desk.claims.willSay("Yes.");
        String id = asks("is slate covered?").replace("/conversations/", "");
        expect(
                201,
                desk.owner
                        .request()
                        .queryParam("path", "roofs.txt")
                        .contentType("application/octet-stream")
                        .body("Slate is covered in full.".getBytes(UTF_8))
                        .post(Api.ROOT + desk.agentPath + "/documents"));

        assertThat(preview(TemplateKey.PERSONA, id).getString("text"))
                .contains("a roofer")
                .doesNotContain("ten years");
        assertThat(preview(TemplateKey.ENVIRONMENT, id).getString("text"))
                .contains(desk.channel)
                .doesNotContain("losses.csv");
        assertThat(preview(TemplateKey.RESEARCH_QUESTION, id).getString("text").strip())
                .isEqualTo("Question: is slate covered?");
        await().pollInSameThread()
                .atMost(Duration.ofSeconds(40))
                .untilAsserted(
                        () -> assertThat(preview(TemplateKey.EVIDENCE, id).getString("text"))
                                .contains("Slate is covered in full.")
                                .doesNotContain("hail"));
        assertThat(preview(TemplateKey.PERSONA, id).getList("madeUp")).isEmpty();
        assertThat(preview(TemplateKey.SUMMARY_NOTE, id).getList("madeUp")).containsExactly("Summary.Text");

        JsonPath sample = expect(
                200,
                desk.owner.post(
                        desk.agentPath + "/templates/persona/preview",
                        Map.of("content", "${Persona.Role}<#list ChannelMembers as member>,${member.Name}</#list>")));
        assertThat(sample.getString("text")).isEqualTo("a roofer,lead,claims,Sam");
        assertThat(sample.getList("madeUp")).containsExactly("the conversation");
    }

    @Test
    void the_editor_says_when_templates_have_no_effect() {
        String editor = desk.agentPath + "/templates/expert-system";
        assertThat(page(desk.owner, editor)).doesNotContain("no effect");

        expect(200, ADMIN.applies("agents: [{ name: %s, endpoint: null }]".formatted(desk.claims)));

        assertThat(page(desk.owner, editor)).contains("no effect until it has");
    }

    @Test
    void without_slack_its_step_stays_open_and_nothing_is_said_to_be_posted_there() {
        String conversation = ADMIN.opens(desk.slackChannel, "Hail?");
        idle.runUntilIdle();

        assertThat(ADMIN.read("/overview").getBoolean("setUp.slack")).isFalse();
        assertThat(page(ADMIN, "/")).contains("Slack is not connected").doesNotContain("All is well");
        assertThat(page(ADMIN, conversation)).contains("it is not posted there").doesNotContain("Slack thread too");
        assertThat(activity.anyThreadIn(new ChannelId(desk.slackChannel))).isFalse();
    }

    @Test
    void a_channels_hard_timer_shows_what_follows_from_its_soft_one() {
        expect(
                200,
                ADMIN.applies("channels: [{ id: %s, settings: { %s: 6 } }]"
                        .formatted(desk.channel, Setting.CONVERSATION_FORCE_CONCLUDE_BY_FACILITATOR_AFTER.key())));

        assertThat(page(ADMIN, "/channels/" + desk.channel))
                .containsPattern("name=\"settings." + Setting.CONVERSATION_FORCE_CONCLUDE_AFTER.key()
                        + "\"[^>]* placeholder=\"12\"");
    }

    @Test
    void a_reply_reopens_a_cancelled_conversation_and_one_in_a_mention_only_channel() {
        expect(200, ADMIN.applies("channels: [{ id: %s, people: mention }]".formatted(desk.channel)));
        desk.lead.willSay("Looking.", "Again. :end:", "Covered.", "Once more.");
        String conversation = ADMIN.opens(desk.channel, "Hail?");
        idle.runUntilIdle();
        expect(200, ADMIN.post(conversation + "/cancel"));

        ADMIN.post(conversation + "/messages", Map.of("text", "please carry on"));
        idle.runUntilIdle();
        assertThat(ADMIN.read(conversation).getString("outcome")).isEqualTo("concluded");

        ADMIN.post(conversation + "/messages", Map.of("text", "and snow?"));
        idle.runUntilIdle();
        assertThat(ADMIN.read(conversation).getString("messages[-1].text")).isEqualTo("Once more.");
    }

    @Test
    void taking_a_channels_only_facilitator_warns_that_it_goes_silent() {
        String lead = "/agents/" + desk.lead;

        assertThat(warnings(ADMIN.send("PATCH", lead, Map.of("role", "expert"))))
                .anyMatch(text -> text.contains(desk.channel + " goes silent"));
        assertThat(warnings(ADMIN.send("PATCH", lead, Map.of("role", "clone"))))
                .noneMatch(text -> text.contains("silent"));
    }

    @Test
    void a_servers_tools_are_listed_and_a_misspelt_one_is_warned_of() {
        String crm = "crm" + Client.unique();
        expect(
                200,
                ADMIN.applies(
                        "mcp_servers: { %s: { url: '%s' } }".formatted(crm, OpenMcpServer.on(tools.agent("crm")))));
        host("memory: none");

        assertThat(page(ADMIN, desk.agentPath + "?tools=" + crm)).contains("data-grants=\"" + crm + "--lookup\"");
        assertThat(warnings(ADMIN.send("PATCH", desk.agentPath, Map.of("tools", List.of(crm + "--lookpu")))))
                .singleElement()
                .asString()
                .endsWith("Did you mean " + crm + "--lookup?");
        assertThat(warnings(ADMIN.send("PATCH", desk.agentPath, Map.of("tools", List.of(crm + "--lookup")))))
                .isEmpty();
    }

    @Test
    void a_wait_for_approval_shows_as_one_and_an_approved_call_runs_before_the_other_lapses() {
        String pay = "pay" + Client.unique();
        ScriptedAgent bank =
                tools.agent("bank").willAlways((request, exchange) -> ScriptedAgent.send(exchange, 200, "Paid"));
        expect(
                200,
                ADMIN.applies("function_tools: { %s: { description: Pays, url: '%s' } }"
                        .formatted(pay, bank.baseUrl(Model.Provider.OPENAI))));
        host("tools: [{ name: %s, approval: required }]".formatted(pay));
        desk.claims.willCall("", pay, "{'euros': 900}", pay, "{'euros': 5}");
        String conversation = asks("settle it.");

        assertThat(page(ADMIN, conversation + "/messages/1/why"))
                .contains("waiting for a person to approve")
                .doesNotContain("still working");
        assertThat(page(ADMIN, conversation + "/trace")).doesNotContain(">running<");

        clock.advance(Duration.ofSeconds(7));
        expect(
                204,
                desk.owner.post("/approvals/"
                        + desk.owner.read(conversation + "/approvals").getString("items[0].id") + "/approve"));
        idle.runUntilIdle();
        assertThat(bank.requests()).hasSize(1);
        expect(200, ADMIN.post(conversation + "/cancel"));

        assertThat(page(ADMIN, conversation + "/trace"))
                .contains("7 s with the wait for approval", "approved by " + desk.owner.name(), ">lapsed<")
                .doesNotContain("denied")
                .doesNotContainPattern(">prompt</span>((?!</p>)[\\s\\S])*7 s");
    }

    @Test
    void an_abandoned_turn_is_in_the_trace_once() {
        Held working = desk.claims.willHold();
        String conversation = ADMIN.opens(desk.channel, desk.claims + ", hail?");
        working.awaitCall();
        expect(200, ADMIN.post(conversation + "/cancel"));
        working.release("Too late.");
        idle.runUntilIdle();

        assertThat(page(ADMIN, conversation + "/trace"))
                .contains("Called off: The conversation was closed.")
                .doesNotContain(desk.claims + "</span> not woken");
    }

    @Test
    void a_deliberations_turn_gives_its_reason_once() {
        String conversation = "/conversations/"
                + expect(
                                201,
                                ADMIN.post(
                                        "/channels/" + desk.channel + "/conversations",
                                        Map.of("text", "Build or buy?", "mode", "deliberation")))
                        .getString("id");
        expect(200, ADMIN.post(conversation + "/cancel"));
        idle.runUntilIdle();
        String reason = ADMIN.read(conversation + "/turns").getString("items[0].reason");

        assertThat(reason).startsWith("The first round began");
        assertThat(page(ADMIN, conversation + "/trace")).doesNotContain(": The first round began");
    }

    private void host(String fields) {
        expect(200, ADMIN.applies("""
                models: { %1$s: { provider: openai, model: scripted, base_url: "%2$s" } }
                agents: [{ name: %1$s, model: %1$s, %3$s }]
                """.formatted(desk.claims, desk.claims.baseUrl(Model.Provider.OPENAI), fields)));
    }

    private String asks(String question) {
        String conversation = ADMIN.opens(desk.channel, desk.claims + ", " + question);
        idle.runUntilIdle();
        return conversation;
    }

    private JsonPath preview(TemplateKey key, String conversation) {
        return expect(
                200,
                desk.owner.post(
                        desk.agentPath + "/templates/" + key + "/preview",
                        Map.of("content", DefaultTemplates.of(key), "conversation", conversation)));
    }

    private static List<String> warnings(Response saved) {
        return expect(200, saved).getList("warnings");
    }

    private static String page(Client reader, String path) {
        Response page = Request.bearing(reader.token()).get(path);
        assertThat(page.statusCode()).as(page.asString()).isEqualTo(200);
        return page.asString();
    }
}
