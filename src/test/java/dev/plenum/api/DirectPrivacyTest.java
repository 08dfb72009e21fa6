package dev.plenum.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Wording;
import dev.plenum.platform.sql.Sql;
import dev.plenum.slack.CommandScene;
import dev.plenum.team.Model;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Every route that reads is found by its annotation, so one that is added later is tried too. */
@QuarkusTest
class DirectPrivacyTest extends CommandScene {
    private static final String MARK = "zzhush";

    @Inject
    Sql sql;

    private final Random random = new Random(20);
    private final List<String> secrets = new ArrayList<>();
    private final StringBuffer logged = new StringBuffer();
    private final Handler listener = new Handler() {
        @Override
        public void publish(LogRecord line) {
            logged.append(new SimpleFormatter().format(line));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @AfterEach
    void stopListening() {
        Logger.getLogger("").removeHandler(listener);
    }

    @Test
    void nobody_reads_a_direct_message_by_any_route() {
        Logger.getLogger("").addHandler(listener);
        Client owner = Client.member();
        Client member = Client.member();
        apply("""
                function_tools: { look: { description: Looks, url: "%s" } }
                agents: [{name: %s, owner: %s, memory: shared, tools: [look]}]
                channels: [{id: desk, direct_messages: true, agents: [%s, %2$s]}]
                """, fraud.baseUrl(Model.Provider.OPENAI), claims, owner.name(), lead);
        connect(Transport.HTTP);
        chatAtRandom();
        // The same readers do find an ordinary conversation, so the routes are being reached.
        String ordinary = member.opens("desk", claims + ", is hail covered?");
        idle.runUntilIdle();
        assertThat(owner.get(ordinary + "/turns").asString()).contains("is hail covered?");
        List<String> ids = sql.list("select id::text from conversation where chat is not null", String.class);
        assertThat(ids).hasSize(2);

        List<String> paths =
                readingRoutes().flatMap(route -> filled(route, ids)).toList();
        assertThat(paths).contains("/conversations/" + ids.get(0) + "/trace/1", Api.ROOT + "/team");
        for (Client reader : List.of(Client.ADMIN, owner, member, owner.tokenOf(claims.name()))) {
            // Every page refuses an agent.
            for (String path : reader.name().equals(claims.name())
                    ? paths.stream().filter(route -> route.startsWith(Api.ROOT)).toList()
                    : paths) {
                assertSilent(reader, path, Request.bearing(reader.token()).get(path));
            }
            tryTemplates(reader, ids);
            tryMcp(new McpCaller(reader), ids);
            assertThat(reader.read("/conversations?q=" + secrets.get(0)).getList("items"))
                    .isEmpty();
            assertThat(reader.post("/conversations/" + ids.get(0) + "/messages", Map.of("text", "Hello"))
                            .statusCode())
                    .isEqualTo(403);
        }

        assertThat(logged.toString()).contains("gave no reply").doesNotContain(MARK);
        assertThat(Client.ADMIN.read("/tool-sources/look").getList("failures")).isEmpty();
        assertThat(member.get("/conversations").asString()).doesNotContain(ids);
        assertThat(member.get("/conversations/" + ids.get(0) + "/cost").statusCode())
                .isEqualTo(403);
        assertThat(Client.ADMIN.get("/conversations").asString()).contains(ids).doesNotContain("Alice");
        assertThat(Client.ADMIN.read("/conversations/" + ids.get(0) + "/cost").getList("agents"))
                .isNotEmpty();
        assertThat(Visitor.of(Client.ADMIN)
                        .request()
                        .get("/conversations/" + ids.get(0))
                        .asString())
                .contains("A direct conversation is private");
    }

    /** Leaves a closed and an open conversation, with files, tool calls, failures, edits and memory. */
    private void chatAtRandom() {
        for (int round = 0; round < 6; round++) {
            String person = round < 3 ? alice : dana;
            FakeSlackChannel chat = slack.chatWith(person);
            lead.willSay(claims + ", " + secret());
            if (round == 1) {
                claims.willSend(400, Map.of(), ScriptedAgent.error(secret()));
            } else {
                fraud.willSend(round == 4 ? 500 : 200, Map.of(), secret());
                claims.willCall(secret(), "look", "{'for': '" + secret() + "'}").willSay(secret());
            }
            lead.willSay(secret() + (round == 5 ? " :wait:" : round == 2 || random.nextBoolean() ? " :answer:" : ""));
            ObjectNode message = chat.message(person, secrets.get(0) + " claim 4711 " + secret());
            message.withArray("files")
                    .add(slack.extras().file(secret() + ".txt", "text/plain", ("Filed: " + secret()).getBytes(UTF_8)));
            String ts = chat.send(message);
            idle.runUntilIdle();
            if (random.nextBoolean()) {
                chat.edit(ts, secrets.get(0) + " " + secret());
            }
        }
        assertThat(readBy(claims)).contains(MARK);
        assertThat(readBy(lead)).contains("Filed: " + MARK);
    }

    private String secret() {
        secrets.add(MARK + random.nextInt(1_000_000));
        return secrets.get(secrets.size() - 1);
    }

    private void tryTemplates(Client reader, List<String> ids) {
        Map<String, String> templates = Map.of(claims.name(), "expert-system", lead.name(), "facilitator-system");
        templates.forEach((agent, key) -> {
            String path = "/agents/" + agent + "/templates/" + key;
            assertSilent(reader, path, reader.post(path + "/compare", Map.of("content", "Answer.")));
            for (String id : ids) {
                Response preview = reader.post(path + "/preview", Map.of("content", "Answer.", "conversation", id));
                assertThat(preview.statusCode()).isEqualTo(403);
                assertSilent(reader, path, preview);
            }
        });
    }

    private void tryMcp(McpCaller editor, List<String> ids) {
        for (String id : ids) {
            assertSilent(editor.user(), Api.MCP, editor.call("get_conversation", Map.of("conversation", id)));
            assertThat(editor.refusal("reply", Map.of("conversation", id, "text", "Hello")))
                    .isEqualTo(Wording.of("direct.private"));
        }
        assertThat(editor.result("search_conversations", Map.of()).toString())
                .contains("is hail covered?")
                .doesNotContain(MARK);
        assertThat(editor.result("search_conversations", Map.of("query", secrets.get(0)))
                        .getList("items"))
                .isEmpty();
    }

    private static void assertSilent(Client reader, String path, Response response) {
        assertThat(response.statusCode()).as("%s for %s", path, reader.name()).isLessThan(500);
        assertThat(response.asString()).as("%s for %s", path, reader.name()).doesNotContain(MARK);
    }

    private static Stream<String> readingRoutes() {
        return Stream.of("dev.plenum.api", "dev.plenum.dashboard")
                .flatMap(Routes::in)
                .filter(method -> method.isAnnotationPresent(GET.class))
                .map(Routes::pathOf)
                // These check the service's connections, and read no conversation.
                .filter(path -> !path.matches(".*/(slack|checks|sign-in|connect/).*"));
    }

    /** The route with what would lead to a direct conversation in the place of each parameter. */
    private Stream<String> filled(String route, List<String> ids) {
        int open = route.indexOf('{');
        if (open < 0) {
            return Stream.of(route);
        }
        int close = route.indexOf('}');
        String before = route.substring(0, open);
        List<String> values;
        if (before.endsWith("/conversations/")) {
            values = ids;
        } else if (before.endsWith("/agents/")) {
            values = List.of(claims.name(), lead.name());
        } else if (before.endsWith("/tool-sources/") || before.endsWith("/tools/")) {
            values = List.of("look");
        } else if (before.endsWith("/channels/")) {
            values = List.of("desk");
        } else if (before.endsWith("/memory/")) {
            values = sql.list("select distinct session::text from memory where person is not null", String.class);
            assertThat(values).isNotEmpty();
        } else if (before.endsWith("/files/")) {
            values = sql.list(
                    "select id::text from attachment where conversation_id = ?::uuid limit 1",
                    String.class,
                    ids.stream().filter(before::contains).findFirst().orElseThrow());
            assertThat(values).isNotEmpty();
        } else if (before.endsWith("/templates/")) {
            values = List.of(before.contains(lead.name()) ? "facilitator-system" : "expert-system");
        } else {
            values = List.of("1", Integer.toString(2 + random.nextInt(4)));
        }
        return values.stream().flatMap(value -> filled(before + value + route.substring(close + 1), ids));
    }
}
