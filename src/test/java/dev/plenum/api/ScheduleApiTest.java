package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.Idle;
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
class ScheduleApiTest {
    private static final Map<String, String> WEEKLY =
            Map.of("cron", "0  9 * * MON", "time_zone", "Europe/Paris", "text", "What is <b>new</b>?\nBe brief.");

    @Inject
    TeamFiles files;

    @Inject
    Idle idle;

    private TestTeam team;
    private String channel;
    private String digest;

    @BeforeEach
    void seatTheTeam() {
        team = new TestTeam(files, "plain-");
        channel = "/channels/" + team.channel;
        digest = channel + "/schedules/digest";
    }

    @AfterEach
    void dismissTheTeam() {
        team.close();
        idle.runUntilIdle();
    }

    @Test
    void a_schedule_is_saved_shown_exported_run_and_removed() {
        JsonPath saved = expect(200, ADMIN.put(digest, WEEKLY));
        assertThat(saved.getList("nextRuns")).hasSize(3);
        expect(200, ADMIN.put(channel + "/schedules/other", WEEKLY));
        String exported = files.export("admin");
        assertThat(exported).contains("cron: 0 9 * * MON", "time_zone: Europe/Paris");
        expect(200, ADMIN.send("PATCH", channel, Map.of("schedules", List.of())));
        team.apply(exported);

        team.lead.willSay("Nothing much. :answer:");
        String id = expect(201, ADMIN.post(digest + "/run")).getString("id");
        idle.runUntilIdle();

        assertThat(ADMIN.read("/conversations/" + id).getList("messages.text"))
                .containsExactly(WEEKLY.get("text"), "Nothing much.");
        JsonPath listed = ADMIN.read(channel + "/schedules");
        assertThat(listed.getString("items[0].lastConversation")).isEqualTo(id);
        assertThat(listed.getList("items[0].nextRuns")).isEqualTo(saved.getList("nextRuns"));
        assertThat(Visitor.of(ADMIN).request().get(channel).asString())
                .contains("Run now: digest", "Next, in Europe/Paris", ", 09:00</time>", "&lt;b&gt;new", id);

        expect(204, ADMIN.delete("/conversations/" + id));
        expect(204, ADMIN.delete(digest));
        problem(404, ADMIN.post(digest + "/run"));
        assertThat(ADMIN.read(channel + "/schedules").getList("items.name")).containsExactly("other");
    }

    @Test
    void a_schedule_that_cannot_run_is_refused_with_the_cause() {
        for (String cron : List.of(
                "0 0 9 * * MON",
                "@daily",
                "61 9 * * *",
                "0 9 * * FUNDAY",
                "*/0 * * * *",
                "- - - - -",
                ", , , , ,",
                "/ / / / /")) {
            assertThat(problem(422, ADMIN.put(digest, Map.of("cron", cron, "text", "Hi"))))
                    .as(cron)
                    .contains("five fields");
        }
        Map.of("0 9 30 2 *", 30, "0 9 30,31 FEB *", 30, "0 9 31 4,6,9,11 *", 31)
                .forEach((cron, day) -> assertThat(problem(422, ADMIN.put(digest, Map.of("cron", cron, "text", "Hi"))))
                        .contains("has a day " + day, "never run"));
        assertThat(problem(422, ADMIN.put(digest, Map.of("cron", "0 9 * * *", "time_zone", "Europe/Pari"))))
                .contains("Europe/Paris", "needs a text");
        Map<String, String> entry = Map.of("name", "twice", "cron", "0 9 * * *", "text", "Hi");
        assertThat(problem(422, ADMIN.send("PATCH", channel, Map.of("schedules", List.of(entry, entry)))))
                .contains("Two schedules");
        assertThat(ADMIN.read(channel + "/schedules").getList("items")).isEmpty();

        expect(200, ADMIN.put(digest, WEEKLY));
        team.seat(team.claims);
        assertThat(problem(409, ADMIN.post(digest + "/run"))).contains("facilitator");
    }

    @Test
    void runs_that_queue_outside_slack_get_their_turn() {
        team.setChannel("settings: { processing.max_open_conversations: 1 }");
        team.lead.willAlwaysSay("Looking.");
        expect(200, ADMIN.put(digest, WEEKLY));
        String first =
                "/conversations/" + expect(201, ADMIN.post(digest + "/run")).getString("id");
        idle.runUntilIdle();
        String second =
                "/conversations/" + expect(201, ADMIN.post(digest + "/run")).getString("id");
        idle.runUntilIdle();
        assertThat(ADMIN.read(second).getList("messages.text")).hasSize(1);

        expect(200, ADMIN.post(first + "/cancel"));
        idle.runUntilIdle();

        assertThat(ADMIN.read(second).getList("messages.text")).endsWith("Looking.");
    }
}
