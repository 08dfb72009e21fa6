package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Author;
import dev.plenum.engine.intake.Conversations;
import dev.plenum.testing.Idle;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ConversationApiTest {

    @Inject
    Idle idle;

    @Inject
    Conversations engine;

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
    void a_member_asks_and_reads_the_conversation_to_its_conclusion() {
        Client commandUser = Client.member();
        desk.lead.willSay(desk.claims.name() + ", is hail covered?", "That settles it. :end:", "Hail is covered.");
        desk.claims.willSay("Oui, la grêle ☔ is covered.");

        String conversation = commandUser.opens(desk.channel, "My roof leaks.");
        idle.runUntilIdle();

        JsonPath read = commandUser.read(conversation);
        assertThat(read.<String, Object>getMap(""))
                .containsEntry("channel", desk.channel)
                .containsEntry("status", "closed")
                .containsEntry("outcome", "concluded")
                .containsEntry("notices", List.of());
        assertThat(read.getList("messages.author"))
                .containsExactly(
                        commandUser.name(), desk.lead.name(), desk.claims.name(), desk.lead.name(), desk.lead.name());
        assertThat(read.getString("messages[2].text")).isEqualTo("Oui, la grêle ☔ is covered.");
        assertThat(read.getString("messages[0].createdAt")).matches("\\d{4}-.*Z");
    }

    @Test
    void an_open_conversation_has_a_null_outcome_until_it_is_cancelled() {
        desk.lead.willSay("Looking into it.");
        String conversation = desk.owner.opens(desk.channel, "My roof leaks.");
        idle.runUntilIdle();

        assertThat(ADMIN.read(conversation).<String, Object>getMap(""))
                .containsEntry("status", "open")
                .containsEntry("outcome", null);
        assertThat(expect(200, desk.owner.post(conversation + "/cancel")).getString("outcome"))
                .isEqualTo("cancelled");
    }

    @Test
    void a_conversation_carries_its_notices() {
        desk.lead.willSay(desk.claims.name() + ", is hail covered?");
        desk.claims.willFail(401);

        String conversation = ADMIN.opens(desk.channel, "My roof leaks.");
        idle.runUntilIdle();

        assertThat(ADMIN.read(conversation).getString("notices[0].text")).contains(desk.claims.name());
    }

    @Test
    void an_error_that_quotes_the_prompt_is_shown_in_full_only_to_the_owner() {
        desk.claims.willSend(400, Map.of(), ScriptedAgent.error("cannot read: A private recipe."));
        String conversation = ADMIN.opens(desk.channel, desk.claims.name() + ", is hail covered?");
        idle.runUntilIdle();

        assertThat(desk.owner.get(conversation + "/turns").asString()).contains("A private recipe.");
        assertThat(ADMIN.get(conversation + "/turns").asString())
                .contains("refused")
                .doesNotContain("recipe");
    }

    @Test
    void a_trace_shows_its_prompt_only_to_the_owner_of_the_agent() {
        expect(200, desk.owner.put(desk.templatePath, Map.of("content", "A private recipe.")));
        desk.claims.willSay("Yes.");
        String conversation = ADMIN.opens(desk.channel, desk.claims.name() + ", is hail covered?");
        idle.runUntilIdle();
        Function<Client, JsonPath> turn =
                reader -> reader.read(conversation + "/turns").find("items", "agent", desk.claims.name());

        assertThat(turn.apply(desk.owner).<String, Object>getMap("prompt"))
                .isEqualTo(Map.of(
                        "system", "A private recipe.",
                        "messages",
                                List.of(Map.of(
                                        "role",
                                        "user",
                                        "content",
                                        "admin: " + desk.claims.name() + ", is hail covered?")),
                        "turnPrompt", desk.claims.lastRequest().turnPrompt()));
        assertThat(turn.apply(ADMIN).<String, Object>getMap(""))
                .containsEntry("prompt", null)
                .containsEntry("reply", "Yes.");

        expect(200, desk.owner.post(desk.agentPath + "/transfer", Map.of("owner", "admin")));
        assertThat(desk.owner.get(conversation + "/turns").asString()).doesNotContain("recipe");
    }

    @Test
    void only_the_owner_learns_why_an_override_failed() {
        String fails = "<#if InitialRequest.Content?contains('a gale')>${'recipe'[99]}</#if>Be brief.";
        expect(200, desk.owner.put(desk.templatePath, Map.of("content", fails)));
        String conversation = ADMIN.opens(desk.channel, desk.claims.name() + ", is a gale covered?");
        idle.runUntilIdle();
        String problems = "items.templateProblem";

        assertThat(desk.owner.read(conversation + "/turns").getList(problems))
                .filteredOn(Objects::nonNull)
                .hasSize(1);
        assertThat(desk.owner.read(desk.agentPath).getMap("templateProblems")).containsOnlyKeys("expert-system");
        assertThat(ADMIN.read(conversation + "/turns").getList(problems))
                .filteredOn(Objects::nonNull)
                .isEmpty();
        assertThat(ADMIN.get(desk.agentPath).asString()
                        + ADMIN.get(conversation).asString())
                .doesNotContain("recipe");
    }

    @Test
    void in_a_slack_channel_a_member_reads_only_what_their_agent_may_see() {
        String question = desk.claims.name() + ", is hail covered?";
        desk.lead.willSay(question);
        desk.claims.willSay("Yes.");
        String conversation = ADMIN.opens(desk.slackChannel, "My card number is in the file.");
        idle.runUntilIdle();

        for (Client reader : List.of(desk.owner, desk.owner.tokenOf(desk.claims.name()))) {
            assertThat(reader.read(conversation).getList("messages.text")).containsExactly(question);
            assertThat(reader.read(conversation + "/turns").getList("items.agent"))
                    .containsExactly(desk.claims.name());
            assertThat(reader.get(conversation + "/turns").asString()).doesNotContain("card number");
            assertThat(listedFor(reader)).contains(conversation);
        }
        assertThat(listedFor(Client.member())).doesNotContain(conversation);
    }

    @Test
    void an_agent_that_left_the_channel_shows_its_owner_nothing_that_was_said_since() {
        String question = desk.claims.name() + ", is hail covered?";
        desk.lead.willAlwaysSay("Noted.");
        String conversation = ADMIN.opens(desk.slackChannel, question);
        idle.runUntilIdle();
        expect(200, ADMIN.applies("channels: [{id: " + desk.slackChannel + ", agents: [" + desk.lead.name() + "]}]"));
        idle.advance(Duration.ofSeconds(1));

        expect(201, ADMIN.post(conversation + "/messages", Map.of("text", desk.claims.name() + " was wrong.")));
        String later = ADMIN.opens(desk.slackChannel, desk.claims.name() + " is gone.");
        idle.runUntilIdle();

        assertThat(desk.owner.read(conversation).getList("messages.text")).containsExactly(question);
        problem(403, desk.owner.get(later));
    }

    @Test
    void whoever_wrote_in_a_conversation_reads_all_of_it() {
        Client writer = Client.member();
        desk.lead.willAlwaysSay("Noted.");
        String conversation = ADMIN.opens(desk.slackChannel, "My roof leaks.");
        problem(403, writer.get(conversation));

        engine.write(
                UUID.fromString(ADMIN.read(conversation).getString("id")),
                Author.person("user:" + writer.name(), writer.name(), List.of()),
                "Mine too.");
        idle.runUntilIdle();

        assertThat(writer.read(conversation).getList("messages.text")).contains("My roof leaks.", "Noted.");
        assertThat(listedFor(writer)).contains(conversation);
    }

    @Test
    void an_agents_token_cannot_write_as_a_person_even_in_a_dashboard_channel() {
        Client agent = desk.owner.tokenOf(desk.claims.name());
        String conversation = ADMIN.opens(desk.channel, desk.claims.name() + ", is hail covered?");
        idle.runUntilIdle();

        problem(403, agent.post(conversation + "/messages", Map.of("text", ":end:")));
        problem(403, agent.post("/channels/" + desk.channel + "/conversations", Map.of("text", "Hello")));
    }

    @Test
    void a_list_goes_newest_first_and_a_new_conversation_shifts_no_page() {
        List<String> opened = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            opened.add(0, ADMIN.opens(desk.channel, "Question " + i).substring("/conversations/".length()));
            idle.advance(Duration.ofMillis(1));
        }

        JsonPath first = ADMIN.read("/conversations?limit=2");
        ADMIN.opens(desk.channel, "One more");
        JsonPath second = ADMIN.read("/conversations?limit=1&cursor=" + first.getString("next"));

        assertThat(first.getList("items.id")).isEqualTo(opened.subList(0, 2));
        assertThat(second.getList("items.id")).containsExactly(opened.get(2));
        assertThat(first.getMap("items[0]")).containsKey("outcome").doesNotContainKey("messages");
    }

    @Test
    void the_last_page_has_a_null_next() {
        desk.lead.willSay("Done. :end:", "All is well.");
        String turns = ADMIN.opens(desk.channel, "Is all well?") + "/turns?limit=1";
        idle.runUntilIdle();

        JsonPath last = ADMIN.read(turns + "&cursor=" + ADMIN.read(turns).getString("next"));

        assertThat(last.getList("items.reply")).containsExactly("All is well.");
        assertThat(last.<String, Object>getMap("")).containsEntry("next", null);
    }

    private static List<String> listedFor(Client reader) {
        return reader.read("/conversations").getList("items.id").stream()
                .map(id -> "/conversations/" + id)
                .toList();
    }
}
