package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AuditLogTest {
    @Inject
    Idle idle;

    @Test
    void sign_ins_and_refusals_are_recorded_and_a_flood_of_refusals_is_not() {
        idle.advance(Duration.ofHours(1));
        Client member = Client.member();
        Visitor.of(member);
        problem(403, member.get("/settings"));
        expect(200, ADMIN.post("/users/" + member.name() + "/disable", Map.of()));
        problem(401, Visitor.signIn("token", String.valueOf(member.token())));

        JsonPath log = ADMIN.read("/audit?limit=4");
        assertThat(log.getList("items.action"))
                .containsExactly("sign_in_refused", "user_disabled", "request_refused", "signed_in");
        assertThat(log.getString("items[2].subject")).isEqualTo("GET /api/v1/settings");

        Client insistent = Client.member();
        IntStream.range(0, 25).forEach(i -> problem(403, insistent.get("/users")));
        assertThat(ADMIN.read("/audit").<String>getList("items.actor"))
                .filteredOn(("user:" + insistent.name())::equals)
                .hasSize(20);
    }

    @Test
    void an_edit_lists_only_what_changed_with_both_values() {
        try (Desk desk = new Desk()) {
            expect(
                    200,
                    ADMIN.send(
                            "PATCH",
                            "/channels/" + desk.channel,
                            Map.of(
                                    "people",
                                    "all",
                                    "agents",
                                    List.of(desk.lead.name()),
                                    "settings",
                                    Map.of("processing.turn_timeout", 45))));
            assertThat(latest())
                    .isEqualTo(
                            "agents removed \"" + desk.claims + "\"; settings.processing.turn_timeout from none to 45");

            expect(200, ADMIN.send("PATCH", desk.agentPath, Map.of("attributes", Map.of("expertise", "roofs"))));
            assertThat(latest()).isEqualTo("attributes.expertise from \"claims\" to \"roofs\"");
        }
    }

    private static String latest() {
        return ADMIN.read("/audit").getString("items[0].detail");
    }
}
