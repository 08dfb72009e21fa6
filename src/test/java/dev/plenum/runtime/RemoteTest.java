package dev.plenum.runtime;

import static dev.plenum.prompt.Prompt.Entry.assistant;
import static dev.plenum.prompt.Prompt.Entry.user;
import static dev.plenum.runtime.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plenum.prompt.Prompt;
import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.io.IOException;
import java.util.List;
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
                .in("C07")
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
    @EnumSource
    void a_named_model_is_sent_and_every_attempt_carries_the_turns_id(Endpoint.Protocol protocol) {
        Call call = call(Calls.remote(new Endpoint(claims.url(protocol), protocol, null, "large")))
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
}
