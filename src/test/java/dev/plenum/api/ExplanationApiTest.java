package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.Held;
import dev.plenum.testing.Idle;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ExplanationApiTest {
    @Inject
    Idle idle;

    @Inject
    TeamFiles files;

    private TestTeam team;

    @BeforeEach
    void setUp() {
        team = new TestTeam(files, "why");
    }

    @AfterEach
    void tearDown() {
        team.close();
    }

    @Test
    void a_message_is_explained_for_the_agents_that_were_there_whatever_the_channel_has_since_become() {
        team.seat(team.lead, team.claims, team.fraud);
        team.lead
                .willSay("claims, is hail covered? And " + team.fraud + ", is it honest?")
                .willAlwaysSay("Wait.");
        team.fraud.willFail(402);
        String path = open("Hail?");

        JsonPath before = why(ADMIN, path, 2);
        team.seat(team.lead, team.twin);
        JsonPath why = why(ADMIN, path, 2);

        assertThat(why.toString()).isEqualTo(before.toString());
        assertThat(why.getList("agents.agent"))
                .containsExactly(team.lead.name(), team.claims.name(), team.fraud.name());
        assertThat(why.getString("agents[0].turns[0].reason")).isEqualTo("The conversation opened.");
        assertThat(why.getList("agents[0].sees")).containsExactly(1);
        assertThat(why.getList("agents[1].reasons"))
                .containsExactly("It was not called: message 2 said `claims`, not its full name.");
        assertThat(why.getList("agents[1].sees")).isEmpty();
        assertThat(why.getMap("agents[2].turns[0]"))
                .containsEntry("reason", "Message 2 named it.")
                .containsEntry("outcome", "skipped")
                .containsEntry("ending", "It did not answer: it asked for payment, so it was skipped.");
        assertThat(why.getList("agents[2].sees")).containsExactly(2);
        // The third is a note to the facilitator.
        assertThat(why(ADMIN, path, 4).getString("agents[0].turns[0].reason"))
                .isEqualTo("Plenum had left it a note, and no other agent was working.");
        for (String seq : List.of("3", "0", "99", "99999999999", "first")) {
            assertThat(problem(404, ADMIN.get(path + "/messages/" + seq + "/why")))
                    .contains("message");
        }
    }

    @Test
    void a_conclusion_names_the_timer_that_brought_it() {
        team.seat(team.lead, team.claims);
        team.lead.willSay("Which policy?").willAlwaysSay("Nothing more.");
        String path = open("Hail?");
        idle.advance(Duration.ofMinutes(5));

        List<Integer> all = ADMIN.read(path).getList("messages.seq");
        JsonPath why = why(ADMIN, path, all.get(all.size() - 1));

        assertThat(why.getString("agents[0].turns[0].reason")).isEqualTo("It owed the conclusion.");
        assertThat(why.getList("conversation"))
                .containsExactly("The 5-minute timer to conclude ran out.", "The conclusion was given.");
        assertThat(why(ADMIN, path, 1).getList("conversation")).containsExactly("The conversation opened.");
    }

    @Test
    void a_facilitator_that_waited_and_a_turn_that_was_called_off_say_why() {
        team.seat(team.lead, team.claims);
        team.lead.willSay(team.claims + ", is hail covered?");
        Held slow = team.claims.willHold();
        String path = ADMIN.opens(team.channel.value(), "Hail?");
        slow.awaitCall();
        expect(201, ADMIN.post(path + "/messages", Map.of("text", "It was on Monday.")));
        expect(200, ADMIN.post(path + "/cancel"));
        slow.release("Too late.");
        idle.runUntilIdle();

        JsonPath why = why(ADMIN, path, 3);
        assertThat(about(team.lead, why).getString("reasons")).contains("Other agents were working");
        assertThat(about(team.lead, why).getList("sees")).containsExactly(1, 2, 3);
        assertThat(about(team.claims, why).getList("sees")).containsExactly(2);
        assertThat(why.getList("conversation")).containsExactly("A person stopped the conversation.");
        assertThat(about(team.claims, why(ADMIN, path, 2)).getString("turns[0].ending"))
                .isEqualTo("The turn was called off. The conversation was closed.");
    }

    @Test
    void an_owner_learns_only_of_their_agents_part_and_nobody_of_what_its_server_quoted() {
        try (Desk desk = new Desk()) {
            desk.lead.willSay(desk.claims + ", is hail covered?").willAlwaysSay("Wait.");
            desk.claims.willSend(400, Map.of(), ScriptedAgent.error("Cannot read: my private template"));
            String path = ADMIN.opens(desk.slackChannel, "Hail?");
            idle.runUntilIdle();

            for (Client reader : List.of(desk.owner, desk.owner.tokenOf(desk.claims.name()))) {
                JsonPath why = why(reader, path, 2);
                assertThat(why.getList("agents.agent")).containsExactly(desk.claims.name());
                assertThat(why.getList("agents[0].sees")).containsExactly(2);
                assertThat(why.getList("conversation")).isEmpty();
                assertThat(problem(404, reader.get(path + "/messages/1/why")))
                        .contains("no message 1 that you may read");
            }
            assertThat(desk.owner.get(path + "/turns").asString()).contains("private template");
            assertThat(why(ADMIN, path, 2).toString())
                    .contains("its server refused the request")
                    .doesNotContain("private template");
        }
    }

    @Test
    void a_deliberation_is_explained_by_its_rounds_and_a_whisper_to_its_principal_alone() {
        Client principal = Client.member();
        ScriptedAgent critic = team.claims.willAlwaysSay("No.");
        team.apply(
                "agents: [{ name: %s, posture: critic }, { name: %s, posture: operator }, { name: %s, posture: synthesizer }]"
                        .formatted(critic, team.twin, team.fraud));
        Held first = team.twin.willHold();
        team.twin.willAlwaysSay("Yes.");
        team.fraud.willSay(
                "One.", "Two.", "Three.", "{\"recommendation\": \"Buy.\", \"key_condition\": \"It holds.\"}", "PASS");
        Map<String, String> question = Map.of("text", "Build or buy?", "mode", "deliberation");
        String path = "/conversations/"
                + expect(201, principal.post("/channels/" + team.channel + "/conversations", question))
                        .getString("id");
        first.awaitCall();
        idle.runUntilOnly(1);
        int whisper = expect(201, principal.post(path + "/whispers", Map.of("text", "Zilch.", "target", critic.name())))
                .getInt("seq");
        first.release("Yes.");
        idle.runUntilIdle();

        JsonPath opening = why(ADMIN, path, 1);
        assertThat(about(critic, opening).getString("turns[0].reason")).startsWith("The first round began");
        assertThat(about(critic, opening).getList("sees")).containsExactly(1);
        assertThat(about(team.lead, opening).getList("reasons"))
                .containsExactly("It had no seat in this deliberation.");
        assertThat(about(team.lead, opening).getList("sees")).isEmpty();

        JsonPath whispered = why(principal, path, whisper);
        assertThat(whispered.getList("agents.agent")).containsExactly(critic.name());
        assertThat(whispered.getList("agents[0].sees")).contains(whisper);
        problem(404, ADMIN.get(path + "/messages/" + whisper + "/why"));
        List<Integer> all = ADMIN.read(path).getList("messages.seq");
        for (int seq : all) {
            assertThat(why(ADMIN, path, seq).<List<Integer>>getList("agents.sees"))
                    .flatMap(seen -> seen)
                    .contains(1)
                    .doesNotContain(whisper);
        }

        JsonPath last = why(ADMIN, path, all.get(all.size() - 1));
        assertThat(about(team.fraud, last).getString("turns[0].reason")).isEqualTo("The last round was over.");
        assertThat(last.getList("conversation"))
                .containsExactly("The last round was over.", "The conclusion was given.");
    }

    private String open(String text) {
        String path = ADMIN.opens(team.channel.value(), text);
        idle.runUntilIdle();
        return path;
    }

    private static JsonPath why(Client reader, String path, int seq) {
        return reader.read(path + "/messages/" + seq + "/why");
    }

    private static JsonPath about(ScriptedAgent agent, JsonPath why) {
        return why.find("agents", "agent", agent.name());
    }
}
