package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.Model;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class HostedAgentApiTest {
    @Inject
    Idle idle;

    private Desk desk;
    private Client approver;
    private String tool;

    @BeforeEach
    void hostTheExpert() {
        desk = new Desk();
        approver = Client.member();
        tool = "pay" + Client.unique();
        expect(200, ADMIN.applies("""
                models:
                  %1$s: { provider: openai, model: scripted, base_url: "%2$s" }
                function_tools:
                  %3$s: { description: Pays, url: "http://127.0.0.1:1/pay?key=%5$s", headers: { X-Key: %5$s } }
                agents:
                  - { name: %1$s, model: %1$s, tools: [{ name: %3$s, approval: required }], approvers: [%4$s] }
                """.formatted(
                        desk.claims, desk.claims.baseUrl(Model.Provider.OPENAI), tool, approver.name(), Desk.KEY)));
    }

    @AfterEach
    void clear() {
        desk.close();
    }

    @Test
    void only_the_owner_and_the_approvers_see_the_arguments_and_decide() {
        desk.claims.willCall("", tool, "{'euros': 900}", tool, "{'euros': 5}").willSay("Done.");
        String conversation = asks(desk.slackChannel);
        List<String> calls = approver.read(conversation + "/approvals").getList("items.id");
        String first = "/approvals/" + calls.get(0);

        problem(403, approver.get(conversation));
        for (Client reader : List.of(ADMIN, desk.owner)) {
            assertThat(reader.read(conversation).getList("waiting.text"))
                    .containsExactly("an approval from " + desk.owner.name() + " or " + approver.name());
        }
        assertThat(approver.read("/overview").getString("approvals[0].arguments"))
                .isEqualTo("{\"euros\": 900}");
        assertThat(ADMIN.read("/overview").getList("approvals.id")).doesNotContainAnyElementsOf(calls);
        assertThat(ADMIN.get(conversation + "/approvals").asString())
                .contains(tool)
                .doesNotContain("euros");
        for (Client other : List.of(ADMIN, Client.member(), desk.owner.tokenOf(desk.claims.name()))) {
            problem(403, other.post(first + "/approve"));
            problem(403, other.post(first + "/deny"));
        }

        expect(204, approver.post(first + "/deny"));
        assertThat(problem(409, desk.owner.post(first + "/approve"))).contains(approver.name());
        expect(204, desk.owner.post("/approvals/" + calls.get(1) + "/approve"));
        idle.runUntilIdle();

        assertThat(desk.claims.lastRequest().toolResults())
                .hasSize(2)
                .first()
                .asString()
                .contains("denied");
        JsonPath audit = ADMIN.read("/audit?limit=3");
        assertThat(audit.getList("items.action")).containsExactly("call_made", "call_approved", "call_denied");
        assertThat(audit.getString("items[2].actor")).isEqualTo("user:" + approver.name());
    }

    @Test
    void what_a_step_held_and_the_prompts_layers_are_for_its_agents_owner() {
        desk.claims.willCall("Checking.", "find_claim", "{'query': 'tiles'}").willSay("Done.");
        String turns = asks(desk.channel) + "/turns";

        JsonPath own = desk.owner.read(turns).find("items", "agent", desk.claims.name());
        assertThat(own.getList("steps.kind")).containsExactly("session", "prompt", "model", "tool");
        assertThat(own.getInt("steps[1].layers.system")).isPositive();
        assertThat(own.getString("steps[3].input")).contains("tiles");
        assertThat(ADMIN.read(turns).find("items", "agent", desk.claims.name()).getInt("steps[2].inputTokens"))
                .isEqualTo(11);
        assertThat(ADMIN.get(turns).asString())
                .contains("find_claim")
                .doesNotContain("tiles", "Checking", "budget", "no such sessions");
    }

    @Test
    void the_owner_pages_through_sessions_reads_one_and_deletes_it() {
        desk.claims.willSay("Nine hundred.", "Five.");
        ADMIN.opens(desk.channel, desk.claims + ", settle claim 141.");
        idle.runUntilIdle();
        String latest = asks(desk.channel);
        String sessions = desk.agentPath + "/sessions";

        JsonPath page = desk.owner.read(sessions + "?limit=1");
        JsonPath rest = desk.owner.read(sessions + "?limit=1&cursor=" + page.getString("next"));
        List<String> paths = Stream.of(page, rest)
                .map(one -> sessions + "/" + one.getString("items[0].id"))
                .toList();
        assertThat(rest.getString("next")).isNull();
        assertThat(paths)
                .map(path -> desk.owner.read(path).getString("messages[-1].text"))
                .containsExactlyInAnyOrder("Nine hundred.", "Five.");

        paths.forEach(path -> expect(204, desk.owner.delete(path)));
        problem(404, desk.owner.get(paths.get(0)));
        assertThat(desk.owner.read(sessions).getList("items")).isEmpty();
        assertThat(ADMIN.get(latest).asString()).contains("Five.");
        assertThat(ADMIN.read("/audit").getString("items[0].action")).isEqualTo("memory_deleted");
    }

    @Test
    void abilities_are_set_by_operators_and_tool_sources_show_no_secret() {
        problem(403, desk.owner.send("PATCH", desk.agentPath, Map.of("tools", List.of(tool))));

        assertThat(desk.owner.read(desk.agentPath).getBoolean("abilities.tools[0].approval"))
                .isTrue();
        assertThat(approver.get(desk.agentPath).asString()).doesNotContain(tool);
        assertThat(ADMIN.get("/tool-sources?limit=500").asString())
                .contains(tool, "X-Key")
                .doesNotContain(Desk.KEY);
    }

    private String asks(String channel) {
        String conversation = ADMIN.opens(channel, desk.claims + ", settle claim 142.");
        idle.runUntilIdle();
        return conversation;
    }
}
