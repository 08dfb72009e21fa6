package dev.plenum.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CompatibilityTest {
    private static final Path RELEASED = Path.of("src/test/resources/openapi.json");
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void a_program_written_against_the_released_api_still_works() throws IOException {
        JsonNode current = JSON.readTree(
                Client.NOBODY.request().get("/q/openapi?format=json").asByteArray());
        // For a release to copy over the snapshot.
        Files.writeString(Path.of("target/openapi.json"), current.toPrettyString() + "\n");

        assertThat(Compatibility.breaks(released(), current)).isEmpty();
    }

    @Test
    void a_lost_route_or_field_a_new_type_and_a_new_demand_are_breaks_and_an_addition_is_not() throws IOException {
        JsonNode changed = released();
        changed.withObject("/paths").putObject("/api/v1/new").putObject("get");
        changed.withObject("/components/schemas/AgentView/properties")
                .putObject("colour")
                .put("type", "string");
        assertThat(Compatibility.breaks(released(), changed)).isEmpty();

        changed.withObject("/paths").remove("/api/v1/audit");
        changed.withObject("/components/schemas/AgentView/properties").remove("owner");
        changed.withObject("/components/schemas/AgentView/properties/hasToken").put("type", "string");
        changed.withObject("/components/schemas/NewMessage")
                .putArray("required")
                .add("colour");
        changed.withObject("/paths/~1api~1v1~1sign-in/post").remove("security");
        changed.withObject("/paths/~1api~1v1~1sign-out/post/requestBody").put("required", true);
        changed.withObject("/components/schemas/CreatedUser/properties").remove("token");

        assertThat(Compatibility.breaks(released(), changed))
                .contains(
                        "gone: GET /api/v1/audit",
                        "gone: POST /api/v1/users 201 application/json .token",
                        "now required: POST /api/v1/sign-in token",
                        "now required: POST /api/v1/sign-out body",
                        "gone: GET /api/v1/agents/{name} 200 application/json .owner",
                        "gone: GET /api/v1/agents/{name} 200 application/json .hasToken as boolean",
                        "now required: POST /api/v1/conversations/{id}/messages takes application/json .colour");
    }

    private static JsonNode released() throws IOException {
        return JSON.readTree(RELEASED.toFile());
    }
}
