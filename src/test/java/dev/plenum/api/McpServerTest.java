package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Wording;
import dev.plenum.testing.Held;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class McpServerTest {
    private static final String LIST = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/list\"}";

    @Inject
    Idle idle;

    private Desk desk;
    private McpCaller editor;

    @BeforeEach
    void setUp() {
        desk = new Desk();
        editor = new McpCaller(Client.member());
    }

    @AfterEach
    void tearDown() {
        desk.close();
    }

    @Test
    void a_question_gets_the_conclusion_with_the_sources_of_its_own_round() {
        String cited = "\n\n" + Wording.of("sources.cited") + "\n- [1] ";
        desk.lead.willSay(desk.claims + ", hail?", "Covered, 250 €. :answer:", desk.claims + ", wind?", ":answer:");
        desk.claims.willSay("Yes [1]." + cited + "cover.md, Storms", "No [1]." + cited + "wind.md");

        JsonPath hail = ask();
        assertThat(hail.getString("status")).isEqualTo("concluded");
        assertThat(hail.getString("conclusion")).isEqualTo("Covered, 250 €.");
        assertThat(hail.getList("sources"))
                .containsExactly(Map.of("agent", desk.claims.name(), "text", "[1] cover.md, Storms"));
        assertThat(hail.getMap("")).doesNotContainKey("note");
        assertThat(hail.getString("url")).endsWith("/conversations/" + hail.getString("conversation"));

        JsonPath wind = reply(hail, "And wind?");
        assertThat(wind.getString("conclusion")).startsWith("No [1].");
        assertThat(wind.getList("sources.text")).containsExactly("[1] wind.md");
        assertThat(reply(hail, "Thanks.").getString("note")).contains("before a person's latest message");
    }

    @Test
    void an_offline_team_gives_its_sources_too() {
        expect(200, ADMIN.applies("""
                agents:
                  - { name: lead.offline.eth, role: facilitator }
                  - { name: cover.offline.eth, attributes: { expertise: hail } }
                channels: [{ id: offline, agents: [lead.offline.eth, cover.offline.eth] }]
                """));
        String documents = "/agents/cover.offline.eth/documents";
        expect(
                201,
                ADMIN.send(
                        "POST",
                        documents + "?path=cover.md",
                        "text/plain",
                        "# Cover\n## Storms\nHail costs 250 euros."));
        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> !ADMIN.read(documents + "/search?q=hail")
                        .getList("items")
                        .isEmpty());

        JsonPath answer = McpCaller.finish(
                idle, editor.start("ask_team", Map.of("channel", "offline", "question", "What does hail cost?")));

        assertThat(answer.getString("conclusion")).contains("250 euros");
        assertThat(answer.getList("sources.text")).contains("cover.md, \"Storms\"");
    }

    @Test
    void the_teams_question_comes_back_and_the_reply_is_the_users_own() {
        desk.lead.willSay("Which policy? :wait:", "Covered. :answer:");

        JsonPath asked = ask();
        assertThat(asked.getString("status")).isEqualTo("waiting");
        assertThat(asked.getString("question")).isEqualTo("Which policy?");
        assertThat(asked.getString("note"))
                .contains("an answer from " + editor.user().name());

        assertThat(reply(asked, "Home.").getString("conclusion")).isEqualTo("Covered.");
        assertThat(editor.result("get_conversation", idOf(asked)).getList("messages.items.author"))
                .containsExactly(
                        editor.user().name(), desk.lead.name(), editor.user().name(), desk.lead.name());
    }

    @Test
    void a_slow_team_gives_an_id_within_45_seconds_and_its_answer_later() throws Exception {
        Held slow = desk.lead.willHold();
        CompletableFuture<JsonPath> asking =
                editor.start("ask_team", Map.of("channel", desk.channel, "question", "Hail?"));
        await().pollInSameThread().atMost(Duration.ofMinutes(1)).until(() -> {
            idle.runUntilOnly(1);
            return !desk.lead.requests().isEmpty();
        });
        slow.awaitCall();
        assertThat(asking).isNotDone();

        idle.advance(Duration.ofSeconds(45), 1);

        JsonPath early = asking.get(1, TimeUnit.MINUTES);
        assertThat(early.getString("status")).isEqualTo("working");
        assertThat(early.getString("note")).contains("get_conversation");
        assertThat(editor.result(
                                "get_conversation",
                                Map.of("conversation", early.getString("conversation"), "wait", false))
                        .getString("status"))
                .isEqualTo("working");
        CompletableFuture<JsonPath> back = editor.start("get_conversation", idOf(early));
        slow.release("Covered. :answer:");
        assertThat(McpCaller.finish(idle, back).getString("conclusion")).isEqualTo("Covered.");
    }

    @Test
    void an_earlier_conclusion_does_not_pass_for_one_that_failed() {
        desk.lead.willSay("Covered. :answer:", "One moment. :end:").willFail(401);
        JsonPath first = ask();

        JsonPath second = reply(first, "And wind?");

        assertThat(second.getMap("")).doesNotContainKey("conclusion");
        assertThat(second.getString("note")).contains("without a conclusion");
        assertThat(second.getList("notices")).isNotEmpty();
    }

    @Test
    void each_tool_has_the_rights_that_its_caller_has_in_the_api() {
        desk.lead.willSay(desk.claims + ", is hail covered?", "Keep this quiet. :answer:");
        desk.claims.willSay("Yes.");
        String id = ADMIN.opens(desk.slackChannel, "A skylight broke.").replace("/conversations/", "");
        idle.runUntilIdle();
        Map<String, String> it = Map.of("conversation", id);
        McpCaller owner = new McpCaller(desk.owner);
        McpCaller agent = new McpCaller(desk.owner.tokenOf(desk.claims.name()));
        McpCaller operator = new McpCaller(ADMIN);

        assertThat(editor.result("list_teams", Map.of()).getList("teams.channel"))
                .contains(desk.channel)
                .doesNotContain(desk.slackChannel);
        assertThat(owner.result("list_teams", Map.of())
                        .find("teams", "channel", desk.slackChannel)
                        .getBoolean("canAsk"))
                .isFalse();
        assertThat(operator.result("list_teams", Map.of())
                        .find("teams", "channel", desk.slackChannel)
                        .getBoolean("canAsk"))
                .isTrue();
        assertThat(editor.refusal("get_conversation", it))
                .isEqualTo(problem(403, editor.user().get("/conversations/" + id)));
        assertThat(ADMIN.read("/audit").getList("items.subject")).contains("POST /mcp get_conversation");
        for (McpCaller reader : List.of(owner, agent)) {
            JsonPath part = reader.result("get_conversation", it);
            assertThat(part.getList("messages.items.text"))
                    .isEqualTo(reader.user().read("/conversations/" + id).getList("messages.text"));
            assertThat(part.toString()).contains("is hail covered?").doesNotContain("quiet", "skylight");
        }
        for (McpCaller other : List.of(editor, owner, agent)) {
            assertThat(other.refusal("ask_team", Map.of("channel", desk.slackChannel, "question", "Hail?")))
                    .isEqualTo(problem(
                            403,
                            other.user()
                                    .post(
                                            "/channels/" + desk.slackChannel + "/conversations",
                                            Map.of("text", "Hail?"))));
            assertThat(other.refusal("reply", Map.of("conversation", id, "text", "Hi")))
                    .isEqualTo(problem(
                            403, other.user().post("/conversations/" + id + "/messages", Map.of("text", "Hi"))));
            assertThat(other.result("search_conversations", Map.of("query", "skylight"))
                            .getList("items"))
                    .isEmpty();
        }
        assertThat(operator.result("search_conversations", Map.of("query", "skylight"))
                        .getList("items.conversation"))
                .containsExactly(id);
    }

    @Test
    void a_long_conversation_comes_in_pages() {
        String path = ADMIN.opens(desk.channel, "Line 1");
        for (int line = 2; line <= 21; line++) {
            expect(201, ADMIN.post(path + "/messages", Map.of("text", "Line " + line)));
        }
        String id = path.replace("/conversations/", "");

        String next = editor.result("get_conversation", Map.of("conversation", id, "wait", false))
                .getString("messages.next");

        assertThat(editor.result("get_conversation", Map.of("conversation", id, "wait", false, "cursor", next))
                        .getList("messages.items.text"))
                .containsExactly("Line 21");
    }

    @Test
    void bad_arguments_are_named_and_open_nothing() {
        assertThat(editor.refusal("ask_team", Map.of("channel", desk.channel))).contains("question");
        assertThat(editor.refusal("ask_team", Map.of("channel", desk.channel, "question", 7)))
                .contains("question");
        assertThat(editor.refusal("ask_team", Map.of("channel", desk.channel, "question", " ")))
                .contains("blank");
        assertThat(editor.refusal("ask_team", Map.of("channel", desk.channel, "question", "a\0")))
                .contains("NUL");
        assertThat(editor.refusal("ask_team", Map.of("channel", desk.channel + "x", "question", "Hail?")))
                .contains("The nearest is " + desk.channel);
        assertThat(editor.refusal("get_conversation", Map.of("conversation", "7")))
                .contains("UUID");
        assertThat(editor.refusal("search_conversations", Map.of("cursor", "7")))
                .contains("cursor");
        assertThat(expect(200, editor.call("ask", Map.of())).getInt("error.code"))
                .isEqualTo(-32602);
        assertThat(ADMIN.read("/conversations?channel=" + desk.channel).getList("items"))
                .isEmpty();
    }

    @Test
    void what_is_no_request_of_a_signed_in_client_is_refused() {
        assertThat(expect(400, editor.post("{")).getInt("error.code")).isEqualTo(-32700);
        for (String body :
                List.of("", "null", "{}", "[" + LIST + "]", "{\"jsonrpc\": \"2.0\", \"id\": 1, \"result\": {}}")) {
            assertThat(expect(400, editor.post(body)).getString("error.message"))
                    .as(body)
                    .startsWith("The body must be");
        }
        assertThat(problem(413, editor.post(" ".repeat(1 << 20) + LIST))).contains("1 MB");
        problem(405, editor.user().request().accept("text/event-stream").get(Api.MCP));
        problem(
                415,
                editor.user().request().contentType("text/plain").body(LIST).post(Api.MCP));
        problem(
                403,
                editor.user()
                        .request()
                        .header("Origin", "https://other.test")
                        .contentType("application/json")
                        .body(LIST)
                        .post(Api.MCP));
        Response anonymous = new McpCaller(Client.NOBODY).post(LIST);
        assertThat(problem(401, anonymous)).contains("Authorization: Bearer");
        assertThat(anonymous.header("WWW-Authenticate")).isEqualTo("Bearer");
    }

    private JsonPath ask() {
        return McpCaller.finish(
                idle, editor.start("ask_team", Map.of("channel", desk.channel, "question", "Is hail covered?")));
    }

    private JsonPath reply(JsonPath to, String text) {
        return McpCaller.finish(
                idle, editor.start("reply", Map.of("conversation", to.getString("conversation"), "text", text)));
    }

    private static Map<String, String> idOf(JsonPath result) {
        return Map.of("conversation", result.getString("conversation"));
    }
}
