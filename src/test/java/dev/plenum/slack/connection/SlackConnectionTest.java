package dev.plenum.slack.connection;

import static dev.plenum.testing.FakeSlack.SIGNING_SECRET;
import static dev.plenum.testing.FakeSlackApi.refuses;
import static dev.plenum.testing.FakeSlackEvents.payload;
import static dev.plenum.testing.FakeSlackEvents.signed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.bolt.request.RequestHeaders;
import dev.plenum.core.Refusal;
import dev.plenum.slack.Listener;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.SlackScene;
import dev.plenum.team.Secret;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SlackConnectionTest extends SlackScene {
    @Inject
    Connections connections;

    @Inject
    DataSource database;

    @Test
    void an_unsigned_wrongly_signed_stale_or_future_request_gets_401_and_stores_nothing() {
        connect(Transport.HTTP);
        String body = payload(channel.message(alice, "Hail?")).toString();
        Instant now = clock.instant();

        assertThat(List.of(
                        Map.<String, String>of(),
                        Map.of("X-Slack-Request-Timestamp", "soon", "X-Slack-Signature", "v0="),
                        signed(body, "another-secret", now),
                        signed(body + " ", SIGNING_SECRET, now),
                        signed(body, SIGNING_SECRET, now.minusSeconds(301)),
                        signed(body, SIGNING_SECRET, now.plusSeconds(301))))
                .extracting(headers -> slack.events().post(body, headers).join().statusCode())
                .containsOnly(401);
        assertThat(transcript()).isEmpty();
    }

    @Test
    void without_a_signing_secret_no_request_is_trusted() {
        connect(Transport.SOCKET);
        slack.events().sendTo(eventsUrl);

        assertThat(postSigned(payload(channel.message(alice, "Hail?")).toString())
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void slacks_check_of_the_address_gets_its_challenge_back() {
        connect(Transport.HTTP);

        assertThat(postSigned("{\"type\":\"url_verification\",\"challenge\":\"c4\"}")
                        .body())
                .isEqualTo("c4");
    }

    @Test
    void a_broken_or_oversized_body_is_refused() {
        connect(Transport.HTTP);

        assertThat(postSigned("{\"type\":").statusCode()).isEqualTo(400);
        assertThat(postSigned("x".repeat(1_100_000)).statusCode()).isEqualTo(413);
    }

    @Test
    void an_event_that_could_not_be_stored_is_not_acknowledged_and_its_retry_counts() throws SQLException {
        connect(Transport.HTTP);
        var message = channel.message(alice, "unstorable");

        sql("alter table message add constraint test_fault check (text <> 'unstorable') not valid");
        try {
            assertThat(slack.events().offer(message).join()).isFalse();
        } finally {
            sql("alter table message drop constraint test_fault");
        }
        channel.send(message);

        assertThat(transcript()).containsExactly("Alice: unstorable");
    }

    @Test
    void a_wrong_token_is_refused_by_name_and_the_open_connection_stays() {
        connect(Transport.SOCKET);
        SlackCredentials good = setup(Transport.SOCKET);

        assertThatThrownBy(() -> workspace.open(
                        new SlackCredentials(good.apiUrl(), new Secret("xoxb-no"), good.appToken(), null, 0)))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith("Slack refused SLACK_BOT_TOKEN (invalid_auth).");
        assertThatThrownBy(() -> workspace.open(
                        new SlackCredentials(good.apiUrl(), good.botToken(), new Secret("xapp-no"), null, 0)))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith("Slack refused SLACK_APP_TOKEN (invalid_auth).");

        aliceAsks("Still there?");
        assertThat(transcript()).containsExactly("Alice: Still there?");
    }

    @Test
    void a_revoked_token_shows_with_its_fix_until_slack_takes_it_again() {
        connect(Transport.SOCKET);
        slack.api().next("auth.test", refuses("token_revoked"));
        await().untilAsserted(() -> assertThat(workspace.status().state()).isEqualTo(Workspace.State.CONNECTED));

        workspace.recheckToken();
        assertThat(workspace.status().state()).isEqualTo(Workspace.State.FAILING);
        assertThat(List.of("/", "/settings/slack"))
                .allSatisfy(path -> assertThat(Request.bearing(TestService.ADMIN_TOKEN)
                                .get(path)
                                .asString())
                        .contains("token_revoked", "Copy the Bot User OAuth Token")
                        .doesNotContain("All is well"));

        workspace.recheckToken();
        assertThat(workspace.status().state()).isEqualTo(Workspace.State.CONNECTED);
    }

    @Test
    void an_event_with_another_secret_shows_until_one_matches() {
        connect(Transport.HTTP);
        String body = payload(channel.message(alice, "Hail?")).toString();

        slack.events().post(body, Map.of()).join();
        assertThat(workspace.status().state()).isEqualTo(Workspace.State.CONNECTED);
        slack.events()
                .post(body, signed(body, "another-secret", clock.instant()))
                .join();
        assertThat(workspace.status().detail()).contains("did not match the signing secret");

        postSigned(body);
        assertThat(workspace.status().state()).isEqualTo(Workspace.State.CONNECTED);
    }

    @Test
    void an_outage_at_the_start_is_waited_out() {
        slack.api().down(true);
        workspace.open(setup(Transport.SOCKET));
        assertThat(workspace.status().state()).isEqualTo(Workspace.State.CONNECTING);

        slack.api().down(false);

        await().until(() -> workspace.status().equals(new Workspace.Status(Workspace.State.CONNECTED, "Acme")));
        aliceAsks("Hail?");
        assertThat(transcript()).containsExactly("Alice: Hail?");
    }

    @Test
    void posts_wait_out_an_outage_while_the_conversation_goes_on() {
        connect(Transport.SOCKET);
        lead.willSay("Covered. :end:", "Hail is covered.");
        slack.api().down(true);

        String thread = aliceAsks("Hail?");
        secondsPass(2);
        assertThat(conversation().isOpen()).isFalse();
        assertThat(channel.posts()).isEmpty();

        slack.api().down(false);
        secondsPass(2);
        assertThat(channel.postsIn(thread))
                .containsExactly(said(lead, "Covered. :end:"), said(lead, "Hail is covered."));
    }

    @Test
    void a_socket_that_ends_is_replaced_even_if_slack_refuses_at_first() {
        connect(Transport.SOCKET);
        String thread = aliceAsks("One");

        slack.events().askToReconnect();
        channel.reply(thread, alice, "Two");
        slack.api().next("apps.connections.open", refuses("internal_error"));
        slack.events().dropSockets();
        channel.reply(thread, alice, "Three");

        assertThat(transcript()).containsExactly("Alice: One", "Alice: Two", "Alice: Three");
    }

    @Test
    void events_spread_over_two_sockets_make_one_transcript() {
        connect(Transport.SOCKET);
        lead.willSay("Which roof?", "Thanks.");
        try (Connection other = connections.to(setup(Transport.SOCKET))) {
            other.start();
            slack.events().awaitSockets(2);

            String thread = aliceAsks("Hail?");
            // The echo took the second socket's turn; this gives it the reply.
            slack.events().deliver(FakeSlack.json("{'type':'emoji_changed'}"));
            channel.reply(thread, alice, "Mine");
            idle.runUntilIdle();
        }

        assertThat(transcript())
                .containsExactly("Alice: Hail?", said(lead, "Which roof?"), "Alice: Mine", said(lead, "Thanks."));
    }

    @Test
    void the_echo_of_a_post_takes_no_thread_and_all_other_news_of_it_is_heard() {
        connect(Transport.HTTP);
        ObjectNode post = channel.event()
                .put("bot_id", FakeSlack.BOT_ID)
                .put("username", lead.name())
                .put("text", "Covered.");
        List<ObjectNode> echoes = List.of(
                post, post.deepCopy().put("subtype", "bot_message"), channel.message(FakeSlack.BOT_USER, "Noted."));
        List<ObjectNode> news = List.of(
                post.deepCopy().put("bot_id", "B0OTHER"),
                channel.event().put("subtype", "message_changed").set("message", post),
                channel.event().put("subtype", "message_deleted").set("previous_message", post),
                channel.message(FakeSlack.BOT_USER, "").put("subtype", "channel_archive"),
                channel.message(FakeSlack.BOT_USER, "").put("type", "member_left_channel"));
        List<JsonNode> heard = new ArrayList<>();
        Listener listener = new Listener() {
            @Override
            public void on(SlackEvent event, SlackContext link) {
                heard.add(event.json());
            }
        };
        AtomicInteger handOvers = new AtomicInteger();

        try (Dispatcher dispatcher = new Dispatcher(workspace.connection().link(), List.of(listener), work -> {
            handOvers.incrementAndGet();
            work.run();
        })) {
            assertThat(Stream.concat(echoes.stream(), news.stream()))
                    .extracting(event -> dispatcher
                            .http(payload(event).toString(), () -> new RequestHeaders(Map.of()))
                            .join()
                            .getStatusCode())
                    .containsOnly(200);
        }

        assertThat(heard).isEqualTo(news);
        assertThat(handOvers).hasValue(news.size());
    }

    private HttpResponse<String> postSigned(String body) {
        return slack.events()
                .post(body, signed(body, SIGNING_SECRET, clock.instant()))
                .join();
    }

    private void sql(String statement) throws SQLException {
        try (var connection = database.getConnection();
                var sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }
}
