package dev.plenum.runtime;

import static dev.plenum.prompt.Prompt.Entry.assistant;
import static dev.plenum.prompt.Prompt.Entry.user;
import static dev.plenum.runtime.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.Failure.Cause;
import dev.plenum.prompt.Prompt;
import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RemoteTest {
    private static final List<Prompt.Entry> HISTORY = List.of(user("alice: a"), user("bob: b"), assistant("c"));

    @AutoClose
    private final ScriptedServer server = ScriptedServer.start();

    private final ScriptedAgent claims = server.agent("claims");

    @Test
    void responses_gets_one_item_a_message_and_the_bound_session() throws IOException {
        UUID session = UUID.randomUUID();
        Call call = call(Way.RESPONSES.to(claims))
                .history(HISTORY)
                .on(ChannelPlatform.SLACK)
                .boundTo(session)
                .build();

        Calls.RUNTIMES.answer(call);

        assertThat(claims.lastRequest().json()).isEqualTo(new ObjectMapper().readTree("""
                {"instructions": "You handle claims.",
                 "input": [{"type": "message", "role": "user", "content": "alice: a"},
                           {"type": "message", "role": "user", "content": "bob: b"},
                           {"type": "message", "role": "assistant", "content": "c"},
                           {"type": "message", "role": "user", "content": "Your turn."}],
                 "conversation": {"id": "%2$s"},
                 "metadata": {"conversationId": "%1$s", "memorySessionId": "%2$s",
                              "platform": "slack", "ensDomain": "claims.acme.137.6022.eth"}}
                """.formatted(
                                call.scene().conversationId(), session)));
    }

    @Test
    void chat_completions_gets_the_system_prompt_first_and_the_conversation_id_while_unbound() throws IOException {
        Call call = call(Way.CHAT_COMPLETIONS.to(claims)).history(HISTORY).build();

        Answer answer = Calls.RUNTIMES.answer(call);

        assertThat(((Answer.Replied) answer).session()).isNull();
        assertThat(claims.lastRequest().json()).isEqualTo(new ObjectMapper().readTree("""
                {"messages": [{"role": "system", "content": "You handle claims."},
                              {"role": "user", "content": "alice: a"},
                              {"role": "user", "content": "bob: b"},
                              {"role": "assistant", "content": "c"},
                              {"role": "user", "content": "Your turn."}],
                 "metadata": {"conversationId": "%1$s", "memorySessionId": "%1$s",
                              "platform": "plenum", "ensDomain": "claims.acme.137.6022.eth"}}
                """.formatted(
                                call.scene().conversationId())));
    }

    @ParameterizedTest
    @EnumSource(names = {"RESPONSES", "CHAT_COMPLETIONS"})
    void a_named_model_is_sent_and_every_attempt_carries_the_turns_id(Endpoint.Protocol protocol) {
        Call call = call(Calls.remote(new Endpoint(claims.url(protocol), protocol, null, "large", false, false)))
                .build();
        claims.willFail(503);

        Calls.RUNTIMES.answer(call);
        Calls.RUNTIMES.answer(call);

        assertThat(claims.requests()).hasSize(2).allSatisfy(sent -> {
            assertThat(sent.header("Idempotency-Key")).isEqualTo(call.turnId().toString());
            assertThat(sent.header("Authorization")).isNull();
            assertThat(sent.json().path("model").asText()).isEqualTo("large");
        });
    }

    @Test
    void an_endpoint_of_the_other_protocol_is_named_as_the_likely_cause() {
        Agent agent = Way.RESPONSES.at(claims.url(Endpoint.Protocol.CHAT_COMPLETIONS));

        assertThat(call(agent).failure().detail()).contains("Does the endpoint speak responses?");
    }

    @Test
    void nothing_that_a_node_takes_for_blank_is_sent() {
        call(Way.RESPONSES.to(claims))
                .history(List.of(user("alice: a"), assistant(""), assistant(" \n"), assistant("\u00a0\u0085\u202f")))
                .reply();

        assertThat(claims.lastRequest().messages()).containsExactly(user("alice: a"), user("Your turn."));
    }

    @Test
    void a_strangers_endpoint_is_called_only_where_it_is_allowed() {
        String url = claims.url(Endpoint.Protocol.RESPONSES).toString();
        claims.willSay("Grêle");

        assertThat(call(Calls.stranger(URI.create(url.replace("127.0.0.1", "agent.test"))))
                        .reply()
                        .text())
                .isEqualTo("Grêle");
        for (String host : List.of("inner.test", "127.0.0.2")) {
            assertThat(call(Calls.stranger(URI.create(url.replace("127.0.0.1", host))))
                            .failure()
                            .detail())
                    .contains("not a public address");
        }
        assertThat(claims.requests()).hasSize(1);
    }

    @Test
    void a_strangers_failures_read_like_any_other_and_each_is_one_request() {
        URI url = claims.url(Endpoint.Protocol.RESPONSES);
        Agent agent = Calls.stranger(url);
        claims.willSend(307, Map.of("Location", url.toString()), "")
                .willFail(408)
                .willFail(429, Duration.ofSeconds(7))
                .willSay("x".repeat(20 * Calls.REPLY_LIMIT));

        assertThat(call(agent).failure().detail()).contains("Redirects are not followed");
        assertThat(call(agent).failure().cause()).isEqualTo(Cause.TIMEOUT);
        assertThat(call(agent).failure().retryAfter()).hasSeconds(7);
        assertThat(call(agent).failure().detail()).contains("plenum.limits.reply");
        assertThat(claims.requests()).hasSize(4);
    }

    @Test
    void an_endpoint_that_forwards_to_openai_is_asked_again_without_metadata() {
        claims.willAlways((request, exchange) -> {
            boolean refused = request.json().has("metadata");
            ScriptedAgent.send(
                    exchange,
                    refused ? 400 : 200,
                    refused
                            ? ScriptedAgent.error("The 'metadata' parameter is only allowed when 'store' is enabled.")
                            : request.replyWith("Covered."));
        });

        assertThat(call(Way.CHAT_COMPLETIONS.to(claims)).reply().text()).isEqualTo("Covered.");

        assertThat(claims.requests()).hasSize(2);
        assertThat(claims.lastRequest().json().has("store")).isFalse();
    }
}
