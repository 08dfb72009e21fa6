package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class AdministrationApiTest {

    private static final String TICK = "processing.facilitator_tick_interval";

    @Test
    void a_setting_is_changed_with_a_warning_and_a_null_removes_the_override() {
        Object before = ADMIN.read("/settings").getMap("").get(TICK);
        try {
            Response changed = ADMIN.send("PATCH", "/settings", Map.of(TICK, 400));

            assertThat(expect(200, changed).getMap("")).containsEntry(TICK, 400);
            assertThat(changed.headers("Plenum-Warning")).isNotEmpty();
            assertThat(ADMIN.read("/audit").<String, Object>getMap("items[0]"))
                    .containsEntry("subject", TICK)
                    .containsEntry("detail", "from " + before + " to 400");
        } finally {
            expect(200, ADMIN.send("PATCH", "/settings", Collections.singletonMap(TICK, null)));
        }
        assertThat(ADMIN.read("/settings").getMap("")).containsEntry(TICK, before);
    }

    @Test
    void an_unknown_setting_is_refused_along_with_the_rest_of_the_change() {
        Map<String, Object> before = ADMIN.read("/settings").getMap("");

        Response response = ADMIN.send("PATCH", "/settings", Map.of(TICK, 7, "processing.human_wiat", 5));

        assertThat(problem(422, response)).contains("processing.human_wait");
        assertThat(ADMIN.read("/settings").<String, Object>getMap("")).isEqualTo(before);
    }

    @Test
    void applying_a_team_file_again_changes_nothing() {
        String yaml = "agents: [{name: a" + Client.unique() + ".eth, role: wizard}]";

        JsonPath first = expect(200, ADMIN.applies(yaml));

        assertThat(first.getBoolean("changed")).isTrue();
        assertThat(first.getString("warnings[0]")).contains("wizard");
        assertThat(expect(200, ADMIN.applies(yaml)).getBoolean("changed")).isFalse();
    }

    @Test
    void a_wrong_team_file_is_answered_with_every_fault_and_its_line() {
        String name = "a" + Client.unique() + ".eth";

        Response response = ADMIN.applies("agents:\n  - name: " + name + "\n    rolle: expert\n    modle: main\n");

        assertThat(problem(422, response).lines())
                .satisfiesExactly(
                        first -> assertThat(first).contains("line 3", "rolle"),
                        second -> assertThat(second).contains("line 4", "modle"));
        problem(404, ADMIN.get("/agents/" + name));
    }

    @Test
    void a_name_is_taken_in_any_letter_case() {
        String name = Client.member().name();

        assertThat(problem(409, ADMIN.post("/users", Map.of("name", name.toUpperCase(Locale.ROOT)))))
                .contains("taken");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "trailing ", "two\nlines", "a: b", "nul\0"})
    void a_name_that_could_not_stand_in_a_prompt_is_refused(String name) {
        assertThat(problem(422, ADMIN.post("/users", Map.of("name", name)))).contains("1 to 64 characters");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/users", "/agents", "/channels", "/audit"})
    void pages_add_up_to_the_list(String list) {
        new Desk().close();
        JsonPath first = ADMIN.read(list + "?limit=1");
        JsonPath second = ADMIN.read(list + "?limit=1&cursor=" + first.getString("next"));

        assertThat(ADMIN.read(list + "?limit=2").getList("items"))
                .containsExactly(first.getMap("items[0]"), second.getMap("items[0]"));
    }
}
