package dev.plenum.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class FullDiskTest {
    /** Whatever needs a new page or file is refused, as PostgreSQL refuses it. Reads go on. */
    private static final String FILL = """
            create function no_page() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
            create function no_file() returns event_trigger language plpgsql as $$ begin raise disk_full; end $$;
            create trigger no_page before insert on message execute function no_page();
            create trigger no_page before insert on users execute function no_page();
            create event trigger no_file on ddl_command_start when tag in ('CREATE TABLE AS') execute function no_file()""";

    @Inject
    Sql sql;

    @Inject
    MovableClock clock;

    @ParameterizedTest
    @ValueSource(strings = {"/channels/demo/conversations", "/users"})
    void the_error_names_the_disk_and_readiness_fails_until_there_is_room(String path) {
        Map<String, String> body =
                path.equals("/users") ? Map.of("name", "user-" + Client.unique()) : Map.of("text", "Hail?");
        sql.change(FILL);
        try {
            assertThat(Client.problem(503, Client.ADMIN.post(path, body))).contains("disk", "full");
            assertThat(probe("ready")).isEqualTo(503);
            assertThat(probe("live")).isEqualTo(200);

            clock.advance(Duration.ofMinutes(1));
            assertThat(probe("ready")).isEqualTo(503);
        } finally {
            sql.change("drop function no_page, no_file cascade");
            clock.advance(Duration.ofSeconds(10));
        }
        assertThat(probe("ready")).isEqualTo(200);
    }

    private static int probe(String name) {
        return Request.anonymous().get("/q/health/" + name).statusCode();
    }
}
