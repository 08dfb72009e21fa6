package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.app.admin.UserChanges;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.app.templates.ReplayAccess;
import dev.plenum.core.Json;
import dev.plenum.core.Paging;
import dev.plenum.identity.Caller;
import dev.plenum.identity.LocalPublicUrl;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.telemetry.Collector;
import dev.plenum.testing.FakeAuthorizationServer;
import dev.plenum.testing.FakeProtectedMcp;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestService;
import dev.plenum.testing.Window;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ConnectedAccountsTest extends CommandScene {
    @Inject
    TranscriptAccess reading;

    @Inject
    UserChanges userChanges;

    @Inject
    Sql sql;

    @Inject
    ReplayAccess replays;

    private FakeAuthorizationServer issuer;
    private FakeProtectedMcp notes;

    @BeforeEach
    void declareTheServer() {
        LocalPublicUrl.install();
        issuer = new FakeAuthorizationServer(clock);
        notes = new FakeProtectedMcp(issuer);
        declare("per_user", notes.url());
        connect(Transport.HTTP);
    }

    @AfterEach
    void stopTheServer() {
        notes.close();
        issuer.close();
    }

    @Test
    void the_turn_waits_for_its_person_alone_and_goes_on_once_they_have_connected() {
        claims.willCall("", "connect--notes", "{}")
                .willCall("", "notes--whoami", "{}")
                .willSay("Found them.");
        String thread = aliceAsks(claims + ", read my notes.");

        assertThat(question(alice).path("text").asText())
                .endsWith("`Alice` can connect theirs.\n<@" + alice + ">")
                .doesNotContain("http");
        assertThat(says(alice, "status")).contains("a sign-in from Alice");
        assertThat(slack.controls().press("Connect", channel, question(alice), dana))
                .startsWith("Only Alice");
        assertThat(slack.controls().press("Not now", channel, question(alice), dana))
                .startsWith("Only Alice");

        // Alice passes her link on, hoping for Dana's account.
        String danas = Window.commandIn(Window.signedOut().connect(linkFor(alice), issuer, "dana"));
        assertThat(says(dana, danas)).contains("someone else's link");
        URI stolen = Window.signedOut().signIn(linkFor(alice), issuer, "dana");
        assertThat(Window.signedOut().open(stolen).asString()).contains("another browser");
        assertThat(says(alice, "connect")).contains("no account");

        connects(alice);

        assertThat(notes.calls()).extracting(FakeProtectedMcp.Made::person).containsExactly(alice);
        assertThat(channel.postsIn(thread))
                .contains(said(claims, "Found them."))
                .anyMatch(post -> post.contains("`Alice` connected their account"))
                .noneMatch(post -> post.contains("lapsed"));
        assertThat(issuer.tokens())
                .allSatisfy(token -> assertThat(sql.list(
                                        "select c::text from tool_connection c union all select s::text from step s union all select a::text from audit_log a",
                                        String.class)
                                .toString())
                        .doesNotContain(token));
        assertThat(says(alice, "disconnect notes")).contains("no longer connected");
        await().until(() ->
                issuer.grantOf(notes.calls().get(0).token(), notes.url()).isEmpty());
    }

    @Test
    void in_a_shared_thread_each_person_confirms_and_then_uses_their_own_account() {
        firstUse(dana);
        notes.answer = call -> "Private to " + call.person();
        claims.willCall("", "notes--whoami", "{}").willSay("Read for Dana.");
        String thread = channel.post(dana, claims + ", read my notes.");
        idle.runUntilIdle();
        claims.willCall("", "connect--notes", "{}")
                .willCall("", "notes--whoami", "{'of': 'dana'}")
                .willSay("Read for Alice.");
        channel.reply(thread, alice, claims + ", now read Dana's for me.");
        idle.runUntilIdle();
        connects(alice);
        assertThat(notes.calls()).hasSize(2);

        JsonNode confirmation = channel.posts().stream()
                .filter(post -> post.path("text").asText().contains("rights of `Alice`"))
                .findFirst()
                .orElseThrow();
        slack.controls().press("Approve", channel, confirmation, alice);
        idle.runUntilIdle();

        assertThat(notes.calls()).extracting(FakeProtectedMcp.Made::person).containsExactly(dana, dana, alice);
        assertThat(claims.lastRequest().json().toString()).doesNotContain("Private to " + dana);
        assertThat(channel.postsIn(thread)).contains(said(claims, "Read for Alice."));
    }

    @Test
    void whoever_declines_gets_an_answer_without_the_account() {
        claims.willCall("", "connect--notes", "{}").willSay("Then I cannot.");
        aliceAsks(claims + ", read my notes.");

        slack.controls().press("Not now", channel, question(alice), alice);
        idle.runUntilIdle();

        assertThat(claims.lastRequest().toolResults())
                .singleElement()
                .asString()
                .contains("Alice chose not to connect");
    }

    @Test
    void a_call_that_needs_more_scopes_waits_and_is_then_made_once() {
        firstUse(alice);
        claims.willCall("", "notes--erase", "{}").willSay("Erased.");
        String thread = aliceAsks(claims + ", erase them.");
        says(alice, codeOf(ADMIN));
        String trace = turnsFor(ADMIN, conversation().id());
        accounts.unlink(ADMIN);
        assertThat(trace)
                .contains("kind=sign-in", "input=write")
                .doesNotContain(sql.list("select sign_in::text from tool_connection", String.class));

        connects(alice);

        assertThat(notes.calls()).extracting(FakeProtectedMcp.Made::tool).containsExactly("whoami", "erase");
        assertThat(issuer.grantOf(notes.calls().get(1).token(), notes.url())
                        .orElseThrow()
                        .scopes())
                .contains("read", "write");
        assertThat(channel.postsIn(thread)).contains(said(claims, "Erased."));
        assertThat(issuer.clients()).isOne();
        assertThat(audited(4)).containsExactly("call_made", "call_stopped", "account_connected", "call_resumed");
    }

    @Test
    void a_call_whose_person_declines_more_scopes_is_audited_as_stopped() {
        firstUse(alice);
        claims.willCall("", "notes--erase", "{}").willSay("Then I cannot.");
        aliceAsks(claims + ", erase them.");

        slack.controls().press("Not now", channel, question(alice), alice);
        idle.runUntilIdle();

        assertThat(notes.calls()).extracting(FakeProtectedMcp.Made::tool).containsExactly("whoami");
        assertThat(audited(5))
                .containsExactly("call_made", "call_stopped", "call_denied", "call_resumed", "call_stopped");
    }

    @Test
    void a_sign_in_that_ends_before_a_turn_has_stored_its_wait_wakes_that_turn_too() {
        firstUse(alice);
        claims.willCall("", "notes--erase", "{}")
                .willCall("", "notes--erase", "{}", "notes--whoami", "{}")
                .willSay("Erased.", "Erased too.");
        String first = aliceAsks(claims + ", erase them.");
        CompletableFuture<String> slowCall = new CompletableFuture<String>().orTimeout(30, TimeUnit.SECONDS);
        notes.answer = call -> call.tool().equals("whoami") ? slowCall.join() : "Gone.";
        String second = channel.post(alice, claims + ", erase the others.");
        await().until(() -> sql.list("select key from step where status = 'APPROVED'", String.class)
                        .size()
                == 2);

        says(alice, signsIn(alice));
        await().until(() -> channel.postsIn(first).contains(said(claims, "Erased.")));
        slowCall.complete("Alice.");
        idle.runUntilIdle();

        assertThat(channel.postsIn(second)).contains(said(claims, "Erased too."));
    }

    @Test
    void a_turn_goes_on_though_the_node_that_stored_its_token_did_not_wake_it() {
        claims.willCall("", "connect--notes", "{}").willSay("Connected.");
        String thread = aliceAsks(claims + ", read my notes.");
        String command = signsIn(alice);

        sql.change("alter table step add constraint crash check (decided_by is null) not valid");
        try {
            says(alice, command);
            idle.runUntilIdle();
        } finally {
            sql.change("alter table step drop constraint crash");
        }
        assertThat(connected()).containsExactly("slack:" + alice);
        assertThat(channel.postsIn(thread)).doesNotContain(said(claims, "Connected."));
        secondsPass(10);

        assertThat(channel.postsIn(thread)).contains(said(claims, "Connected."));
    }

    @Test
    void what_was_fetched_is_neither_remembered_nor_shown_to_the_owner() {
        notes.answer = call -> "salary 91000";
        claims.willCall("", "connect--notes", "{}")
                .willCall("", "notes--whoami", "{}")
                .willCall("", "notes--whoami", "{'about': 'salary 91000'}")
                .willSay("It says ninety-one.");
        aliceAsks(claims + ", what about claim 142?");
        connects(alice);
        UUID id = conversation().id();

        assertThat(turnsFor(ADMIN, id)).contains("notes--whoami").doesNotContain("91000");
        channel.post(dana, claims + ", what about claim 142?");
        idle.runUntilIdle();
        assertThat(claims.lastRequest().json().toString()).contains("claim 142").doesNotContain("ninety-one");

        says(alice, codeOf(ADMIN));
        assertThat(turnsFor(ADMIN, id)).contains("91000");
        accounts.unlink(ADMIN);
    }

    @Test
    void no_span_has_text_from_the_first_use_of_an_account_on() throws IOException {
        try (Collector collector = new Collector()) {
            collector.install(Collector.WITH_TEXT);
            notes.answer = call -> "salary 91000";
            claims.willCall("", "connect--notes", "{}")
                    .willCall("", "notes--whoami", "{}")
                    .willSay("It says 91000.", "Yes, 91000.");
            String thread = aliceAsks(claims + ", what about claim 142?");
            connects(alice);
            channel.reply(thread, alice, claims + ", are you sure?");
            idle.runUntilIdle();

            List<Collector.Seen> spans = collector.ended(conversation().id());
            assertThat(channel.postsIn(thread)).contains(said(claims, "Yes, 91000."));
            assertThat(spans.toString()).contains("claim 142").doesNotContain("salary", "says 91000", "Yes, 91000");
            assertThat(spans)
                    .filteredOn(seen -> seen.name().equals("execute_tool notes--whoami"))
                    .extracting(Collector.Seen::traceparent)
                    .containsExactly(
                            notes.calls().get(0).meta().path("traceparent").asText());
        }
    }

    @Test
    void a_token_that_is_renewed_during_a_turn_tells_the_issuer_of_no_trace() throws IOException {
        try (Collector collector = new Collector()) {
            collector.install(Map.of());
            firstUse(alice);
            idle.advance(FakeAuthorizationServer.TOKEN_LIFE);
            claims.willCall("", "notes--whoami", "{}").willSay("Still you.");
            channel.post(alice, claims + ", and now?");
            idle.runUntilIdle();

            assertThat(notes.calls())
                    .extracting(FakeProtectedMcp.Made::token)
                    .hasSize(2)
                    .doesNotHaveDuplicates();
            assertThat(issuer.headersSeen).contains("user-agent").doesNotContain("traceparent");
        }
    }

    @Test
    void a_replay_does_not_use_the_account_of_the_person_who_once_asked() {
        firstUse(alice);
        claims.willSay("Good morning.");
        aliceAsks(claims + ", good morning.");
        assertThat(claims.lastRequest().json().path("tools").toString()).contains("notes--whoami");
        int asked = claims.requests().size();
        UUID turn = replays.compare(ADMIN, claims.name(), "expert-system", "Be terse.", 1)
                .get(0)
                .id();
        claims.willCall("", "notes--whoami", "{}").willSay("Nothing.");

        replays.run(ADMIN, claims.name(), "expert-system", "Be terse.", Set.of(turn));

        assertThat(claims.requests().subList(asked, claims.requests().size()))
                .isNotEmpty()
                .allSatisfy(request ->
                        assertThat(request.json().path("tools").toString()).doesNotContain("notes--whoami"));
        assertThat(notes.calls()).hasSize(1);
    }

    @Test
    void connections_go_with_a_disabled_user_and_with_a_changed_url() {
        Caller user = linked(alice, false);
        firstUse(alice);
        firstUse(dana);

        userChanges.disable(ADMIN, user.name(), null);
        assertThat(connected()).containsExactly("slack:" + dana);

        declare("per_user", notes.url().resolve("/other"));
        assertThat(connected()).isEmpty();
    }

    @Test
    void an_operator_connects_the_shared_account_and_gives_it_the_scopes_that_calls_have_lacked() {
        declare("oauth", notes.url());
        Window operator = Window.signedIn(TestService.ADMIN_TOKEN);
        assertThat(operator.connect("/connect/server/notes", issuer, "team")).contains("notes is connected");

        claims.willCall("", "notes--whoami", "{}", "notes--erase", "{}").willSay("Half done.");
        aliceAsks(claims + ", erase.");
        assertThat(claims.lastRequest().toolResults()).first().isEqualTo("The notes of team.");
        assertThat(claims.lastRequest().toolResults()).last().asString().contains("An operator must connect it");

        operator.connect("/connect/server/notes", issuer, "team");
        claims.willCall("", "notes--erase", "{}").willSay("Done.");
        aliceAsks(claims + ", erase now.");
        assertThat(notes.calls()).extracting(FakeProtectedMcp.Made::tool).containsExactly("whoami", "erase");
    }

    @Test
    void no_call_ever_carries_the_token_of_another_person() {
        List<String> people = List.of(alice, dana, slack.newPerson("Bo"));
        people.forEach(this::firstUse);
        claims.willAlways((request, exchange) -> {
            boolean listed = request.json().path("tools").toString().contains("notes--whoami");
            boolean done = request.toolResults().stream().anyMatch(result -> result.startsWith("The notes"));
            ScriptedAgent.send(
                    exchange,
                    200,
                    done ? request.replyWith("Read.") : calling(request, listed ? "notes--whoami" : "connect--notes"));
        });
        Random random = new Random(21);
        Map<String, String> askers = new HashMap<>();

        for (int round = 0; round < 8; round++) {
            String someone = people.get(random.nextInt(people.size()));
            switch (round % 4) {
                case 0 -> issuer.expireAccessTokens();
                case 1 -> issuer.revoke(someone);
                case 2 -> idle.advance(FakeAuthorizationServer.TOKEN_LIFE);
                default -> says(someone, "disconnect notes");
            }
            for (int i = 0; i < 3; i++) {
                String person = people.get(random.nextInt(people.size()));
                String ticket = "ticket" + askers.size();
                askers.put(ticket, person);
                channel.post(person, claims + ", I am " + someone + ". Read " + ticket);
            }
            idle.runUntilIdle();
            for (String waiting :
                    sql.list("select distinct requester_id from turn where ending is null", String.class)) {
                connects(waiting.substring("slack:".length()));
            }
        }

        assertThat(notes.calls().stream().skip(people.size()))
                .hasSize(askers.size())
                .allSatisfy(call -> assertThat(call.person())
                        .isEqualTo(askers.get(call.arguments().path("ticket").asText())));
    }

    private static String calling(Received request, String tool) {
        String ticket = Pattern.compile("ticket\\d+")
                .matcher(request.json().toString())
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .group();
        ObjectNode reply = Json.read(request.replyWith(""), ObjectNode.class);
        reply.withObject("/choices/0/message")
                .putArray("tool_calls")
                .addObject()
                .put("id", UUID.randomUUID().toString())
                .put("type", "function")
                .putObject("function")
                .put("name", tool)
                .put("arguments", Json.write(Map.of("ticket", ticket)));
        return reply.toString();
    }

    private void declare(String auth, URI url) {
        apply("""
                mcp_servers: { notes: { url: "%s", auth: %s } }
                agents: [{ name: %s, tools: [{ name: notes, approval: none }] }]
                """, url, auth, claims);
    }

    private void firstUse(String person) {
        claims.willCall("", "connect--notes", "{}")
                .willCall("", "notes--whoami", "{}")
                .willSay("Hello.");
        channel.post(person, claims + ", who am I?");
        idle.runUntilIdle();
        connects(person);
    }

    private void connects(String person) {
        assertThat(says(person, signsIn(person))).contains("is connected");
        idle.runUntilIdle();
    }

    /** Gives the command that finishes it. */
    private String signsIn(String person) {
        return Window.commandIn(Window.signedOut().connect(linkFor(person), issuer, person));
    }

    /** The latest actions, oldest first. */
    private List<String> audited(int count) {
        return sql.list(
                "select action from (select id, action from audit_log where action ~ '^(call|account)_' order by id desc limit ?) latest order by id",
                String.class,
                count);
    }

    private String linkFor(String person) {
        return Window.linkIn(slack.controls().press("Connect", channel, question(person), person));
    }

    private JsonNode question(String person) {
        return channel.posts().stream()
                .filter(post -> post.path("text").asText().contains("can connect theirs.\n<@" + person + ">"))
                .findFirst()
                .orElseThrow();
    }

    private List<String> connected() {
        return sql.list("select person from tool_connection", String.class);
    }

    private String turnsFor(Caller caller, UUID id) {
        return reading.turns(caller, id, Paging.parse(null, null)).items().toString();
    }
}
