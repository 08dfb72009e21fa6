package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plenum.app.admin.SlackLink;
import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentChanges;
import dev.plenum.app.agents.ChainView;
import dev.plenum.app.templates.TemplateAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Role;
import dev.plenum.identity.Caller;
import dev.plenum.onchain.ChainAccess;
import dev.plenum.onchain.ChainWatch;
import dev.plenum.onchain.signin.WalletLinks;
import dev.plenum.rules.conversation.Roster;
import dev.plenum.rules.conversation.Sessions;
import dev.plenum.rules.conversation.State;
import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.team.store.Confirmations;
import dev.plenum.testing.Anvil;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.TestWallet;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Agents that live in contracts on a real EVM, and answer from the endpoint that their card lists. */
@QuarkusTest
@Tag("counterpart")
class OnChainTest extends CommandScene {
    private static final String OWNER = "0x" + "1a".repeat(20);
    private static final String BUYER = "0x" + "2b".repeat(20);
    private static final String OWN_WALLET = "0x" + "3c".repeat(20);

    @Inject
    AgentAccess agents;

    @Inject
    AgentChanges changes;

    @Inject
    ChainAccess chainAccess;

    @Inject
    ChainWatch watch;

    @Inject
    TemplateAccess templates;

    @Inject
    Confirmations confirmations;

    @Inject
    WalletLinks links;

    private final ScriptedServer nodes = ScriptedServer.start();
    private Anvil chain;
    private ScriptedAgent hail;

    @BeforeEach
    void startTheChain() throws IOException {
        chain = new Anvil();
        hail = chain.publish(7, "hail", "expert", OWNER, nodes);
        connect(Transport.SOCKET);
        linked(alice, true);
    }

    @AfterEach
    void stopTheChain() {
        directory.current().agents().values().stream()
                .filter(agent -> agent.onChain() != null)
                .forEach(agent -> changes.remove(ADMIN, agent.name().value()));
        chain.close();
        nodes.close();
    }

    @Test
    void a_name_is_enough_to_add_an_agent_which_then_answers_from_the_endpoint_on_its_card() {
        chain.setAttribute(7, "expertise", "hail damage");
        chain.addAddress(7, "solana", "not-an-evm-wallet");
        chain.addAddress(7, "evm", OWN_WALLET);
        chain.setText(hail.name(), "avatar", "ipfs://picture");

        assertThat(says(alice, "add " + hail)).startsWith("Added `" + hail + "`");

        assertThat(stored().owner()).isEqualTo(OWNER);
        assertThat(stored().endpoint().untrusted()).isTrue();
        assertThat(stored().wallets()).containsExactly(new EvmAddress(OWN_WALLET));
        assertThat(stored().attributes())
                .isEqualTo(Map.of("expertise", "hail damage", "icon", "https://ipfs.io/ipfs/picture"));
        assertThat(answerOf(hail)).contains(said(hail, "Covered."));
        assertThat(lead.requests().get(0).system()).contains("hail damage");
    }

    @Test
    void a_name_that_leads_nowhere_says_where_it_ends_and_adds_nothing() {
        chain.mint(8, "silent", OWNER);
        chain.mint(9, "inside", OWNER);
        chain.setText(chain.nameOf("inside"), "url", "file:///card");

        assertThat(says(alice, "add " + hail + " hail.nowhere.31337.6022.eth"))
                .contains("no collection nowhere on chain 31337");
        assertThat(says(alice, "add " + chain.nameOf("hale"))).contains("has no agent hale");
        assertThat(says(alice, "add " + chain.nameOf("silent"))).contains("url record");
        assertThat(says(alice, "add " + chain.nameOf("inside"))).contains("http");
        assertThat(directory.current().agents().values()).noneMatch(agent -> agent.onChain() != null);
    }

    @Test
    void someone_who_may_not_add_it_leaves_no_agent_behind() {
        assertThat(says(dana, "add " + hail)).contains("Only operators and its owner");

        assertThat(directory.current().agent(TestTeam.name(hail))).isEmpty();
    }

    @Test
    void the_6022_commands_take_a_collection_and_a_token_that_the_manager_must_know() {
        String impostor = "0x" + "9".repeat(40);
        chain.deployCollection(impostor);

        assertThat(types("/add-agent", alice, impostor + " 7")).contains("is not a 6022 collection");
        assertThat(types("/add-agent", alice, chain.collection + " 99")).contains("no such entry");
        assertThat(types("/add-agent", alice, chain.collection)).contains("token id");
        assertThat(types("/add-agent", alice, chain.collection + " 7")).startsWith("Added `" + hail + "`");
        assertThat(types("/list-agents", alice, "")).contains(hail.name());

        chain.close();
        assertThat(types("/remove-agent", alice, chain.collection + " 7")).startsWith("Removed `" + hail + "`");
    }

