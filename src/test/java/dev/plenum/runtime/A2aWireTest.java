package dev.plenum.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.runtime.telemetry.Collector;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Secret;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CardDiscovery, addresses, keys and errors that no well-behaved agent would show. JSON is written with single quotes. */
class A2aWireTest {
    private static final String KEY = "key-of-the-ledger";
    private static final String HELLO = "{'result': {'message': {'contextId': 'c1', 'parts': [{'text': 'Hello'}]}}}";
    private static final String WORKING =
            "{'result': {'id': 't1', 'contextId': 'c1', 'status': {'state': 'TASK_STATE_WORKING'}}}";

    private final ScriptedServer server = ScriptedServer.start();
    private final ScriptedAgent ledger = server.agent("ledger");
    private final ScriptedAgent rpc = server.agent("rpc");
    private final UnsavedJournal journal = new UnsavedJournal();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void the_first_interface_that_plenum_speaks_gets_its_tenant_and_the_key_in_the_header_that_the_card_names() {
        serve(ledger, """
                {'name': 'Ledger', 'securitySchemes': {'key': {'apiKeySecurityScheme': {'location': 'header', 'name': 'X-Key'}}},
                 'supportedInterfaces': [{'url': '/grpc', 'protocolBinding': 'GRPC', 'protocolVersion': '1.0'},
                   {'url': '/next', 'protocolBinding': 'JSONRPC', 'protocolVersion': '2.0'},
                   {'url': '/rpc', 'protocolBinding': 'JSONRPC', 'protocolVersion': '1.0', 'tenant': 'acme'}]}""");
        answers(200, HELLO);

        assertThat(asking().reply().text()).isEqualTo("Hello");
        assertThat(rpc.lastRequest().header("X-Key")).isEqualTo(KEY);
        assertThat(rpc.lastRequest().header("Authorization")).isNull();
        assertThat(rpc.lastRequest().json().at("/params/tenant").asText()).isEqualTo("acme");
    }

