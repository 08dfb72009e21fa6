package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AgentApiTest {

    private Desk desk;

    @BeforeEach
    void setUp() {
        desk = new Desk();
    }

    @AfterEach
    void tearDown() {
        desk.close();
    }

    @Test
    void an_agent_is_found_in_any_letter_case() {
        assertThat(ADMIN.read("/agents/" + desk.claims.name().toUpperCase(Locale.ROOT))
                        .<String, Object>getMap(""))
                .containsEntry("name", desk.claims.name())
                .containsEntry("role", "expert")
                .containsEntry("owner", desk.owner.name())
                .containsEntry("runtime", "remote")
                .containsEntry("attributes", Map.of("expertise", "claims"));
    }

    @Test
    void a_mistyped_agent_is_answered_with_the_nearest_name() {
        assertThat(problem(404, ADMIN.get(desk.agentPath.replace("claims", "clams"))))
                .contains(desk.claims.name());
    }

    @Test
    void an_owner_saves_a_template_and_goes_back_to_the_default() {
        JsonPath initial = desk.owner.read(desk.templatePath);
        assertThat(initial.getBoolean("isDefault")).isTrue();

        expect(200, desk.owner.put(desk.templatePath, Map.of("content", "Be brief.")));
        assertThat(desk.owner.read(desk.templatePath).<String, Object>getMap(""))
                .isEqualTo(Map.of("key", "expert-system", "content", "Be brief.", "isDefault", false, "version", 1));

        expect(204, desk.owner.delete(desk.templatePath));
        assertThat(desk.owner.read(desk.templatePath).getString("content"))
                .isNotBlank()
                .isEqualTo(initial.getString("content"));
    }

    @Test
    void a_template_error_names_its_line_and_column_and_saves_nothing() {
        Response response = desk.owner.put(desk.templatePath, Map.of("content", "Be brief.\n${ChanelDescription}"));

        assertThat(problem(422, response)).contains("ChannelDescription");
        assertThat(response.jsonPath().getInt("line")).isEqualTo(2);
        assertThat(response.jsonPath().getInt("column")).isPositive();
        assertThat(desk.owner.read(desk.templatePath).getBoolean("isDefault")).isTrue();
        assertThat(audited()).isEmpty();
    }

    @Test
    void a_key_of_another_role_is_answered_with_the_keys_of_this_one() {
        assertThat(problem(422, desk.owner.put(desk.agentPath + "/templates/clone-system", Map.of("content", "Hi"))))
                .contains("expert-system", "expert-context-found");
    }

    @Test
    void a_preview_takes_the_given_fields_and_saves_nothing() {
        Map<String, Object> draft =
                Map.of("content", "About ${ChannelDescription}.", "fields", Map.of("ChannelDescription", "roofs"));

        assertThat(expect(200, desk.owner.post(desk.templatePath + "/preview", draft))
                        .getString("text"))
                .isEqualTo("About roofs.");
        assertThat(desk.owner.read(desk.templatePath).getBoolean("isDefault")).isTrue();
    }

    @Test
    void an_export_holds_no_template_of_another_owner() {
        expect(200, desk.owner.put(desk.templatePath, Map.of("content", "A private recipe.")));

        assertThat(ADMIN.get("/team").asString()).contains(desk.claims.name()).doesNotContain("recipe", Desk.KEY);
    }

    @Test
    void an_agents_token_opens_only_its_own_templates() {
        Client agent = desk.owner.tokenOf(desk.claims.name());

        problem(403, agent.get("/agents/" + desk.lead.name() + "/templates/facilitator-system"));
    }

    @Test
    void a_transfer_revokes_the_agents_token_for_good() {
        Client agent = desk.owner.tokenOf(desk.claims.name());

        expect(200, desk.owner.post(desk.agentPath + "/transfer", Map.of("owner", "admin")));
        problem(401, agent.get(desk.templatePath));

        expect(200, ADMIN.post(desk.agentPath + "/transfer", Map.of("owner", desk.owner.name())));
        problem(401, agent.get(desk.templatePath));
    }

    @Test
    void a_transfer_by_team_file_also_revokes_the_token_and_is_audited() {
        Client agent = desk.owner.tokenOf(desk.claims.name());
        Client next = Client.member();

        expect(200, ADMIN.applies(desk.yaml(next)));

        problem(401, agent.get(desk.templatePath));
        assertThat(audited()).contains("user:admin agent_transferred from " + desk.owner.name() + " to " + next.name());
    }

    @Test
    void a_transfer_to_nobody_changes_nothing() {
        assertThat(problem(422, desk.owner.post(desk.agentPath + "/transfer", Map.of("owner", "no-such-user"))))
                .contains("no-such-user");
        assertThat(ADMIN.read(desk.agentPath).getString("owner")).isEqualTo(desk.owner.name());
    }

    @Test
    void the_audit_log_says_who_changed_an_agent_but_not_what_a_template_holds() {
        expect(200, desk.owner.tokenOf(desk.claims.name()).put(desk.templatePath, Map.of("content", "A recipe.")));
        expect(204, desk.owner.delete(desk.templatePath));
        expect(200, ADMIN.post(desk.agentPath + "/transfer", Map.of("owner", "admin")));

        assertThat(audited())
                .containsExactly(
                        "user:admin agent_transferred from " + desk.owner.name() + " to admin",
                        "user:" + desk.owner.name() + " template_reset expert-system",
                        "agent:" + desk.claims.name() + " template_saved expert-system",
                        "user:" + desk.owner.name() + " token_issued ");
    }

    @Test
    void a_member_sees_a_slack_channel_only_with_an_agent_in_it() {
        assertThat(desk.owner.read("/channels?limit=500").getList("items.id"))
                .contains(desk.channel, desk.slackChannel);
        assertThat(Client.member().read("/channels?limit=500").getList("items.id"))
                .contains(desk.channel)
                .doesNotContain(desk.slackChannel);
    }

    private List<String> audited() {
        return ADMIN.read("/audit").<Map<String, Object>>getList("items").stream()
                .filter(entry -> entry.get("subject").equals(desk.claims.name()))
                .map(entry -> entry.get("actor") + " " + entry.get("action") + " " + entry.get("detail"))
                .toList();
    }
}
