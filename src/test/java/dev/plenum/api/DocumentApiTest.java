package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.EnsName;
import dev.plenum.knowledge.Library;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.Samples;
import dev.plenum.knowledge.search.Hit;
import dev.plenum.team.Model;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DocumentApiTest {
    private static final int LIMIT = 25 << 20;
    private static final String COVER = "# Cover\n## Storms\nHail costs 250 euros.\n## Pets\nDogs are not covered.";

    @Inject
    Library library;

    private Desk desk;
    private String documents;

    @BeforeEach
    void seat() {
        desk = new Desk();
        documents = desk.agentPath + "/documents";
    }

    @AfterEach
    void clear() {
        expect(204, ADMIN.delete(desk.agentPath));
        desk.close();
    }

    @Test
    void an_upload_is_indexed_once_found_by_its_own_agent_alone_and_not_once_it_is_removed() {
        expect(200, ADMIN.applies("""
                models: { %1$s: { provider: openai, model: scripted, base_url: "%2$s" } }
                agents: [{ name: %1$s, model: %1$s }]
                """.formatted(desk.claims, desk.claims.baseUrl(Model.Provider.OPENAI))));
        JsonPath uploaded = expect(201, upload("cover.md", COVER));
        String id = uploaded.getString("id");

        assertThat(uploaded.getString("state")).isEqualTo("waiting");
        Map<String, Object> ready = settled().getMap("items[0]");
        assertThat(ready).containsAllEntriesOf(Map.of("state", "ready", "title", "Cover", "chunks", 2, "embedded", 2));
        List<Passage> hail = found(desk.claims, "hail");
        assertThat(hail).extracting(Passage::place).containsExactly("Cover > Storms (cover.md)");
        assertThat(found(desk.lead, "hail")).isEmpty();
        problem(404, ADMIN.delete("/agents/" + desk.lead + "/documents/" + id));

        assertThat(expect(200, upload("cover.md", COVER)).<String, Object>getMap(""))
                .isEqualTo(ready);
        assertThat(found(desk.claims, "hail")).isEqualTo(hail);

        expect(204, desk.owner.delete(documents + "/" + id));
        assertThat(found(desk.claims, "hail")).isEmpty();
        problem(404, desk.owner.delete(documents + "/" + id));
        JsonPath audit = ADMIN.read("/audit?limit=3");
        assertThat(audit.getList("items.action"))
                .containsExactly("document_removed", "document_uploaded", "team_applied");
        assertThat(audit.getString("items[0].detail")).isEqualTo("cover.md");
    }

    @Test
    void a_changed_file_replaces_the_one_of_its_path_and_the_list_is_paged() {
        expect(201, upload("b é+&.txt", "Hail is covered."));
        assertThat(found(desk.claims, "hail")).hasSize(1);
        expect(201, upload("b é+&.txt", "Wind is covered."));
        expect(201, upload("a/b.txt", "Frost is covered."));

        assertThat(found(desk.claims, "hail")).isEmpty();
        assertThat(found(desk.claims, "wind")).hasSize(1);
        JsonPath first = desk.owner.read(documents + "?limit=1");
        assertThat(first.getList("items.path")).containsExactly("a/b.txt");
        assertThat(desk.owner
                        .read(documents + "?cursor=" + first.getString("next"))
                        .getList("items.path"))
                .containsExactly("b é+&.txt");
    }

    @Test
    void the_owner_sees_a_documents_passages_and_what_a_question_finds() {
        String id = expect(201, upload("cover.md", COVER)).getString("id");

        assertThat(desk.owner.read(documents + "/search?q=hail").getList("items.passage.heading"))
                .containsExactly("Storms");
        JsonPath first = desk.owner.read(documents + "/" + id + "/passages?limit=1");
        assertThat(first.getList("items.text")).containsExactly("Hail costs 250 euros.");
        assertThat(desk.owner
                        .read(documents + "/" + id + "/passages?cursor=" + first.getString("next"))
                        .getList("items.heading"))
                .containsExactly("Pets");
        problem(404, ADMIN.get("/agents/" + desk.lead + "/documents/" + id + "/passages"));

        expect(201, upload("cover.md", ""));
        assertThat(settled().getList("items.state")).containsExactly("failed", "ready");
        String next = desk.owner.read(documents + "?limit=1").getString("next");
        assertThat(desk.owner.read(documents + "?cursor=" + next).getList("items.state"))
                .containsExactly("ready");
    }

    @Test
    void each_format_keeps_its_title_heading_and_page() throws IOException {
        expect(201, upload("terms.PDF", Samples.pdf("Terms", "Welcome.", "", "Hail costs 250 euros.")));
        expect(201, upload("guide.docx", Samples.docx("Guide", "Report theft at once.", "Bicycle", "900")));
        expect(201, upload("faq.html", "<title>FAQ</title><script>hail()</script><h2>Water</h2><p>Floods &amp; leaks"));
        expect(201, upload("rates.csv", "Peril;Excess\nFrost;\"1,5\""));

        assertThat(quoted("hail")).containsExactly("Terms, page 3 (terms.PDF): Hail costs 250 euros.");
        assertThat(quoted("bicycle")).containsExactly("Guide (guide.docx): Report theft at once.\n\nBicycle | 900");
        assertThat(quoted("flood")).containsExactly("FAQ > Water (faq.html): Floods & leaks");
        assertThat(quoted("frost")).containsExactly("rates.csv: Peril: Frost; Excess: 1,5");
    }

    @Test
    void text_reads_alike_however_it_was_saved() {
        String text = "# Grêle\r\nThe café’s hail excess\r\nis 250 €.\r\n";
        List<byte[]> saved = List.of(
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_16LE),
                ("\uFEFF" + text).getBytes(UTF_16BE),
                text.getBytes(Charset.forName("windows-1252")));

        for (byte[] bytes : saved) {
            expect(201, upload("a.md", bytes));
            assertThat(quoted("hail")).containsExactly("Grêle (a.md): The café’s hail excess\nis 250 €.");
        }
    }

    @Test
    void each_file_that_cannot_be_read_names_its_cause_and_the_rest_load()
            throws IOException, GeneralSecurityException {
        byte[] docx = Samples.docx("Guide", "Theft.", "a", "b");
        record Bad(String path, byte[] content, String cause) {}
        List<Bad> files = List.of(
                new Bad("a.pdf", Samples.scannedPdf(), "scanned"),
                new Bad("b.pdf", Samples.lockedPdf("secret", "Theft."), "encrypted"),
                new Bad("c.pdf", Arrays.copyOf(Samples.pdf("", "Theft."), 40), "corrupt"),
                new Bad("d.docx", Samples.locked(docx), "encrypted"),
                new Bad("e.docx", Arrays.copyOf(docx, docx.length / 2), "corrupt"),
                new Bad("f.rtf", "{\\rtf1 Theft}".getBytes(UTF_8), "not Markdown, text"),
                new Bad("g.csv", "a,b\n1,\"2".getBytes(UTF_8), "quote"),
                new Bad("h.txt", new byte[0], "no text"));
        files.forEach(file -> expect(201, upload(file.path(), file.content())));
        expect(201, upload("z.md", COVER));

        JsonPath list = settled();

        for (Bad file : files) {
            Map<String, Object> item = list.getMap("items[" + files.indexOf(file) + "]");
            assertThat(item).containsEntry("path", file.path()).containsEntry("state", "failed");
            assertThat(item.get("problem")).as(file.path()).asString().contains(file.cause());
        }
        assertThat(found(desk.claims, "hail")).hasSize(1);
    }

    @Test
    void a_file_at_the_limit_is_taken_as_curl_sends_it_and_one_byte_more_is_refused_by_name() throws Exception {
        HttpResponse<String> taken = sendAsForm(LIMIT);
        HttpResponse<String> refused = sendAsForm(LIMIT + 1);

        assertThat(taken.statusCode()).as(taken.body()).isEqualTo(201);
        assertThat(refused.statusCode()).isEqualTo(413);
        assertThat(refused.body()).contains("25 MB", "plenum.limits.knowledge");
        assertThat(settled().getList("items.bytes")).containsExactly(LIMIT);
    }

    @Test
    void more_large_uploads_at_once_than_the_heap_holds_are_refused_until_others_end() throws IOException {
        List<Socket> sending = new ArrayList<>();
        try {
            for (int i = 0; i < 5; i++) {
                assertThat(announceLargeFile(sending)).contains("100");
            }
            assertThat(announceLargeFile(sending)).contains("429");
            expect(201, upload("small.md", COVER));

            sending.get(0).close();
            await().pollInSameThread().until(() -> announceLargeFile(sending).contains("100"));
        } finally {
            for (Socket socket : sending) {
                socket.close();
            }
        }
    }

    @Test
    void a_missing_or_wrong_path_and_a_multipart_form_are_refused() {
        assertThat(problem(422, desk.owner.post(documents))).contains("path");
        for (String path : List.of(" ", "..", "a\\b.md", "a\0.md", "a".repeat(201))) {
            assertThat(problem(422, upload(path, COVER))).contains("path");
        }
        String form = "--cut\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n" + COVER + "\r\n--cut--\r\n";
        assertThat(problem(415, desk.owner.send("POST", documents, "multipart/form-data; boundary=cut", form)))
                .contains("--data-binary");
        problem(404, desk.owner.delete(documents + "/cover.md"));
        assertThat(desk.owner.read(documents).getList("items")).isEmpty();
    }

    /** Gives the first line of the answer, and never sends the file. */
    private String announceLargeFile(List<Socket> open) throws IOException {
        HttpRequest request = desk.owner.streaming(documents).build();
        Socket socket = new Socket(request.uri().getHost(), request.uri().getPort());
        open.add(socket);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write("""
        POST %s?path=large.md HTTP/1.1\r
        Host: localhost\r
        Authorization: Bearer %s\r
        Expect: 100-continue\r
        Content-Length: %s\r
        \r
        """.formatted(request.uri().getRawPath(), TestService.ADMIN_TOKEN, LIMIT)
                .getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }

    private HttpResponse<String> sendAsForm(int length) throws IOException, InterruptedException {
        byte[] notText = new byte[length];
        Arrays.fill(notText, (byte) 0x81);
        // A byte order mark spares the reader seconds of guessing at an encoding.
        ByteBuffer.wrap(notText).put("\uFEFF".getBytes(UTF_8));
        HttpRequest request = desk.owner
                .streaming(documents + "?path=large.pdf.gz")
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .timeout(Duration.ofSeconds(30))
                .POST(HttpRequest.BodyPublishers.ofByteArray(notText))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private Response upload(String path, String text) {
        return upload(path, text.getBytes(UTF_8));
    }

    private Response upload(String path, byte[] content) {
        return desk.owner
                .request()
                .queryParam("path", path)
                .contentType("application/octet-stream")
                .body(content)
                .post(Api.ROOT + documents);
    }

    /** With no search to hurry it, so it is the background that indexes. */
    private JsonPath settled() {
        return await().pollInSameThread()
                .atMost(Duration.ofSeconds(40))
                .until(
                        () -> desk.owner.read(documents),
                        list -> list.<String>getList("items.state").stream()
                                .allMatch(state -> state.matches("ready|failed")));
    }

    private List<String> quoted(String words) {
        return found(desk.claims, words).stream()
                .map(passage -> passage.place() + ": " + passage.text())
                .toList();
    }

    private List<Passage> found(ScriptedAgent agent, String words) {
        return library.of(new EnsName(agent.name())).search(words, 5).stream()
                .map(Hit::passage)
                .toList();
    }
}
