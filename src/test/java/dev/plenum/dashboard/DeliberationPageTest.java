package dev.plenum.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.Held;
import dev.plenum.testing.TestService;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@Tag("browser")
class DeliberationPageTest {
    private static final String CONCLUSION = """
            {"recommendation": "Buy it.", "key_condition": "The **price** holds.", "review_by": "2099-03-01",
             "unresolved_points": [{"point": "Leaving is <b>dear</b>.", "agents_involved": ["claims"]}]}""";

    @Inject
    TeamFiles files;

    @Test
    void an_operator_seats_a_room_asks_whispers_and_reads_its_challenges_and_conclusion() {
        try (TestTeam team = new TestTeam(files, "room-");
                Browser principal = Browser.signedIn(TestService.ADMIN_TOKEN)) {
            team.seat(team.claims, team.twin, team.fraud);
            team.apply("agents: [{ name: %s, posture: operator }, { name: %s, posture: synthesizer }]"
                    .formatted(team.twin, team.fraud));
            team.claims.willSay("Building ties up a year.").willAlwaysSay("[TARGET: twin] Nobody is free to run it.");
            Held first = team.twin.willHold();
            Held second = team.twin.willHold();
            team.twin.willSay("[TARGET: fraud] That is not agreed.");
            team.fraud.willSay(
                    "One.",
                    "Two.",
                    "Three.",
                    CONCLUSION,
                    "FLAG: key_condition - vague",
                    CONCLUSION,
                    "FLAG: key_condition - no figure");
            Page page = principal.page;
            Locator thread = page.locator("#thread");

            makeClaimsTheCritic(principal, team);

            page.navigate("/conversations/new?channel=" + team.channel);
            page.getByLabel("Message").fill("Build or buy?");
            page.locator("#mode").selectOption("deliberation");
            principal.button("Start conversation").click();
            assertThat(page.locator("#standing")).containsText("1 of 3");
            page.getByLabel("Whisper to").selectOption(team.claims.name());
            page.getByLabel("Note").fill("The budget is zilch.");
            first.awaitCall().release("We can build it.");
            assertThat(page.locator("#standing")).containsText("2 of 3");
            principal.button("Whisper").click();
            assertThat(thread.locator(".private")).containsText("whisper to claims");
            assertThat(page.getByLabel("Note")).isEmpty();
            principal.inspect("deliberation-running");

            try (Browser other = Browser.signedIn(newOperator("watcher-" + team.channel))) {
                other.page.navigate(page.url());
                assertThat(other.page.locator("#thread")).containsText("We can build it.");
                assertThat(other.page.locator("body")).not().containsText("zilch");
                assertThat(other.button("Whisper")).hasCount(0);
            }

            page.getByLabel("Note").fill("One more thing");
            second.awaitCall().release("Two people are.");
            Locator conclusion = page.locator("#conclusion");
            assertThat(conclusion).containsText("Audit: unconverged");
            assertThat(conclusion).containsText("no figure");
            assertThat(conclusion).containsText("Leaving is <b>dear</b>. (claims)");
            assertThat(conclusion.locator("strong")).hasText("price");
            assertThat(page.locator("#whisper")).containsText("too late to send");
            assertThat(page.getByLabel("Note")).hasValue("One more thing");
            assertThat(page.locator("#links path")).hasCount(3);
            principal.inspect("deliberation");
            thread.locator("[data-challenge]").nth(1).click();
            assertThat(thread.locator(":target")).containsText("Two people are.");

            page.reload();
            assertThat(principal.button("Whisper")).hasCount(0);

            page.navigate("/channels/" + team.channel);
            page.locator("#mode").selectOption("deliberation");
            page.locator("form:has(#mode) .primary").click();
            assertThat(page.locator("#mode [selected]")).hasAttribute("value", "deliberation");
        }
    }

    private static void makeClaimsTheCritic(Browser principal, TestTeam team) {
        Page page = principal.page;
        page.navigate("/agents/" + team.claims);
        page.locator("#posture").selectOption("critic");
        principal.button("Save agent").click();
        assertThat(page.locator("dl.facts")).containsText("critic");
        assertThat(page.locator("#posture")).hasValue("critic");
        principal.link("Prompt templates").click();
        principal.link("posture-critic").click();
        assertThat(page.locator("main")).containsText("round-blind");
    }

    private static String newOperator(String name) {
        return Request.bearing(TestService.ADMIN_TOKEN)
                .json(Map.of("name", name, "operator", true))
                .post("/api/v1/users")
                .jsonPath()
                .getString("token");
    }
}
