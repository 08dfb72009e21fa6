package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.onchain.Eip55;
import dev.plenum.team.ChainStandIn;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WalletRightsTest {
    private static final String TEMPLATE = "Words for the owner alone";

    @Inject
    MovableClock clock;

    @Inject
    Idle idle;

    @Inject
    ChainStandIn chain;

    private Desk desk;

    @BeforeEach
    void open() {
        clock.advance(Duration.ofMinutes(5));
        desk = new Desk();
        expect(200, desk.owner.put(desk.templatePath, Map.of("content", TEMPLATE)));
    }

    @AfterEach
    void close() {
        desk.close();
        expect(204, ADMIN.delete(desk.agentPath));
    }

    @Test
    void a_partner_has_an_owners_rights_and_reads_only_what_its_agent_sees() {
        Holder holder = Holder.ofExpertAt(desk);
        Client partner = holder.client();
        String unrelated = ADMIN.opens(desk.channel, "Salaries are due.");
        String named = ADMIN.opens(desk.channel, desk.claims.name() + ", is hail covered?");
        idle.runUntilIdle();

        assertThat(partner.read(desk.agentPath).getString("owner")).isEqualTo(holder.address());
        assertThat(partner.get(named + "/turns").asString()).contains(TEMPLATE);
        expect(200, partner.put(desk.templatePath, Map.of("content", "Changed")));
        expect(200, partner.get(desk.templatePath + "/versions"));
        expect(200, partner.tokenOf(desk.claims.name()).get(desk.templatePath));
        assertThat(holder.visitor().request().get(desk.agentPath).asString()).contains("Transfer to");
        for (String page : List.of(
                "/", "/account", "/conversations", "/conversations/new", "/channels", named, desk.templatePath)) {
            assertThat(holder.visitor().request().get(page).statusCode())
                    .as(page)
                    .isEqualTo(200);
        }

        problem(403, partner.get(unrelated));
        problem(403, partner.post(named + "/messages", Map.of("text", "Hi")));
        assertThat(partner.get("/conversations").asString()).doesNotContain("Salaries");
        assertThat(partner.get("/overview").asString()).doesNotContain("Salaries");
        assertThat(partner.read("/channels").getList("items.id"))
                .containsExactlyInAnyOrder(desk.channel, desk.slackChannel);
        assertThat(problem(403, partner.post("/channels/" + desk.channel + "/conversations", Map.of("text", "Hi"))))
                .contains("linked to no user");
        problem(403, partner.post("/sign-in-links"));
        problem(403, partner.post("/slack-account"));
        problem(403, desk.owner.get(desk.templatePath));
    }

    @Test
    void a_transfer_ends_all_that_the_former_wallet_had() {
        Holder holder = Holder.ofExpertAt(desk);
        Client partner = holder.client();
        Visitor visitor = holder.visitor();
        Client agent = partner.tokenOf(desk.claims.name());

        expect(200, partner.post(desk.agentPath + "/transfer", Map.of("owner", desk.owner.name())));

        assertThat(problem(403, partner.get("/agents"))).contains("no agent here any more");
        problem(401, visitor.me());
        problem(401, agent.get(desk.templatePath));
    }

    @Test
    void a_user_has_a_wallets_rights_for_as_long_as_it_is_linked() {
        Client operator = Client.operator();
        Holder holder = new Holder();
        String entry = "agents: [{name: " + desk.claims.name() + ", %s}]";
        expect(
                200,
                ADMIN.applies(entry.formatted(
                        "owner: " + Eip55.checksummed(holder.wallet().address()))));
        String withTemplate = entry.formatted("templates: {expert-system: From a file}");
        problem(403, operator.applies(withTemplate));

        Client byWallet = holder.linkedTo(operator).client();
        Client agent = operator.tokenOf(desk.claims.name());
        assertThat(operator.get("/team").asString()).contains(TEMPLATE);
        assertThat(ADMIN.get("/team").asString()).doesNotContain(TEMPLATE);
        expect(200, ADMIN.applies(entry.formatted("attributes: {}")));
        expect(200, operator.applies(withTemplate));
        assertThat(agent.read(desk.templatePath).getString("content")).isEqualTo("From a file");

        expect(204, operator.delete("/me/wallets/" + holder.address()));
        problem(403, operator.get(desk.templatePath));
        problem(403, byWallet.get("/me"));
        problem(401, agent.get("/me"));
        problem(404, operator.delete("/me/wallets/" + holder.address()));
    }

    @Test
    void disabling_a_user_shuts_their_wallet_out_and_enabling_hands_it_to_nobody() {
        Client user = Client.member();
        Holder holder = Holder.ofExpertAt(desk);
        Client agent = holder.client().tokenOf(desk.claims.name());
        holder.linkedTo(user);

        expect(200, ADMIN.post("/users/" + user.name() + "/disable", Map.of()));
        assertThat(problem(403, holder.answers(holder.challenge()))).contains("disabled");
        problem(401, agent.get("/me"));

        String token =
                expect(200, ADMIN.post("/users/" + user.name() + "/enable")).getString("token");
        problem(403, new Client(user.name(), token).get(desk.templatePath));
    }

    @Test
    void no_user_can_be_named_like_a_wallet() {
        assertThat(problem(422, ADMIN.post("/users", Map.of("name", new Holder().address()))))
                .contains("0x");
    }

    @Test
    void an_agents_own_wallet_has_its_tokens_rights_and_is_audited_however_it_is_set() {
        Holder first = new Holder();
        Holder second = new Holder();
        Map<String, Object> edit = Map.of(
                "addresses", Map.of("evm", Eip55.checksummed(first.wallet().address())));

        problem(403, desk.owner.send("PATCH", desk.agentPath, edit));
        expect(200, ADMIN.send("PATCH", desk.agentPath, edit));
        Client itself = first.client();
        expect(200, itself.put(desk.templatePath, Map.of("content", "Mine")));
        problem(403, itself.post(desk.agentPath + "/token"));
        problem(403, itself.post(desk.agentPath + "/transfer", Map.of("owner", first.address())));
        problem(403, itself.get(desk.agentPath + "/sessions"));

        expect(
                200,
                ADMIN.applies(
                        "agents: [{name: %s, addresses: {evm: %s}}]".formatted(desk.claims.name(), second.address())));
        problem(403, itself.get(desk.templatePath));
        assertThat(ADMIN.read("/audit").getList("items"))
                .filteredOn("action", "agent_wallet_changed")
                .extracting("detail")
                .startsWith("from " + first.address() + " to " + second.address(), "from none to " + first.address());
    }

    @Test
    void nobody_has_rights_that_the_chain_has_not_confirmed_and_a_transfer_there_moves_them() {
        Holder seller = new Holder();
        Holder buyer = new Holder();
        Holder own = new Holder();
        chain.confirms(
                desk.claims.name(), seller.wallet().address(), own.wallet().address());
        Client user = Client.member();
        seller.linkedTo(user);
        List<Client> entitled = List.of(user, own.client(), user.tokenOf(desk.claims.name()));
        entitled.forEach(client -> expect(200, client.get(desk.templatePath)));

        clock.advance(Duration.ofMinutes(2));
        for (Client client : entitled) {
            assertThat(problem(403, client.get(desk.templatePath))).contains("chain could not confirm");
        }
        assertThat(problem(403, user.post(desk.agentPath + "/token"))).contains("chain could not confirm");
        assertThat(problem(403, user.delete(desk.agentPath))).contains("chain could not confirm");
        assertThat(Visitor.of(user).request().get(desk.templatePath).asString()).contains("chain could not confirm");

        chain.confirms(
                desk.claims.name(), buyer.wallet().address(), own.wallet().address());
        assertThat(entitled)
                .extracting(client -> client.get(desk.templatePath).statusCode())
                .containsExactly(403, 200, 401);
        expect(200, buyer.client().get(desk.templatePath));
    }
}
