package dev.plenum.history.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plenum.core.Json;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** The prompts beside each backup are what the release's own code gave for its turns. They are never regenerated. */
@QuarkusTest
class ReleasedPromptsTest {
    private static final Path BACKUPS = Path.of("src/test/resources/backups");
    private static final Set<String> TABLES =
            Set.of("conversation", "message", "message_revision", "turn", "step", "trace_text");

    private final ObjectMapper json = new ObjectMapper();

    @Inject
    DataSource database;

    @Inject
    Traces traces;

    @Inject
    TracedPrompts prompts;

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.1.0-busy"})
    void every_trace_of_the_release_reads_as_it_did(String backup) throws Exception {
        QuarkusTransaction.begin();
        try {
            load(backup);

            try (InputStream file =
                    new GZIPInputStream(Files.newInputStream(BACKUPS.resolve(backup + "-prompts.json.gz")))) {
                assertThat(json.readTree(file)).isNotEmpty().allSatisfy(this::readsAsItDid);
            }
        } finally {
            QuarkusTransaction.rollback();
        }
    }

    private void readsAsItDid(JsonNode turn) {
        UUID id = UUID.fromString(turn.path("conversation").asText());
        int number = turn.path("number").asInt();
        assertThat(Json.tree(Arrays.asList(
                        traces.prompt(id, number, true).orElse(null),
                        traces.prompt(id, number, false).orElse(null),
                        prompts.seenIn(id, number))))
                .as("turn %d of %s", number, id)
                .containsExactly(turn.get("prompt"), turn.get("withoutWhispers"), turn.get("seen"));
    }

    private void load(String backup) throws Exception {
        try (ZipFile zip = new ZipFile(BACKUPS.resolve(backup + ".zip").toFile());
                Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            // Without the checks of foreign keys, since the backup's team stays out.
            statement.execute("set local session_replication_role = replica; delete from trace_text");
            statement.execute(
                    "alter table turn drop sent, drop sent_dictionary, drop sent_revisions, drop sent_copies");
            statement.execute("alter table conversation add delivering boolean");
            for (JsonNode table : json.readTree(zip.getInputStream(zip.getEntry("plenum-backup.json")))
                    .path("tables")) {
                String name = table.path("name").asText();
                if (TABLES.contains(name)) {
                    String columns = table.path("columns").toString().replaceAll("[\\[\\]]", "");
                    connection
                            .unwrap(PGConnection.class)
                            .getCopyAPI()
                            .copyIn(
                                    "copy " + name + " (" + columns + ") from stdin",
                                    zip.getInputStream(zip.getEntry("tables/" + name + ".tsv")));
                }
            }
            statement.execute(Files.readString(Path.of("src/main/resources/db/migration/V68__sent_prompts.sql")));
        }
    }
}
