package dev.plenum.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.plenum.team.Model;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.TestService;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@Tag("browser")
class ClicksPageTest {
    @Inject
    TeamFiles files;

    @Inject
    MovableClock clock;

    @Inject
    Idle idle;

    @Test
    void a_double_click_starts_one_conversation_and_approves_one_call() {
        try (TestTeam team = new TestTeam(files, "clicks-");
                Browser owner = Browser.signedIn(TestService.ADMIN_TOKEN).withLatency()) {
            equip(team, "admin");
            Page page = owner.page;
            List<String> sent = new ArrayList<>();
            page.onRequest(request -> {
                if (request.method().equals("POST")) {
                    sent.add(request.url().replaceFirst(".*/", ""));
                }
            });
            for (int gap : List.of(50, 150, 250, 450)) {
                team.claims.willCall("", "refund", "{'euros': " + gap + "}");
                page.navigate("/conversations/new?channel=" + team.channel);
                page.getByLabel("Message").fill(team.claims + ", refund 2*3*4 = 24, see C:\\_temp\\*.txt");
                owner.doubleClick(owner.button("Start conversation"), gap);
                assertThat(owner.button("Deny")).isVisible();
            }
            assertEquals(List.of("conversations", "conversations", "conversations", "conversations"), sent);
            assertThat(page.locator("#message-1")).containsText("2*3*4 = 24, see C:\\_temp\\*.txt");
            team.claims.willAlwaysSay("Done.");

            owner.button("Deny").focus();
            api().json(Map.of("text", "Any news?"))
                    .post("/api/v1" + page.url().replaceFirst(".*(?=/conversations)", "") + "/messages");
            assertThat(page.locator("#thread")).containsText("Any news?");
            assertThat(owner.button("Deny")).isFocused();
            owner.inspect("conversation-as-typed");

            sent.clear();
            page.navigate("/");
            Locator approve = owner.button("Approve");
            owner.doubleClick(approve.first(), 450);
            assertThat(approve).hasCount(3);
            owner.doubleClick(approve.first(), 800);
            assertThat(approve).hasCount(2);
            assertEquals(List.of("approve", "approve"), sent);

            // Someone else decides the first, so the page's own refresh moves the second into its place.
            api().post(approve.first().getAttribute("data-api").replace("POST ", ""));
            Object rests = page.evaluate("""
                    htmx.ajax('GET', '/', { target: '#standing', select: '#standing', swap: 'outerHTML' })
                        .then(() => document.querySelector('.approval button').ariaDisabled)""");
            assertEquals("true", rests);
            owner.button("Deny").click();
            assertThat(approve).hasCount(0);
        }
    }

    @Test
    void replacing_a_token_and_giving_up_ones_own_rights_are_asked_about() {
        try (TestTeam team = new TestTeam(files, "asks-")) {
            String name = "a-" + team.channel;
            try (Browser operator = Browser.signedIn(newUser(name, true)).withLatency()) {
                team.apply("agents: [{ name: %s, owner: %s }]".formatted(team.claims, name));
                Page page = operator.page;
                page.navigate("/agents/" + team.claims);
                operator.button("Issue a token").click();
                assertThat(page.locator("#token")).containsText("plenum_");
                operator.button("Issue a token").click();
                assertThat(page.locator("dialog")).containsText("The present one ends");

                page.navigate("/settings/users");
                Locator row = operator.pageTo(page.locator(".user", new Page.LocatorOptions().setHasText(name)));
                row.locator("summary").click();
                row.getByText("Make a member").click();
                operator.confirm();
                assertThat(page.locator("h1")).hasText("Overview");
                assertThat(operator.link("Settings")).hasCount(0);
            }
        }
    }

    @Test
    void an_approver_is_offered_no_link_that_would_be_refused() {
        try (FakeSlack slack = new FakeSlack(clock);
                TestTeam team = new TestTeam(files, "C")) {
            String name = "a-" + team.channel;
            String token = newUser(name, false);
            equip(team, name);
            api().json(Map.of(
                            "botToken",
                            FakeSlack.BOT_TOKEN,
                            "appToken",
                            FakeSlack.APP_TOKEN,
                            "apiUrl",
                            slack.api().url().toString()))
                    .put("/api/v1/slack");
            slack.events().awaitSockets(1);
            team.claims.willCall("", "refund", "{'euros': 1}").willAlwaysSay("Done.");
            slack.channel(team.channel.value()).post(slack.newPerson("Alice"), team.claims + ", refund me");
            idle.runUntilIdle();

            try (Browser approver = Browser.signedIn(token).withLatency()) {
                approver.page.navigate("/agents/" + team.claims);
                assertThat(approver.page.locator(".tabs a")).hasText(new String[] {"Profile", "Prompt templates"});
                approver.page.navigate("/");
                assertThat(approver.button("Deny")).isVisible();
                assertThat(approver.page.locator("#approvals a")).hasCount(0);
                approver.button("Deny").click();
                assertThat(approver.page.locator("#toast")).hasText("Call denied.");
            }
            idle.runUntilIdle();
        } finally {
            api().delete("/api/v1/slack");
        }
    }

    private static void equip(TestTeam team, String approver) {
        team.apply("""
                models: { %1$s: { provider: openai, model: scripted, base_url: "%2$s" } }
                function_tools: { refund: { description: Refunds, url: "%3$s" } }
                agents: [{ name: %1$s, model: %1$s, tools: [{ name: refund, approval: required }], approvers: [%4$s] }]
                """.formatted(
                        team.claims,
                        team.claims.baseUrl(Model.Provider.OPENAI),
                        team.agent("pay").baseUrl(Model.Provider.OPENAI),
                        approver));
    }

    private static String newUser(String name, boolean operator) {
        return api().json(Map.of("name", name, "operator", operator))
                .post("/api/v1/users")
                .jsonPath()
                .getString("token");
    }

    private static Request api() {
        return Request.bearing(TestService.ADMIN_TOKEN);
    }
}