    @Test
    void a_team_file_entry_with_only_a_name_is_read_from_the_chain_and_exported_the_same_way() {
        apply("agents: [{name: %s}]", hail);

        assertThat(stored().endpoint().url()).isEqualTo(hail.url(Endpoint.Protocol.RESPONSES));
        assertThat(teamFiles.export("admin")).containsPattern("- name: " + hail + "\\n(?! {4})");
        assertThatThrownBy(() -> apply("agents: [{name: %s, role: facilitator}]", hail))
                .hasMessageContaining("alone sets its role");
        assertThatThrownBy(() -> agents.transfer(ADMIN, hail.name(), "admin"))
                .hasMessageContaining("Transfer that on chain");
        assertThatThrownBy(() -> apply("agents:\n  - name: %s", chain.nameOf("hale")))
                .hasMessageContainingAll("2", "has no agent hale");
    }

    @Test
    void a_new_role_or_endpoint_waits_for_an_operator_who_approves_only_what_they_saw() {
        says(alice, "add " + hail);
        ScriptedAgent moved = nodes.agent("moved");
        chain.list(hail.name(), moved, nodes);
        chain.setAttribute(7, "expertise", "storms");
        timePasses(40);
        ChainView.Pending first = pending();

        assertThat(stored().attributes()).containsEntry("expertise", "storms");
        assertThat(first.endpoint()).isEqualTo(moved.url(Endpoint.Protocol.RESPONSES));
        assertThat(answerOf(hail)).contains(said(hail, "Covered."));
        assertThat(moved.requests()).isEmpty();

        chain.setAttribute(7, "role", "clone");
        timePasses(40);
        assertThat(stored().role()).isEqualTo(Role.EXPERT);
        assertThatThrownBy(() -> chainAccess.approve(ADMIN, hail.name(), first.change()))
                .hasMessageContaining("no longer waits");
        assertThatThrownBy(() -> chainAccess.approve(
                        new Caller.Member("anyone"), hail.name(), pending().change()))
                .hasMessageStartingWith("Only operators");

        chainAccess.approve(ADMIN, hail.name(), pending().change());
        assertThat(stored().role()).isEqualTo(Role.CLONE);
        assertThat(answerOf(moved)).contains(said(hail, "Covered."));
    }

    @Test
    void an_endpoint_stops_waiting_once_the_chain_no_longer_leads_to_its_card() {
        says(alice, "add " + hail);
        for (String url : List.of("", "file:///card")) {
            chain.list(hail.name(), nodes.agent("moved" + url.length()), nodes);
            timePasses(40);
            String change = pending().change();

            chain.setText(hail.name(), "url", url);
            timePasses(40);

            assertThat(pending()).isNull();
            assertThatThrownBy(() -> chainAccess.approve(ADMIN, hail.name(), change))
                    .hasMessageContaining("no longer waits");
        }
    }

    @Test
    void an_agent_that_makes_itself_facilitator_cannot_be_approved_beside_another() {
        says(alice, "add " + hail);
        chain.setAttribute(7, "role", "facilitator");
        timePasses(40);

        assertThatThrownBy(
                        () -> chainAccess.approve(ADMIN, hail.name(), pending().change()))
                .hasMessageContaining("two facilitators");

        chain.setAttribute(7, "role", "expert");
        timePasses(40);
        assertThat(pending()).isNull();
    }

    @Test
    void a_clones_session_is_derived_from_the_tokens_of_its_team() {
        ScriptedAgent chair = chain.publish(10, "chair", "facilitator", OWNER, nodes);
        ScriptedAgent twin = chain.publish(2, "twin", "clone", OWNER, nodes);
        channel = slack.newChannel();
        says(alice, "add " + chair + " " + twin + " " + hail);
        Roster roster = directory
                .current()
                .channel(new ChannelId(channel.id()))
                .orElseThrow()
                .roster();

        aliceAsks(twin + ", remember me?");

        assertThat(roster.tokens().values())
                .containsExactlyInAnyOrder(chain.collection + ":10", chain.collection + ":2", chain.collection + ":7");
        assertThat(twin.lastRequest().json().at("/conversation/id").asText())
                .isEqualTo(Sessions.of(TestTeam.name(twin), UUID.randomUUID(), new State(), roster)
                        .toString());
    }

