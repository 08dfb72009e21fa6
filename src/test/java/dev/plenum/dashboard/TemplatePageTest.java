package dev.plenum.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SelectOption;
import dev.plenum.app.templates.TemplateAccess;
import dev.plenum.identity.Caller;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.Idle;
import dev.plenum.testing.TestService;
import dev.plenum.testing.TestTeam;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@Tag("browser")
class TemplatePageTest {
    private static final Caller ADMIN = new Caller.Operator("admin");
    private static final String KEY = "expert-system";

    @Inject
    TeamFiles files;

    @Inject
    TemplateAccess templates;

    @Inject
    Idle idle;

    private TestTeam team;
    private String agent;
    private String keys;

    @BeforeEach
    void seat() {
        team = new TestTeam(files, "claims-");
        team.seat(team.lead, team.claims);
        agent = team.claims.name();
        keys = "/agents/" + agent + "/templates";
    }

    @AfterEach
    void leave() {
        team.close();
    }

    @Test
    void an_owner_writes_a_template_with_help_saves_it_resets_it_and_restores_it() {
        try (Browser owner = Browser.signedIn(TestService.ADMIN_TOKEN)) {
            Page page = owner.page;
            page.navigate(keys);
            assertThat(page.locator(".template-entry")).hasCount(3);
            owner.link(KEY).click();
            assertThat(page.locator("#preview")).containsText("You are " + agent);
            owner.inspect("template-empty");
            owner.button("Save template").click();
            assertThat(page.locator("#refusal")).containsText("An empty template cannot be saved");

            owner.button("Start from the default").click();
            assertThat(page.locator("#editor")).containsText("${Agent.EnsDomain}");
            write(page, "Be brief.\nYou are ${Agent.Nmae}.");
            assertThat(page.locator("#findings")).containsText("Line 2Unknown field Nmae. Did you mean Name?");

            write(page, "Be <b>brief</b>.\nYou are ");
            page.keyboard().type("${Agent.Ens");
            assertThat(page.locator(".ace_autocomplete .ace_selected")).containsText("EnsDomain");
            page.keyboard().press("Enter");
            page.keyboard().type("}");
            assertThat(page.locator("#preview")).hasText("Be <b>brief</b>.You are " + agent);
            assertThat(page.locator("#tokens")).containsText("tokens");
            owner.button("Keep layout").click();
            assertThat(page.locator("#findings")).isEmpty();
            page.keyboard().press("Tab");
            assertThat(input(page)).not().isFocused();

            owner.button("Save template").click();
            assertThat(page.locator("#state")).hasText("Version 1");
            String first = saved();
            owner.button("Reset to default").click();
            owner.confirm();
            assertThat(page.locator("#state")).hasText("Using the default");
            assertThat(page.locator(".version")).hasCount(2);
            page.locator(".version summary").last().click();
            assertThat(page.locator(".version ins").first()).containsText("Be <b>brief</b>.");
            owner.button("Restore version 1").click();
            assertThat(page.locator("#state")).hasText("Version 3");
            assertEquals(first, saved());
        }
    }

    @Test
    void a_field_is_completed_even_if_enter_comes_before_the_browser_has_rested() {
        try (Browser owner = Browser.signedIn(TestService.ADMIN_TOKEN)) {
            Page page = owner.page;
            page.navigate(keys + "/" + KEY);
            page.waitForCondition(() -> page.evaluate("window.ace?.edit('editor').completers?.length === 1")
                    .equals(true));
            write(page, "You are ");
            page.keyboard().type("${Agent.");
            assertThat(page.locator(".ace_autocomplete")).containsText("EnsDomain");

            Object text = page.evaluate("""
                    () => {
                      const editor = ace.edit("editor");
                      [..."Ens"].forEach((letter) => editor.execCommand("insertstring", letter));
                      editor.completer.insertMatch();
                      return editor.getValue();
                    }""");

            assertEquals("You are ${Agent.EnsDomain", text);
        }
    }

