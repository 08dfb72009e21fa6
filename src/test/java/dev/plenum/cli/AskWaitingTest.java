package dev.plenum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.TestService;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class AskWaitingTest {
    @Inject
    TeamFiles files;

    private TestTeam team;
    private Map<String, String> service;
    private String[] ask;

    @BeforeEach
    void setUp() {
        team = new TestTeam(files, "ask-");
        service =
                Map.of("PLENUM_PORT", Integer.toString(Request.port()), "PLENUM_ADMIN_TOKEN", TestService.ADMIN_TOKEN);
        ask = new String[] {"ask", "--channel", team.channel.value(), "It is broken."};
    }

    @AfterEach
    void tearDown() {
        team.close();
    }

    @Test
    void at_a_terminal_it_reads_replies_until_the_team_answers_and_prints_nothing_twice() {
        team.lead.willSay("Which system? :wait:", ":pass:", "Restart it. :answer:");

        Result result = Result.typing("\nOne moment.\nBilling.\n", service, ask);

        assertThat(result.out())
                .isEqualTo("admin:\n  It is broken.\n\n%1$s:\n  Which system?\n\n%1$s:\n  Restart it.\n\n"
                        .formatted(team.lead));
        assertThat(team.lead.lastRequest().toString()).contains("admin: One moment.", "admin: Billing.");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void without_a_terminal_or_at_the_end_of_input_it_says_what_is_awaited_and_fails() {
        team.lead.willAlwaysSay("Which system? :wait:");

        assertThat(new Result[] {Result.of(service, ask), Result.typing("", service, ask)})
                .allSatisfy(result -> {
                    assertThat(result.out()).contains("Which system?");
                    assertThat(result.err())
                            .contains("waiting for an answer from admin", Request.port() + "/conversations/");
                    assertThat(result.exitCode()).isEqualTo(1);
                });
    }

    @Test
    void it_reads_no_reply_when_someone_else_is_awaited() {
        String dana = "dana." + team.lead;
        team.apply("agents: [{ name: " + dana + ", role: human }]");
        team.setChannel("agents: [" + team.lead + ", " + dana + "]");
        team.lead.willSay(dana + ", may we?");

        Result result = Result.typing("Yes.\n", service, ask);

        assertThat(result.err()).startsWith("The conversation is waiting for an answer from " + dana);
        assertThat(result.exitCode()).isEqualTo(1);
    }

    @Test
    void it_points_to_an_experts_reply_that_stands() {
        team.lead.willSay(team.claims + ", what now?", ":answer:");
        team.claims.willSay("Restart it.");

        Result result = Result.of(service, ask);

        assertThat(result.out())
                .endsWith("Restart it.\n\nThe answer is the last reply of " + team.claims + ", above.\n");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void it_shows_the_team_a_file(@TempDir Path folder) throws IOException {
        team.lead.willSay("Too dear. :answer:");
        Path quote = Files.writeString(folder.resolve("my quote.txt"), "New tiles: 900 euros.");

        Result result =
                Result.of(service, "ask", "--channel", team.channel.value(), "--file", quote.toString(), "Fair?");

        assertThat(result.out()).contains("[file: my quote.txt]", "Too dear.");
        assertThat(team.lead.lastRequest().toString()).contains("New tiles: 900 euros.");
        assertThat(Result.of(service, "ask", "--file", folder.toString(), "Fair?")
                        .err())
                .startsWith("Cannot read");
    }
}
