package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.identity.OutsideIdentities;
import dev.plenum.identity.OutsideIdentity;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UserChangesTest {
    @Inject
    OutsideIdentities identities;

    @Test
    void disabling_ends_every_way_in_and_hands_the_agents_over() {
        try (Desk desk = new Desk()) {
            Client heir = Client.member();
            Client agent = desk.owner.tokenOf(desk.claims.name());
            Visitor browser = Visitor.of(desk.owner);
            String code = Visitor.newCode(desk.owner);

            expect(200, disable(desk.owner, Map.of("heir", heir.name())));

            problem(401, desk.owner.get("/me"));
            problem(401, agent.get("/me"));
            problem(401, browser.me());
            problem(401, Visitor.signIn("code", code));
            expect(200, heir.get(desk.templatePath));
            problem(422, heir.post(desk.agentPath + "/transfer", Map.of("owner", desk.owner.name())));
            assertThat(ADMIN.read("/audit?limit=3").<String>getList("items.action"))
                    .filteredOn(action -> !action.equals("sign_in_refused"))
                    .startsWith("user_disabled", "agent_transferred");
        }
    }

    @Test
    void an_owner_is_not_disabled_without_an_heir_who_can_take_over() {
        try (Desk desk = new Desk()) {
            assertThat(problem(422, disable(desk.owner, Map.of()))).contains(desk.claims.name(), "heir");
            problem(422, disable(desk.owner, Map.of("heir", desk.owner.name())));
            problem(422, disable(desk.owner, Map.of("heir", "nobody at all")));

            expect(200, desk.owner.get(desk.templatePath));
        }
    }

    @Test
    void the_first_operator_can_be_neither_disabled_nor_demoted() {
        problem(422, disable(ADMIN, Map.of()));
        problem(422, ADMIN.send("PATCH", "/users/admin", Map.of("operator", false)));
    }

    @Test
    void enabling_gives_a_new_token_and_revives_nothing_old() {
        Client member = Client.member();
        Visitor browser = Visitor.of(member);
        String enable = "/users/" + member.name() + "/enable";
        problem(409, ADMIN.post(enable));
        expect(200, disable(member, Map.of()));

        Client back = new Client(member.name(), expect(200, ADMIN.post(enable)).getString("token"));

        expect(200, back.get("/me"));
        problem(401, member.get("/me"));
        problem(401, browser.me());
    }

    @Test
    void a_new_role_holds_at_once_in_an_open_session() {
        Client operator = Client.operator();
        Visitor browser = Visitor.of(operator);

        expect(200, ADMIN.send("PATCH", "/users/" + operator.name(), Map.of("operator", false)));

        problem(403, browser.request().get(Api.ROOT + "/users"));
    }

    private static Response disable(Client user, Map<String, String> body) {
        return ADMIN.post("/users/" + user.name() + "/disable", body);
    }

    @Test
    void a_lost_token_is_replaced_and_the_user_keeps_their_agents() {
        try (Desk desk = new Desk()) {
            Visitor browser = Visitor.of(desk.owner);
            Client agent = desk.owner.tokenOf(desk.claims.name());

            Client again = new Client(
                    desk.owner.name(),
                    expect(200, ADMIN.post("/users/" + desk.owner.name() + "/token"))
                            .getString("token"));

            assertThat(ADMIN.read("/audit").getString("items[0].action")).isEqualTo("token_issued");
            problem(401, desk.owner.get("/me"));
            problem(401, browser.me());
            expect(200, again.get(desk.templatePath));
            expect(200, agent.get(desk.templatePath));
        }
    }

    @Test
    void the_account_page_names_the_slack_account_that_is_linked() {
        Client member = Client.member();
        Visitor browser = Visitor.of(member);
        assertThat(browser.request().get("/account").asString()).contains("No Slack account is linked to you.");

        identities.link(OutsideIdentity.inSlack("U0TIED"), member.name());

        assertThat(browser.request().get("/account").asString()).contains("<code>U0TIED</code>");
    }
}
