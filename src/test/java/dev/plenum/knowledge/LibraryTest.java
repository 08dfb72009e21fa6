package dev.plenum.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.plenum.core.EnsName;
import dev.plenum.knowledge.search.Index;
import dev.plenum.team.Agent;
import dev.plenum.team.Document;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.Documents;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.team.store.DocumentStore;
import dev.plenum.testing.TestTeam;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LibraryTest {
    @Inject
    TeamFiles files;

    @Inject
    TeamDirectory directory;

    @Inject
    Documents documents;

    @Inject
    DocumentStore store;

    @Inject
    Library library;

    @Inject
    Indexer indexer;

    @Inject
    Intake intake;

    @Inject
    Readings readings;

    @Inject
    Chunks chunks;

    @Inject
    DataSource database;

    private Path data;
    private TestTeam team;
    private EnsName name;

    @BeforeEach
    void seat() throws IOException {
        data = Files.createTempDirectory("plenum-index");
        team = new TestTeam(files, "library-");
        name = TestTeam.name(team.claims);
    }

    @AfterEach
    void leave() throws IOException {
        team.close();
        PathUtils.deleteDirectory(data);
    }

    @Test
    void a_file_stays_until_its_successor_is_ready() {
        upload("terms.md", "Hail is covered.");
        assertThat(found("hail")).hasSize(1);

        upload("terms.md", " ");
        assertThat(found("hail")).hasSize(1);
        assertThat(states())
                .extracting(DocumentState::state, DocumentState::successor)
                .containsExactly(tuple("failed", true), tuple("ready", false));

        assertThat(upload("terms.md", "Hail is covered.")).isTrue();
        assertThat(states()).extracting(DocumentState::state).containsExactly("ready");

        upload("terms.md", "Hail is excluded.");
        assertThat(found("hail")).containsExactly("Hail is excluded.");
        assertThat(states()).hasSize(1);
    }

    @Test
    void a_failed_upload_does_not_make_an_agent_answer_from_documents() {
        upload("terms.pdf", "%PDF-1.7 broken");

        assertThat(found("hail")).isEmpty();
        assertThat(agent().hasDocuments()).isFalse();
    }

    @Test
    void a_new_link_reaches_the_passages_without_another_reading() {
        Document file = Indexes.document("a.md", "Hail is covered.");
        List<Passage> passages = new ArrayList<>();
        for (String link : List.of("https://old.example/a", "https://new.example/a")) {
            QuarkusTransaction.requiringNew().run(() -> store.put(name, file.linkedTo(link), true));
            library.of(name).search("hail", 5).forEach(hit -> passages.add(hit.passage()));
        }

        assertThat(passages)
                .extracting(Passage::link)
                .containsExactly("https://old.example/a", "https://new.example/a");
        assertThat(passages.get(1).id()).isEqualTo(passages.get(0).id());
    }

    @Test
    void a_file_that_stopped_the_node_three_times_is_not_tried_again() throws SQLException {
        sql(
                "insert into documents (agent, path, content, attempts) values (?, 'a.md', 'Hail.', 3), (?, 'b.md', 'Wind.', 2)");

        assertThat(found("hail wind")).containsExactly("Wind.");
        intake.readAll(() -> true);
        assertThat(states().get(0).problem()).contains("stopped 3 times");
        assertThat(states().get(0).state()).isEqualTo("failed");
    }

    @Test
    void an_older_readers_passages_are_searched_until_the_new_reading_ends() throws SQLException {
        upload("a.md", "Zone 2 costs 500 euros.");
        found("zone");
        sql("update chunk set text = 'Zone 2500 euros' from documents d where d.id = document_id and agent = ?");
        long id = states().get(0).id();
        sql("update documents set reader = 0 where agent = ?");
        readings.begin(id)
                .ifPresent(
                        crashed -> readings.append(crashed, List.of(new Passage(0, "", "", "", 0, "Zone, half read"))));
        assertThat(chunks.passages(id, 0, 5)).hasSize(1);

        intake.readAll(() -> true);

        assertThat(found("zone")).containsExactly("Zone 2 costs 500 euros.");
        assertThat(states())
                .extracting(DocumentState::id, DocumentState::chunks)
                .containsExactly(tuple(id, 1));
    }

    @Test
    void a_document_that_the_new_reader_refuses_keeps_its_passages() throws SQLException {
        upload("a.md", "Hail is covered.");
        found("hail");
        sql("update documents set reader = 0, content = ' ' where agent = ?");

        intake.readAll(() -> true);

        assertThat(found("hail")).hasSize(1);
        assertThat(states().get(0).problem()).contains("keeps its earlier passages");
    }

    @Test
    void a_long_file_is_stored_in_order_and_its_successor_keeps_the_vectors_of_what_is_unchanged() {
        String text = IntStream.range(0, 1100)
                .mapToObj(i -> "## Part " + i + "\nRule " + i + ".\n")
                .collect(Collectors.joining());
        upload("a.md", text);
        found("rule");
        long id = states().get(0).id();
        List<Passage> passages = chunks.passages(id, 0, 2000);
        assertThat(passages)
                .extracting(Passage::heading)
                .containsExactlyElementsOf(
                        IntStream.range(0, 1100).mapToObj(i -> "Part " + i).toList());
        embed(id, passages.subList(0, 3), "two", 1, 0);

        upload("a.md", "## Part 0\nRule 0.\n## Part 1\nAnother rule.");
        found("rule");

        Chunks.Row successor = chunks.of(name).get(0);
        assertThat(successor.lacking("two")).isEqualTo(1);
        assertThat(chunks.withoutVector(successor.state().id(), 0, 5))
                .extracting(Passage::text)
                .containsExactly("Another rule.");
    }

    @Test
    void a_restart_rebuilds_nothing_but_a_damaged_index_or_another_databases_is_built_again() throws Exception {
        upload("a.md", "Hail is covered.");
        found("hail");
        assertThat(afterRestart()).containsExactly("Hail is covered.");
        // Behind the cache's back, to show where an answer comes from.
        sql(
                "update chunk set text = 'Hail, from the database.' from documents d where d.id = document_id and agent = ?");
        assertThat(afterRestart()).containsExactly("Hail is covered.");

        try (Stream<Path> all = Files.walk(data)) {
            Path segment = all.filter(file -> file.toString().endsWith(".cfs"))
                    .findFirst()
                    .orElseThrow();
            byte[] bytes = Files.readAllBytes(segment);
            Arrays.fill(bytes, bytes.length / 2, bytes.length / 2 + 64, (byte) 7);
            Files.write(segment, bytes);
        }
        assertThat(afterRestart()).containsExactly("Hail, from the database.");

        sql("""
        with other as (update documents set reading = gen_random_uuid() where agent = ? returning id, reading)
        update chunk set reading = other.reading, text = 'Hail, same ids.' from other where other.id = document_id""");
        assertThat(afterRestart()).containsExactly("Hail, same ids.");
    }

    @Test
    void work_that_was_saved_halfway_goes_on_and_another_embedder_may_have_another_length() {
        upload(
                "a.md",
                IntStream.range(0, 150).mapToObj(i -> "## " + i + "\nHail.\n").collect(Collectors.joining()));
        found("hail");
        long id = states().get(0).id();
        embed(id, chunks.passages(id, 0, 150), "two", 1, 0);
        try (IndexCaches first = new IndexCaches(data.toString(), chunks)) {
            AtomicInteger steps = new AtomicInteger();
            Index index = first.of(name).fill(name, 150, () -> steps.incrementAndGet() == 1);
            assertThat(index.search("hail", 200)).hasSize(150);
            assertThat(index.withVectorsOf("two").near(new float[] {1, 0}, 200)).hasSizeBetween(1, 100);
        }
        try (IndexCaches second = new IndexCaches(data.toString(), chunks)) {
            // Only 50 are missing, or they would be left out.
            assertThat(second.of(name)
                            .fill(name, 50, () -> true)
                            .withVectorsOf("two")
                            .near(new float[] {1, 0}, 200))
                    .hasSizeGreaterThan(100);

            embed(id, chunks.passages(id, 0, 150), "three", 0, 0, 1);
            Index index = second.of(name).fill(name, 150, () -> true);
            assertThat(index.withVectorsOf("three").near(new float[] {0, 0, 1}, 1))
                    .hasSize(1);
            assertThat(index.withVectorsOf("two").near(new float[] {1, 0}, 1)).isEmpty();
            assertThat(index.search("hail", 200)).hasSize(150);
        }
    }

    @Test
    void two_nodes_on_one_data_folder_have_an_index_each_and_delete_that_of_a_removed_agent() throws IOException {
        upload("a.md", "Hail is covered.");
        found("hail");
        try (IndexCaches first = new IndexCaches(data.toString(), chunks);
                IndexCaches second = new IndexCaches(data.toString(), chunks)) {
            first.of(name).fill(name, 0, () -> true);
            Index other = second.of(name).fill(name, 0, () -> true);

            first.keepOnly(Stream::empty);
            second.keepOnly(() -> Stream.of(name));

            assertThat(data.resolve("index/1").toFile().list()).containsExactly("lock");
            assertThat(other.search("hail", 5)).hasSize(1);
        }
    }

    private List<String> afterRestart() {
        try (IndexCaches caches = new IndexCaches(data.toString(), chunks)) {
            return texts(caches.of(name).fill(name, 0, () -> false), "hail");
        }
    }

    /** Each vector lies a little beside the one given. */
    private void embed(long id, List<Passage> passages, String embedder, float... near) {
        Random random = new Random(1);
        chunks.useEmbedder(id, embedder);
        chunks.storeVectors(
                id,
                embedder,
                passages,
                passages.stream()
                        .map(passage -> {
                            float[] vector = near.clone();
                            vector[1] += random.nextFloat();
                            return vector;
                        })
                        .toList());
    }

    private boolean upload(String path, String text) {
        return documents.upload(name, path, text.getBytes(UTF_8));
    }

    private List<String> found(String words) {
        return texts(library.of(name), words);
    }

    private static List<String> texts(Index index, String words) {
        return index.search(words, 5).stream().map(hit -> hit.passage().text()).toList();
    }

    private Agent agent() {
        return directory.current().agent(name).orElseThrow();
    }

    private List<DocumentState> states() {
        return indexer.statesOf(agent());
    }

    /** Every parameter is the agent's name. */
    private void sql(String text) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(text)) {
            for (int i = 1; i <= statement.getParameterMetaData().getParameterCount(); i++) {
                statement.setString(i, name.value());
            }
            statement.execute();
        }
    }
}
