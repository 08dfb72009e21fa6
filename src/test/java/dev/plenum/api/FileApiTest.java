package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.Idle;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class FileApiTest {
    @Inject
    Idle idle;

    private Desk desk;

    @BeforeEach
    void setUp() {
        desk = new Desk();
    }

    @AfterEach
    void tearDown() {
        desk.close();
    }

    @Test
    void a_message_may_be_only_a_file_which_comes_back_as_it_was_sent() throws IOException {
        BufferedImage noise = new BufferedImage(700, 700, BufferedImage.TYPE_INT_RGB);
        noise.setRGB(0, 0, 700, 700, new Random(1).ints(700 * 700).toArray(), 0, 700);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(noise, "png", png);
        String file = upload(ADMIN, "grêle \"1\".txt", png.toByteArray());

        String conversation = opens(desk.channel, Map.of("files", List.of(file)));
        idle.runUntilIdle();

        assertThat(ADMIN.read(conversation).<String, Object>getMap("messages[0].files[0]"))
                .containsEntry("kind", "image")
                .containsEntry("size", png.size());
        assertThat(ADMIN.read("/conversations?channel=" + desk.channel).getString("items[0].opening.text"))
                .isEqualTo("grêle \"1\".txt");
        Response download = ADMIN.get(conversation + "/files/" + file);
        assertThat(download.asByteArray()).isEqualTo(png.toByteArray());
        assertThat(download.contentType()).isEqualTo("image/png");
        assertThat(download.header("Content-Disposition"))
                .isEqualTo("attachment; filename*=UTF-8''gr%C3%AAle%20%221%22.txt");
        assertThat(ADMIN.request().get(conversation).asString())
                .contains("<img src=\"/api/v1" + conversation + "/files/" + file, "grêle &quot;1&quot;.txt");
        assertThat(desk.lead.requests()).isNotEmpty();
        assertThat(ADMIN.get(conversation + "/scenario").asString()).contains("says: ''", "grêle");
    }

    @Test
    void a_client_that_offers_http_2_as_javas_does_can_upload() throws IOException, InterruptedException {
        HttpRequest request = ADMIN.streaming("/files?name=note.txt")
                .version(HttpClient.Version.HTTP_2)
                .POST(HttpRequest.BodyPublishers.ofString("Hail."))
                .build();

        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());

        assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
    }

    @ParameterizedTest
    @ValueSource(strings = {"page.html", "picture.svg", "picture.png", "code.js"})
    void no_upload_is_served_as_a_page(String name) {
        String file = upload(
                ADMIN,
                name,
                "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script>Hi</svg>".getBytes(UTF_8));
        String conversation = opens(desk.channel, Map.of("text", "Look", "files", List.of(file)));

        Response download = ADMIN.request().accept("text/html,*/*").get(Api.ROOT + conversation + "/files/" + file);

        assertThat(download.contentType()).isEqualTo("application/octet-stream");
        assertThat(download.header("Content-Disposition")).startsWith("attachment;");
        assertThat(download.header("X-Content-Type-Options")).isEqualTo("nosniff");
    }

    @Test
    void an_experts_owner_reads_only_the_files_that_it_was_sent_or_handed() {
        String secret = upload(ADMIN, "card.txt", "4111".getBytes(UTF_8));
        String handed = upload(ADMIN, "roof.txt", "Leaks.".getBytes(UTF_8));
        String sent = upload(ADMIN, "wall.txt", "Cracks.".getBytes(UTF_8));
        desk.lead.willSay(desk.claims.name() + ", see roof.txt.");
        String conversation = opens(desk.slackChannel, Map.of("text", "Look", "files", List.of(secret, handed)));
        idle.runUntilIdle();
        expect(
                201,
                ADMIN.post(
                        conversation + "/messages",
                        Map.of("text", desk.claims.name() + ", and this?", "files", List.of(sent))));
        idle.runUntilIdle();

        assertThat(desk.owner.get(conversation + "/files/" + sent).asString()).isEqualTo("Cracks.");
        assertThat(desk.owner.get(conversation + "/files/" + handed).asString()).isEqualTo("Leaks.");
        problem(404, desk.owner.get(conversation + "/files/" + secret));
        assertThat(desk.owner.get(conversation).asString()).doesNotContain("card.txt");
        problem(403, Client.member().get(conversation + "/files/" + sent));
        problem(404, desk.owner.get(desk.owner.opens(desk.channel, "Mine") + "/files/" + secret));
    }

    @Test
    void an_upload_goes_with_one_message_of_its_uploader_and_a_refusal_loses_nothing() {
        String file = upload(ADMIN, "a.txt", "Hail.".getBytes(UTF_8));
        String conversation = ADMIN.opens(desk.channel, "Look");
        String messages = conversation + "/messages";

        assertThat(problem(422, desk.owner.post(messages, Map.of("files", List.of(file)))))
                .startsWith("You have no upload");
        problem(
                422,
                ADMIN.post(
                        messages,
                        Map.of("files", List.of(file, UUID.randomUUID().toString()))));
        assertThat(problem(
                        422,
                        ADMIN.post(
                                messages,
                                Map.of(
                                        "files",
                                        Stream.generate(() -> UUID.randomUUID().toString())
                                                .limit(11)
                                                .toList()))))
                .isEqualTo("A message can have 10 files.");
        expect(201, ADMIN.post(messages, Map.of("files", List.of(file))));
        problem(422, ADMIN.post(messages, Map.of("files", List.of(file))));

        assertThat(ADMIN.read(conversation).getList("messages.files.name"))
                .containsExactly(List.of(), List.of("a.txt"));
    }

    @Test
    void bad_input_is_refused_with_its_cause() {
        String open = "/channels/" + desk.channel + "/conversations";
        assertThat(problem(422, ADMIN.send("POST", "/files", "text/plain", "Hail.")))
                .startsWith("name is missing");
        assertThat(problem(422, ADMIN.send("POST", "/files?name=a.txt", "text/plain", "")))
                .startsWith("The file is empty");
        assertThat(problem(413, ADMIN.send("POST", "/files?name=a.txt", "text/plain", "a".repeat((25 << 20) + 1))))
                .contains("25 MB", "plenum.limits.file");
        assertThat(ADMIN.post(open, Map.of("files", "a.txt")).asString()).contains("files must be a list.");
        assertThat(problem(422, ADMIN.post(open, Map.of("files", List.of("a.txt")))))
                .contains("not an upload's id");
        assertThat(problem(422, ADMIN.post(open, Map.of("text", " ", "files", List.of()))))
                .startsWith("text is blank");
    }

    private static String upload(Client client, String name, byte[] bytes) {
        return expect(
                        201,
                        client.request()
                                .queryParam("name", name)
                                .contentType("application/octet-stream")
                                .body(bytes)
                                .post(Api.ROOT + "/files"))
                .getString("id");
    }

    private static String opens(String channel, Map<String, Object> body) {
        return "/conversations/"
                + expect(201, ADMIN.post("/channels/" + channel + "/conversations", body))
                        .getString("id");
    }
}