    @Test
    void the_doctor_says_whether_the_chain_answers() {
        assertThat(chainAccess.testChains(ADMIN)).singleElement().matches(SlackLink.Finding::works);

        chain.close();
        assertThat(chainAccess.testChains(ADMIN).get(0).detail()).contains("PLENUM_CHAIN_31337_RPC_URL");
    }

    @Test
    void a_transfer_on_chain_moves_the_templates_to_the_buyer_at_the_next_reading() {
        says(alice, "add " + hail);
        templates.save(holder(OWNER), hail.name(), "expert-system", "Be brief.", null);

        chain.transfer(7, BUYER);
        timePasses(40);

        assertThat(lastAudited()).endsWith("from " + OWNER + " to " + BUYER + ", on chain");
        assertThat(templateReadBy(BUYER)).isEqualTo("Be brief.");
        assertThatThrownBy(() -> templateReadBy(OWNER)).hasMessageContaining("only to its owner, " + BUYER);
    }

    @Test
    void a_wallet_that_the_chain_gives_an_agent_opens_its_templates_and_is_audited_once() {
        chain.addAddress(7, "evm", OWN_WALLET);
        says(alice, "add " + hail);

        chain.addAddress(7, "evm", BUYER);
        timePasses(40);

        assertThat(templateReadBy(BUYER)).isNotBlank();
        assertThat(lastAudited())
                .isEqualTo("agent:%s agent_wallet_changed %s from %s to %s and %s, on chain"
                        .formatted(hail, hail, OWN_WALLET, OWN_WALLET, BUYER));

        says(alice, "remove " + hail);
        timePasses(40);
        assertThat(lastAudited()).doesNotContain("agent_wallet_changed");
    }

    @Test
    void while_the_chain_is_down_conversations_go_on_and_rights_end_within_two_minutes() {
        says(alice, "add " + hail);
        chain.close();

        timePasses(60);
        assertThat(templateReadBy(OWNER)).isNotBlank();

        timePasses(59);
        assertThatThrownBy(() -> templateReadBy(OWNER)).hasMessageContaining("could not confirm");
        assertThat(answerOf(hail)).contains(said(hail, "Covered."));
    }

    @Test
    void only_the_holder_of_a_human_agents_token_pairs_it_and_a_sale_unpairs_it() {
        TestWallet wallet = new TestWallet();
        Caller user = linked(dana, false);
        String message = links.challenge(user, wallet.address().value(), null).message();
        links.link(user, message, wallet.sign(message));
        chain.mint(3, "person", wallet.address().value());
        chain.setAttribute(3, "role", "human");
        String pair = slack.newPerson("Erin") + " " + chain.collection + " 3";
        EnsName person = new EnsName(chain.nameOf("person"));
        assertThat(types("/add-agent", dana, chain.collection + " 3")).startsWith("Added");

        assertThat(types("/pair-slack-user-to-human-agent", alice, pair)).startsWith("Only the owner");
        types("/pair-slack-user-to-human-agent", dana, pair);
        assertThat(pair)
                .startsWith(directory.current().agent(person).orElseThrow().slackUser());

        chain.transfer(3, BUYER);
        timePasses(40);
        assertThat(directory.current().agent(person).orElseThrow().slackUser()).isNull();
    }

    @Test
    void a_card_that_could_not_be_fetched_is_tried_again_at_the_next_reading() {
        says(alice, "add " + hail);
        ScriptedAgent moved = nodes.agent("moved");
        nodes.agent("card-of-" + moved).willFail(503);
        chain.list(hail.name(), moved, nodes);
        timePasses(40);
        timePasses(40);

        assertThat(pending().endpoint()).isEqualTo(moved.url(Endpoint.Protocol.RESPONSES));
    }

    private Caller holder(String wallet) {
        return new Caller.Partner(new EvmAddress(wallet), confirmations.lapsed());
    }

    private String templateReadBy(String wallet) {
        return templates.get(holder(wallet), hail.name(), "expert-system").content();
    }

    private String types(String command, String person, String text) {
        return slack.controls().startCommand(command, channel, person, text).text();
    }

    private List<String> answerOf(ScriptedAgent node) {
        lead.willSay(hail + ", is it covered?");
        node.willSay("Covered.");
        return channel.postsIn(aliceAsks("Hail?"));
    }

    private void timePasses(int seconds) {
        secondsPass(seconds);
        watch.catchUp();
    }

    private Agent stored() {
        return directory.current().agent(TestTeam.name(hail)).orElseThrow();
    }

    private ChainView.Pending pending() {
        return agents.get(ADMIN, hail.name()).chain().pending();
    }
}