    @Test
    void unsaved_text_survives_a_conflict_and_a_reload_and_overwrites_nothing_unasked() {
        templates.save(ADMIN, agent, KEY, "You answer claims questions.", null);
        try (Browser owner = Browser.signedIn(TestService.ADMIN_TOKEN)) {
            Page page = owner.page;
            page.navigate(keys + "/" + KEY);
            assertThat(page.locator("#state")).hasText("Version 1");
            String mine = "You answer storm questions for ${ChannelDescription}.\nQuote the policy.";
            write(page, mine);
            templates.save(ADMIN, agent, KEY, "You answer fraud questions.", 1);

            owner.button("Save template").click();
            assertThat(page.locator("#conflict")).containsText("admin saved version 2");
            assertThat(page.locator("#conflict del")).hasText("You answer fraud questions.");
            page.reload();
            assertThat(page.locator("#conflict ins")).containsText("storm");
            assertThat(page.locator("#findings")).containsText("line break is removed");
            assertEquals("You answer fraud questions.", saved());
            page.locator(".version summary").first().click();
            assertThat(page.locator(".version del")).containsText("claims");
            owner.inspect("template-conflict");

            owner.button("Save mine as the newest").click();
            assertThat(page.locator("#conflict")).isHidden();
            assertEquals(mine, saved());
        }
    }

    @Test
    void an_override_that_failed_in_a_turn_is_shown_and_fails_again_in_a_preview_of_that_conversation() {
        String fragile =
                "You are ${Agent.Name}. \n<#if InitialRequest.Content?contains(\"flood\")>${Agent.Name?number}</#if>";
        templates.save(ADMIN, agent, KEY, fragile, null);
        team.lead.willAlwaysSay(":end:");
        team.claims.willAlwaysSay("It is.");
        post("/channels/" + team.channel + "/conversations", Map.of("text", agent + ", is a flood covered?"));
        idle.runUntilIdle();
        try (Browser owner = Browser.signedIn(TestService.ADMIN_TOKEN)) {
            Page page = owner.page;
            page.navigate(keys);
            assertThat(owner.link(KEY)).containsText("Failed in a turn");
            owner.inspect("templates");
            owner.link(KEY).click();
            assertThat(page.locator("#preview")).containsText("You are claims.");

            page.locator("#source").selectOption(new SelectOption().setIndex(1));

            assertThat(page.locator("#failure")).containsText("Line 2");
            assertThat(page.locator("#findings")).containsText("Line 2");
            owner.inspect("template-failure");
        }
    }

    @Test
    void an_operator_who_is_not_the_owner_gets_a_locked_page_without_the_text() {
        templates.save(ADMIN, agent, KEY, "A trade secret.", null);
        String name = "operator-" + UUID.randomUUID().toString().substring(0, 8);
        String token = post("/users", Map.of("name", name, "operator", true)).getString("token");
        try (Browser operator = Browser.signedIn(token)) {
            assertEquals(403, operator.page.navigate(keys + "/" + KEY).status());

            assertThat(operator.page.locator("main")).containsText("These templates are private");
            assertFalse(operator.page.content().contains("trade secret"));
            operator.inspect("templates-locked");
        }
    }

    private String saved() {
        return templates.get(ADMIN, agent, KEY).content();
    }

    @Test
    void a_go_template_is_previewed_and_converted_and_undo_brings_it_back() {
        try (Browser owner = Browser.signedIn(TestService.ADMIN_TOKEN)) {
            Page page = owner.page;
            page.navigate(keys + "/" + KEY);
            assertThat(page.locator("#preview")).containsText("You are " + agent);
            assertThat(page.locator("#convert")).isHidden();

            write(page, "Hello.\nI am {{.Agent.EnsDomain}}");
            assertThat(page.locator("#preview")).hasText("Hello.I am " + agent);
            assertThat(page.locator("#findings")).containsText("The line break is removed");
            assertThat(owner.button("Keep layout")).hasCount(0);
            owner.inspect("template-go");

            owner.button("Convert to FreeMarker").click();
            assertThat(page.locator("#editor")).containsText("I am ${Agent.EnsDomain}");
            assertThat(page.locator("#convert")).isHidden();
            assertThat(page.locator("#preview")).hasText("Hello.I am " + agent);

            page.keyboard().press("ControlOrMeta+z");
            assertThat(page.locator("#editor")).containsText("I am {{.Agent.EnsDomain}}");
            assertThat(page.locator("#convert")).isVisible();
        }
    }

    private static Locator input(Page page) {
        return page.locator("#editor textarea");
    }

    private static void write(Page page, String text) {
        input(page).press("ControlOrMeta+a");
        page.keyboard().press("Delete");
        page.keyboard().insertText(text);
    }

    private static JsonPath post(String path, Map<String, Object> body) {
        return Request.bearing(TestService.ADMIN_TOKEN)
                .json(body)
                .post("/api/v1" + path)
                .expect(201)
                .jsonPath();
    }
}
