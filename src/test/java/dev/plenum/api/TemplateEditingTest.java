package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.template.go.GoCases;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TemplateEditingTest {
    @Inject
    Idle idle;

    private Desk desk;
    private String path;

    @BeforeEach
    void seat() {
        desk = new Desk();
        path = desk.templatePath;
        desk.lead.willAlwaysSay("Looking into it.");
        desk.claims.willAlwaysSay("It is covered.");
    }

    @AfterEach
    void leave() {
        desk.close();
    }

    @Test
    void of_several_saves_from_one_version_exactly_one_wins() {
        List<CompletableFuture<Integer>> saves = IntStream.range(0, 4)
                .mapToObj(number -> CompletableFuture.supplyAsync(
                        () -> save("Draft " + number, 0).statusCode(), task -> new Thread(task).start()))
                .toList();

        assertThat(saves.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(200, 409, 409, 409);
    }

    @Test
    void a_stale_save_reset_or_restore_changes_nothing_and_a_repeated_one_is_no_conflict() {
        expect(200, save("First.", 0));
        expect(200, save("Second.", 1));

        assertThat(problem(409, save("Other.", 1))).contains(desk.owner.name(), "version 2");
        problem(409, desk.owner.delete(path + "?baseVersion=1"));
        problem(409, desk.owner.post(path + "/versions/1/restore?baseVersion=1"));
        assertThat(expect(200, save("Second.", 1)).getInt("version")).isEqualTo(2);

        expect(204, desk.owner.delete(path + "?baseVersion=2"));
        assertThat(problem(409, save("Third.", 2))).contains("reset to the default");
        for (Object bad : List.of(-1, 1.5, "", "latest")) {
            assertThat(problem(422, save("Third.", bad))).contains("baseVersion");
        }
    }

    @Test
    void go_templates_preview_as_in_go_and_so_do_their_conversions() {
        GoCases go = GoCases.read("go-templates");
        for (GoCases.Case each : go.cases()) {
            Response typed =
                    desk.owner.post(path + "/preview", Map.of("content", each.template(), "fields", go.fields()));
            Response conversion = desk.owner.post(path + "/convert", Map.of("content", each.template()));
            if (each.error()) {
                assertThat(problem(422, typed)).startsWith("Line 1, column ").isEqualTo(problem(422, conversion));
                continue;
            }
            String converted = expect(200, conversion).getString("content");
            JsonPath again = expect(
                    200, desk.owner.post(path + "/preview", Map.of("content", converted, "fields", go.fields())));
            assertThat(expect(200, typed).getString("text"))
                    .isEqualTo(each.text())
                    .isEqualTo(again.getString("text"));
            assertThat(again.getBoolean("isGo")).isFalse();
            expect(200, desk.owner.put(path, Map.of("content", converted)));
            assertThat(expect(200, desk.owner.put(path, Map.of("content", each.template())))
                            .getString("content"))
                    .isEqualTo(each.template());
        }
    }

    @Test
    void the_history_keeps_every_save_and_reset_and_a_restore_adds_to_it() {
        expect(200, save("First.", 0));
        expect(204, desk.owner.delete(path));

        JsonPath restored = expect(200, desk.owner.post(path + "/versions/1/restore"));

        assertThat(restored.getString("content")).isEqualTo("First.");
        JsonPath newest = desk.owner.read(path + "/versions?limit=2");
        assertThat(newest.<Integer>getList("items.version")).containsExactly(3, 2);
        assertThat(newest.<Boolean>getList("items.isDefault")).containsExactly(false, true);
        assertThat(newest.<String>getList("items.author")).containsOnly(desk.owner.name());
        assertThat(desk.owner
                        .read(path + "/versions?cursor=" + newest.getString("next"))
                        .<Integer>getList("items.version"))
                .containsExactly(1);
        assertThat(expect(200, desk.owner.post(path + "/versions/2/restore")).getBoolean("isDefault"))
                .isTrue();
        problem(404, desk.owner.get(path + "/versions/9"));
        problem(404, desk.owner.get(path + "/versions/first"));
    }

    @Test
    void a_preview_on_a_real_conversation_is_what_the_agent_was_sent_and_holds_nothing_it_may_not_see() {
        String template = "${ConversationMessageCount}: ${InitialRequest.Content} / ${LatestRequest.Content}";
        expect(200, save(template, 0));
        String conversation = ADMIN.opens(desk.slackChannel, "The password is swordfish.");
        idle.runUntilIdle();
        assertThat(problem(403, preview(template, conversation))).contains("sees nothing");

        expect(201, ADMIN.post(conversation + "/messages", Map.of("text", desk.claims.name() + ", hail?")));
        idle.runUntilIdle();

        JsonPath preview = expect(200, preview(template, conversation));
        assertThat(preview.getString("text"))
                .contains("hail?")
                .doesNotContain("swordfish")
                .isEqualTo(desk.owner.read(conversation + "/turns").getString("items[0].prompt.system"));
        assertThat(preview.getInt("tokens")).isPositive();
        assertThat(desk.owner.read(path + "/conversations").<String>getList("items.excerpt"))
                .containsExactly(desk.claims.name() + ", hail?");

        expect(200, ADMIN.applies("channels: [{id: %s, agents: [%s]}]".formatted(desk.slackChannel, desk.lead.name())));
        problem(403, preview(template, conversation));
        assertThat(desk.owner.read(path + "/conversations").<Object>getList("items"))
                .isEmpty();
        problem(422, preview(template, "/conversations/nonsense"));
    }

    private Response save(String content, Object base) {
        return desk.owner.put(path, Map.of("content", content, "baseVersion", base));
    }

    private Response preview(String content, String conversationPath) {
        return desk.owner.post(
                path + "/preview",
                Map.of("content", content, "conversation", conversationPath.replace("/conversations/", "")));
    }
}
