package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plenum.testing.Ports;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.persistence.PersistenceException;
import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

@QuarkusTest
class BadRequestTest {

    private static final String OPEN = "/channels/anywhere/conversations";
    private static final int MEGABYTE = 1 << 20;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"text":                  | 400 | not valid JSON
            hello                     | 400 | not valid JSON
            {"text": "a"} {}          | 400 | one JSON object
            []                        | 400 | one JSON object
            {"text": 5}               | 400 | text must be a string
            {"text": true}            | 400 | text must be a string
            {"text": ["a"]}           | 400 | text must be a string
            ''                        | 422 | text is missing
            null                      | 422 | text is missing
            {}                        | 422 | text is missing
            {"text": " \\n\\u00a0"}   | 422 | text is blank
            {"text": "a\\u0000b"}     | 422 | NUL
            {"text": "a\\ud800"}      | 422 | surrogate
            {"text": "Hello"}         | 404 | anywhere
            """)
    void a_wrong_body_is_answered_with_its_cause(String body, int status, String cause) {
        assertThat(problem(status, ADMIN.send("POST", OPEN, "application/json", body)))
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /nothing                                                   | 404 | /q/openapi
            /conversations/42                                          | 422 | UUID
            /conversations/42/events                                   | 422 | UUID
            /conversations/00000000-0000-0000-0000-000000000000        | 404 | conversation
            /conversations/00000000-0000-0000-0000-000000000000/events | 404 | conversation
            /conversations?cursor=nonsense                             | 422 | cursor
            /agents?cursor=!                                           | 422 | cursor
            /conversations?limit=0                                     | 422 | 1 to 500
            /conversations?limit=many                                  | 422 | 1 to 500
            /agents/not-a-name                                         | 404 | not-a-name
            """)
    void a_wrong_path_or_query_is_answered_with_its_cause(String path, int status, String cause) {
        assertThat(problem(status, ADMIN.get(path))).contains(cause);
    }

    @Test
    void a_wrong_method_or_media_type_is_a_problem_too() {
        problem(405, ADMIN.delete("/conversations"));
        problem(406, ADMIN.request().accept("image/png").get(Api.ROOT + "/agents"));
        for (String type : List.of("text/plain", "application/x-www-form-urlencoded")) {
            assertThat(problem(
                            415,
                            ADMIN.request()
                                    .contentType(type)
                                    .body("{\"text\": \"Hi\"}")
                                    .post(Api.ROOT + OPEN)))
                    .contains("application/json");
        }
        assertThat(problem(415, ADMIN.put("/team", Map.of()))).contains("application/yaml");
    }

    @Test
    void a_deeply_nested_body_is_refused() {
        String nested = "{\"a\":".repeat(5000) + "1" + "}".repeat(5000);

        assertThat(problem(400, ADMIN.send("PATCH", "/settings", "application/json", nested)))
                .contains("nested too deeply");
    }

    @Test
    void a_body_at_the_limit_is_read_and_one_byte_more_is_refused_by_name() {
        String atLimit = "{}" + " ".repeat(MEGABYTE - 2);

        expect(200, ADMIN.send("PATCH", "/settings", "application/json", atLimit));
        assertThat(problem(413, ADMIN.send("PATCH", "/settings", "application/json", atLimit + " ")))
                .contains("1 MB", "plenum.limits.request-body");
        assertThat(problem(413, ADMIN.applies("#".repeat(12 * MEGABYTE)))).contains("1 MB", "plenum.limits.team-file");
    }

    @Test
    void a_chunked_body_past_the_limit_is_refused_by_name() throws Exception {
        HttpRequest request = ADMIN.streaming(OPEN)
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/json")
                .timeout(Duration.ofSeconds(10))
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[3 * MEGABYTE])))
                .build();

        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());

        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("1 MB", "plenum.limits.request-body");
    }

    @Test
    void a_database_out_of_reach_is_503_and_names_no_host() {
        PGSimpleDataSource database = new PGSimpleDataSource();
        database.setUrl("jdbc:postgresql://127.0.0.1:" + Ports.unused() + "/plenum");

        Problem answer = Problems.of(new PersistenceException(catchThrowable(database::getConnection)));

        assertThat(answer.status()).isEqualTo(503);
        assertThat(answer.detail()).contains("database").doesNotContain("127.0.0.1");
    }

    @Test
    void an_unexpected_failure_gives_a_reference_instead_of_its_message() {
        Problem answer = Problems.of(new IllegalStateException("internals"));

        assertThat(answer.status()).isEqualTo(500);
        assertThat(answer.detail()).contains("log").doesNotContain("internals");
    }
}
