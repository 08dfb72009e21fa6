package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.EnsName;
import dev.plenum.knowledge.Library;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.search.Hit;
import dev.plenum.knowledge.sources.SourceChecks;
import dev.plenum.testing.FakeSite;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class SourceApiTest {
    @Inject
    Library library;

    @Inject
    MovableClock clock;

    @Inject
    SourceChecks checks;

    @Inject
    Idle idle;

    @Inject
    DataSource database;

    private Desk desk;
    private FakeSite site;
    private String source;

    @BeforeEach
    void seat() throws IOException {
        desk = new Desk();
        site = new FakeSite();
        source = desk.agentPath + "/sources/help";
        site.sitemap("/map", "/hail", "/wind");
        site.page("/hail", "<title>Cover</title><h2>Storms</h2><p>Hail costs 250 euros.");
        site.page("/wind", "<p>Wind is covered.<script>visit(1)</script>");
    }

    @AfterEach
    void clear() {
        expect(204, ADMIN.delete(desk.agentPath));
        desk.close();
        site.close();
    }

    @Test
    void only_changes_are_indexed_and_what_is_gone_is_not_found() throws SQLException {
        site.authorization = "Bearer s3cret";
        follow(Map.of("sitemap", site.url("/map"), "token", "s3cret", "every", "1m"));
        assertThat(found("hail")).extracting(Passage::link).containsExactly(site.url("/hail"));
        List<Object> ids = documents().getList("items.id");
        assertThat(documents().getList("items.source")).containsOnly("help");
        problem(409, desk.owner.delete(desk.agentPath + "/documents/" + ids.get(0)));
        problem(409, desk.owner.send("POST", desk.agentPath + "/documents?path=help/hail.html", "text/plain", "Mine."));
        expect(200, ADMIN.applies("agents: [{ name: " + desk.claims + ", knowledge: [] }]"));
        assertThat(ADMIN.get("/team").asString() + ADMIN.get("/audit").asString() + storedRows())
                .doesNotContain("s3cret");

        site.page("/wind", "<p>Wind is covered.<script>visit(2)</script>");
        site.requests.clear();
        assertThat(check().getString("state")).isEqualTo("fresh");
        assertThat(site.requests).containsExactly("/map 200", "/hail 304", "/wind 200");
        assertThat(documents().getList("items.id")).isEqualTo(ids);

        site.page("/hail", "<p>Frost costs 100 euros.");
        site.sitemap("/map", "/hail");
        checks.checkAllDue();
        assertThat(found("frost")).isEmpty();
        clock.advance(Duration.ofMinutes(1));
        checks.checkAllDue();
        settled();
        await().until(() -> found("frost").size() == 1
                && found("hail").stream().noneMatch(passage -> passage.text().contains("Hail")));
        assertThat(found("wind")).isEmpty();

        expect(204, ADMIN.delete(source));
        assertThat(found("frost")).isEmpty();
    }

    @Test
    void pages_with_like_addresses_each_keep_their_own_document() {
        site.page("/hail.html", "<p>Frost.");
        site.file("/hail.csv", "text/csv", new byte[] {'a', '\n', '1'});
        site.sitemap("/map", "/hail.csv", "/hail");
        follow(Map.of("sitemap", site.url("/map")));
        List<Object> ids = documents().getList("items.id");

        site.sitemap("/map", "/hail.html", "/hail.csv", "/hail");
        check();
        assertThat(documents().getList("items.id")).hasSize(3).containsAll(ids);
        site.requests.clear();
        check();
        assertThat(site.requests).hasSize(4).containsOnlyOnce("/hail.html 304", "/hail.csv 304", "/hail 304");
    }

    @Test
    void a_source_that_fails_keeps_its_copy_and_shows_on_the_overview() {
        follow(Map.of("sitemap", site.url("/map")));
        site.fails("/hail", 500);
        site.fails("/wind", 404);
        assertThat(check().getString("problem")).isEqualTo("/hail: The server answered 500.");
        site.fails("/map", 404);
        assertThat(check().getString("state")).isEqualTo("failing");

        assertThat(documents().getList("items.path")).containsExactly("help/hail.html");
        assertThat(desk.owner.read("/overview").getList("failingSources.name")).containsExactly("help");
        assertThat(Client.member().read("/overview").getList("failingSources")).isEmpty();

        site.sitemap("/map", "/hail");
        site.page("/hail", "<p>Hail.");
        assertThat(check().getString("state")).isEqualTo("fresh");
        assertThat(ADMIN.read("/overview").getList("failingSources")).isEmpty();
    }

    @Test
    void a_file_is_not_replaced_by_a_maintenance_page() {
        site.file("/fees.csv", "text/csv", "Peril,Fee\nHail,250".getBytes(StandardCharsets.UTF_8));
        follow(Map.of("url", site.url("/fees.csv")));

        site.page("/fees.csv", "<p>Back soon.");

        assertThat(check().getString("problem")).contains("a web page in place of the file");
        assertThat(documents().getList("items.path")).containsExactly("help/fees.csv");
    }

    @Test
    void a_repository_is_fetched_only_after_a_commit_and_an_upload_keeps_its_path(@TempDir Path repository)
            throws IOException {
        Files.writeString(repository.resolve("a.md"), "Hail.");
        Files.writeString(repository.resolve("b.md"), "Wind.");
        FakeSite.commitAll(repository);
        site.repository("/r.git", repository);
        follow(Map.of("git", site.url("/r.git")));
        Object kept = documents().get("items[0].id");
        site.requests.clear();
        check();
        assertThat(site.requests).containsOnlyOnce("/r.git/info/refs 200");

        expect(201, desk.owner.send("POST", desk.agentPath + "/documents?path=help/c.md", "text/plain", "Theft."));
        Files.move(repository.resolve("b.md"), repository.resolve("c.md"));
        FakeSite.commitAll(repository);

        assertThat(check().getString("problem")).contains("Another document has the path help/c.md");
        assertThat(found("wind")).isEmpty();
        assertThat(found("theft")).hasSize(1);
        assertThat(documents().<Object>get("items[0].id")).isEqualTo(kept);
    }

    @Test
    void one_worker_checks_and_one_whose_source_was_changed_stores_nothing() {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        site.before("/hail", () -> {
            asked.complete(null);
            release.join();
        });
        try {
            expect(200, ADMIN.put(source, Map.of("url", site.url("/hail"))));
            await().until(asked::isDone);
            expect(200, desk.owner.post(source + "/check"));
            checks.checkAllDue();
            assertThat(site.requests).isEmpty();
            expect(200, ADMIN.put(source, Map.of("url", site.url("/wind"))));
            checks.checkAllDue();
        } finally {
            release.complete(null);
        }
        // It is the first worker that makes this check, and so it has ended its last.
        site.fails("/wind", 500);
        check();
        assertThat(documents().getList("items.path")).containsExactly("help/wind.html");
    }

    @Test
    void an_offline_agent_links_its_quote() {
        expect(200, ADMIN.applies("agents: [{ name: " + desk.claims + ", endpoint: null }]"));
        follow(Map.of("url", site.url("/hail")));
        String conversation = ADMIN.opens(desk.channel, desk.claims + ", what about hail?");
        idle.runUntilIdle();
        assertThat(ADMIN.get(conversation).asString())
                .contains("[help/hail.html](" + site.url("/hail#:~:text=Storms") + ")");
    }

    private void follow(Map<String, String> fields) {
        expect(200, ADMIN.put(source, fields));
        assertThat(settled().getString("problem")).isEmpty();
        await().pollInSameThread()
                .until(() -> !documents().getList("items.state").contains("waiting"));
    }

    private JsonPath check() {
        expect(200, desk.owner.post(source + "/check"));
        return settled();
    }

    private JsonPath settled() {
        return await().pollInSameThread()
                .until(
                        () -> desk.owner.read(desk.agentPath + "/sources").at("items[0]"),
                        state -> !state.getString("state").equals("checking"));
    }

    private JsonPath documents() {
        return desk.owner.read(desk.agentPath + "/documents");
    }

    private List<Passage> found(String words) {
        return library.of(new EnsName(desk.claims.name())).search(words, 5).stream()
                .map(Hit::passage)
                .toList();
    }

    private String storedRows() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery("select string_agg(s::text, '') from document_sources s")) {
            rows.next();
            return rows.getString(1);
        }
    }
}