    @Test
    void the_card_at_the_root_counts_only_if_it_leads_to_the_url_that_was_given() {
        serve(server.agent(".well-known"), card(rpc.root()));
        ledger.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 404, "{}"));
        assertThat(asking().failure().detail()).startsWith("No agent card was found");

        rpc.willFail(404);
        answers(200, HELLO);
        assertThat(at(rpc.root()).reply().text()).isEqualTo("Hello");
    }

    @Test
    void another_address_in_a_card_gets_no_key_and_must_be_public() {
        int port = rpc.root().getPort();
        serve(ledger, card("http://agent.test:" + port + "/rpc"));
        answers(401, "{}");
        assertThat(asking().failure().detail()).contains("so it gets no key");
        assertThat(rpc.lastRequest().header("Authorization")).isNull();

        serve(ledger, card("http://inner.test:" + port + "/rpc"));
        assertThat(asking().failure().detail())
                .contains("Its card sends calls to http://inner.test", "not a public address");
        assertThat(rpc.requests()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'name': 'L', 'url': '/rpc', 'preferredTransport': 'GRPC'}                          | no JSON-RPC interface
            {'name': 'L', 'url': 'ftp://agent.test'}                                            | no valid http
            {'name': 'L', 'url': '/rpc', 'capabilities': {'extensions': [{'required': true}]}}  | requires the extension
            <html>                                                                              | No agent card
            """)
    void a_card_that_cannot_be_used_says_why(String card, String why) {
        serve(ledger, card);
        serve(server.agent(".well-known"), "{}");
        assertThat(asking().failure().detail()).contains(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            200 | {'error': {'code': -32009, 'message': 'No'}}                | MISCONFIGURED
            400 | {'error': {'code': -32005, 'message': 'No'}}                | REFUSED
            401 | {'error': {'code': -32600, 'message': 'key-of-the-ledger'}} | BAD_KEY
            402 | {}                                                          | PAYMENT_REQUIRED
            200 | {'result': {}}                                              | BAD_REPLY
            200 | {'result': {'id': 't', 'status': {'state': 'asleep'}}}      | BAD_REPLY
            429 | {}                                                          | RATE_LIMITED
            503 | {}                                                          | SERVER_ERROR
            504 | {}                                                          | UNCONFIRMED
            500 | {'error': {'code': -32603, 'message': 'No'}}                | UNCONFIRMED
            """)
    void each_error_has_its_cause(int status, String body, Failure.Cause cause) {
        serve(ledger, card(rpc.root()));
        answers(status, body);

        Failure failure = asking().failure();
        assertThat(failure.cause()).isEqualTo(cause);
        assertThat(failure.detail()).doesNotContain(KEY);
    }

    @Test
    void a_message_that_was_turned_away_goes_again_and_one_that_may_have_arrived_does_not() {
        serve(ledger, card(rpc.root()));
        Call call = asking().with(TurnContext.alone(journal)).build();
        answers(429, "{}");
        rpc.will((request, exchange) -> exchange.close());

        assertThat(Stream.generate(() ->
                                Calls.failureOf(Calls.RUNTIMES.answer(call)).cause())
                        .limit(3))
                .containsExactly(Failure.Cause.RATE_LIMITED, Failure.Cause.UNCONFIRMED, Failure.Cause.UNCONFIRMED);
        assertThat(rpc.requests()).hasSize(2);
    }

    @Test
    void an_outage_while_a_task_runs_sends_nothing_again() {
        serve(ledger, card(rpc.root()));
        Call call = asking().with(TurnContext.alone(journal)).build();
        answers(200, WORKING);
        answers(502, "{}");
        answers(200, "{'error': {'code': -32001, 'message': 'No'}}");

        assertThat(Calls.RUNTIMES.answer(call)).isEqualTo(Answer.Waiting.paused(Duration.ofMillis(250)));
        assertThat(Calls.failureOf(Calls.RUNTIMES.answer(call)).cause()).isEqualTo(Failure.Cause.SERVER_ERROR);
        assertThat(Calls.failureOf(Calls.RUNTIMES.answer(call)).cause()).isEqualTo(Failure.Cause.TASK_LOST);
        assertThat(rpc.requests())
                .extracting(request -> request.json().path("method").asText())
                .containsExactly("SendMessage", "GetTask", "GetTask");
    }

    @Test
    void an_agent_that_refuses_its_old_context_is_sent_everything_in_a_new_one() {
        serve(ledger, card(rpc.root()));
        answers(200, HELLO);
        answers(200, "{'error': {'code': -32602, 'message': 'Unknown contextId'}}");
        answers(200, HELLO);

        asking().with(TurnContext.alone(nextTurn())).reply();
        asking().with(TurnContext.alone(nextTurn())).reply();

        assertThat(rpc.requests().get(1).json().toString())
                .contains("contextId")
                .doesNotContain("Is hail covered?");
        assertThat(rpc.lastRequest().json().toString())
                .contains("Is hail covered?")
                .doesNotContain("contextId");
    }

    @Test
    void a_call_has_the_traceparent_of_its_span_on_whichever_host() throws IOException {
        serve(ledger, card("http://agent.test:" + rpc.root().getPort() + "/rpc"));
        answers(200, HELLO);
        Call call = asking().build();

        try (Collector collector = new Collector()) {
            collector.exporter(Map.of()).during(call, () -> false, () -> Calls.RUNTIMES.answer(call));

            assertThat(collector.ended(call.scene().conversationId()))
                    .extracting(Collector.Seen::traceparent)
                    .containsExactly(rpc.lastRequest().header("traceparent"));
        }
    }

    @Test
    void data_and_files_in_a_result_are_shown_and_no_address_is_fetched() {
        serve(ledger, card(rpc.root()));
        ScriptedAgent store = server.agent("store");
        answers(200, """
                {'result': {'task': {'id': 't1', 'status': {'state': 'TASK_STATE_COMPLETED', 'message': {'parts': [{'text': 'See these.'}]}},
                 'artifacts': [{'parts': [{'data': {'sum': 9}}, {'filename': 'a.pdf', 'url': '%s'},
                   {'filename': 'b.csv', 'mediaType': 'text/csv', 'raw': 'YSxi'}, {'filename': 'c.png', 'raw': 'AAAA'}]}]}}}""".formatted(store.root()));

        assertThat(asking().reply().text())
                .contains(
                        "```json\n{\n  \"sum\" : 9\n}\n```",
                        "File `a.pdf`: <" + store.root() + ">",
                        "File `b.csv`:\n```\na,b\n```",
                        "`c.png`, that Plenum cannot post")
                .endsWith("See these.");
        assertThat(store.requests()).isEmpty();
    }

    /** With the conversation's tasks, and no steps. */
    private Journal nextTurn() {
        return new UnsavedJournal() {
            @Override
            public List<RemoteTask> remoteTasks(EnsName agent) {
                return journal.remoteTasks(agent);
            }

            @Override
            public void keep(RemoteTask task) {
                journal.keep(task);
            }
        };
    }

    private Calls asking() {
        return at(ledger.root());
    }

    private static Calls at(URI url) {
        return Calls.call(Calls.remote(new Endpoint(url, Endpoint.Protocol.A2A, new Secret(KEY), null, false, false)));
    }

    private static String card(Object url) {
        return "{'name': 'Ledger', 'supportedInterfaces': [{'url': '%s', 'protocolBinding': 'JSONRPC', 'protocolVersion': '1.0'}]}"
                .formatted(url);
    }

    private static void serve(ScriptedAgent place, String json) {
        place.willAlways((request, exchange) -> ScriptedAgent.send(exchange, 200, json.replace('\'', '"')));
    }

    private void answers(int status, String json) {
        rpc.willSend(status, Map.of(), json.replace('\'', '"'));
    }
}
