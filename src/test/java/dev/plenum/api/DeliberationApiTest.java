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
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DeliberationApiTest {
    @Inject
    Idle idle;

    @Inject
    TeamFiles files;

    private TestTeam team;
    private Client principal;

    @BeforeEach
    void setUp() {
        team = new TestTeam(files, "room");
        principal = Client.member();
    }

    @AfterEach
    void tearDown() {
        team.close();
    }

    @Test
    void a_private_whisper_reaches_its_agent_and_the_principal_and_nobody_else() {
        ScriptedAgent critic = team.claims.willAlwaysSay("[TARGET: twin] No.");
        team.apply(
                "agents: [{ name: %s, posture: critic }, { name: %s, posture: operator }, { name: %s, posture: synthesizer }]"
                        .formatted(critic, team.twin, team.fraud));
        Held first = team.twin.willHold();
        team.twin.willAlwaysSay("Yes.");
        team.fraud.willSay(
                "One.", "Two.", "Three.", "{\"recommendation\": \"Buy.\", \"key_condition\": \"It holds.\"}", "PASS");
        String path = deliberate();
        first.awaitCall();

        Map<String, String> secret = Map.of("text", "The budget is zilch.", "target", critic.name());
        assertThat(problem(403, ADMIN.post(path + "/whispers", secret))).contains("who asked");
        assertThat(problem(422, principal.post(path + "/whispers", Map.of("text", "Hm.", "target", "nobody"))))
                .contains(critic.name());
        assertThat(expect(201, principal.post(path + "/whispers", secret)).getString("tag"))
                .isEqualTo("principal_note");
        expect(201, principal.post(path + "/whispers", Map.of("text", "Be brief.")));
        first.release("Yes.");
        idle.runUntilIdle();

        JsonPath read = principal.read(path);
        assertThat(read.getString("deliberation.verdict")).isEqualTo("clean");
        assertThat(read.getString("deliberation.conclusion.key_condition")).isEqualTo("It holds.");
        assertThat(read.getList("deliberation.conclusion.participants")).hasSize(3);
        assertThat(read.getList("deliberation.challenges.to")).containsExactly(team.twin.name(), team.twin.name());
        assertThat(read.getList("deliberation.notes.target")).containsExactly(critic.name(), null);
        assertThat(critic.lastRequest().json().toString()).contains("zilch", "Be brief.");
        assertThat(List.of(team.twin.requests(), team.fraud.requests()).toString())
                .contains("Be brief.")
                .doesNotContain("zilch");
        for (String view : List.of(path, path + "/turns", path + "/events")) {
            assertThat(ADMIN.get(view).asString()).contains("Be brief.").doesNotContain("zilch");
        }
        assertThat(ADMIN.read("/conversations?q=zilch").getList("items")).isEmpty();
        assertThat(problem(409, principal.post(path + "/whispers", secret))).contains("still running");
    }

    @Test
    void an_unknown_mode_is_refused_with_the_known_ones() {
        assertThat(problem(
                        422,
                        principal.post(
                                "/channels/" + team.channel + "/conversations",
                                Map.of("text", "Hm?", "mode", "debate"))))
                .contains("deliberation");
    }

    private String deliberate() {
        return "/conversations/"
                + expect(
                                201,
                                principal.post(
                                        "/channels/" + team.channel + "/conversations",
                                        Map.of("text", "Build or buy?", "mode", "deliberation")))
                        .getString("id");
    }
}
