package dev.plenum.runtime;

import static dev.plenum.runtime.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.prompt.Prompt;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.testing.Alongside;
import dev.plenum.testing.Received;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every provider and both remote protocols. */
@Alongside
class EveryWayTest {
    @AutoClose
    private final ScriptedServer server = ScriptedServer.start();

    private final ScriptedAgent claims = server.agent("claims");

    @ParameterizedTest
    @EnumSource
    void a_turn_sends_the_prompt_and_key_and_returns_the_text_and_usage(Way way) {
        claims.willSay("Oui, la grêle est couverte. 雹 🌨");

        Answer.Replied reply = call(way.to(claims)).reply();

        assertThat(reply.text()).isEqualTo("Oui, la grêle est couverte. 雹 🌨");
        assertThat(reply.usage()).isEqualTo(new Answer.Usage(11, 7, 0, 0));
        Received sent = claims.lastRequest();
        assertThat(sent.system()).isEqualTo("You handle claims.");
        assertThat(sent.messages().get(0).content()).startsWith("alice: Is hail covered? Grêle, 雹");
        assertThat(sent.turnPrompt()).endsWith("Your turn.");
        assertThat(sent.header("Upgrade")).isNull();
        assertThat(sent.uri().toString()).doesNotContain(Way.KEY);
        switch (way) {
            case ANTHROPIC -> assertThat(sent.header("x-api-key")).isEqualTo(Way.KEY);
            case GEMINI -> assertThat(sent.header("x-goog-api-key")).isEqualTo(Way.KEY);
            default -> assertThat(sent.header("Authorization")).isEqualTo("Bearer " + Way.KEY);
        }
    }

    @ParameterizedTest
    @EnumSource
    void each_status_has_its_cause_and_is_tried_once(Way way) {
        Map<Integer, Cause> causes = Map.of(
                400,
                Cause.REFUSED,
                401,
                Cause.BAD_KEY,
                402,
                way.to(claims).endpoint() == null ? Cause.OUT_OF_CREDIT : Cause.PAYMENT_REQUIRED,
                403,
                Cause.BAD_KEY,
                404,
                Cause.MISCONFIGURED,
                408,
                Cause.TIMEOUT,
                413,
                Cause.TOO_LONG,
                429,
                Cause.RATE_LIMITED,
                500,
                Cause.SERVER_ERROR,
                529,
                Cause.SERVER_ERROR);

        causes.forEach((status, cause) -> {
            Failure failure = call(way.to(claims.willFail(status))).failure();
            assertThat(failure.cause()).isEqualTo(cause);
            assertThat(failure.detail()).contains("HTTP " + status, "scripted failure");
        });

        assertThat(claims.requests()).hasSize(causes.size());
    }

    @ParameterizedTest
    @EnumSource
    void a_server_that_has_nothing_at_the_path_points_to_the_url(Way way) {
        assertThat(call(way.to(claims.willFail(404))).failure().detail()).contains("Check the URL's path");
        assertThat(call(way.to(claims.willFail(405))).failure().detail()).contains("Check the URL's path");

        claims.willSend(404, Map.of(), "{\"error\": \"model 'x' not found\"}");
        assertThat(call(way.to(claims)).failure().detail()).doesNotContain("URL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            400 | {"error": {"message": "API key not valid. Please pass a valid API key."}} | BAD_KEY
            404 | {"error": "model 'x' not found"}                                          | UNKNOWN_MODEL
            400 | {"error": {"code": "model_not_found"}}                                    | UNKNOWN_MODEL
            400 | {"error": {"message": "prompt is too long: 9 tokens > 8 maximum"}}        | TOO_LONG
            400 | {"error": {"message": "The input token count (9) exceeds the maximum"}}   | TOO_LONG
            500 | {"error": "context deadline exceeded"}                                    | SERVER_ERROR
            502 | <html>Bad gateway</html>                                                  | SERVER_ERROR
            200 | {"error": {"code": 429, "message": "slow down"}}                          | RATE_LIMITED
            200 | {"status": "failed", "output": [], "error": {"code": "server_error"}}     | SERVER_ERROR
            200 | <html>Sign in</html>                                                      | BAD_REPLY
            200 | {"choices": [{"mess                                                       | BAD_REPLY
            200 | {}                                                                        | BAD_REPLY
            """)
    void the_body_refines_the_cause(int status, String body, Cause cause) {
        for (Way way : Way.values()) {
            claims.willSend(status, Map.of(), body);
            assertThat(call(way.to(claims)).failure().cause()).as(way.name()).isEqualTo(cause);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                             | PT7S
            0.5                           | PT0.5S
            Tue, 04 Mar 2031 10:00:42 GMT | PT42S
            Tue, 04 Mar 2031 09:00:00 GMT | PT0S
            soon                          |
            -3                            |
            """)
    void retry_after_is_read_as_seconds_or_a_date(String header, @Nullable Duration expected) {
        for (Way way : Way.values()) {
            claims.willSend(429, Map.of("Retry-After", header), "");
            assertThat(call(way.to(claims)).failure().retryAfter()).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void null_and_empty_content_are_an_empty_text(Way way) {
        claims.will((request, exchange) -> ScriptedAgent.send(exchange, 200, request.replyWith(null)))
                .willSay("");

        assertThat(call(way.to(claims)).reply().text()).isEmpty();
        assertThat(call(way.to(claims)).reply().text()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void text_passes_through_whatever_it_says(Way way) {
        claims.willSay("<think>hm</think>Error: context length exceeded");

        assertThat(call(way.to(claims)).reply().text()).isEqualTo("<think>hm</think>Error: context length exceeded");
        assertThat(claims.requests()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void separate_reasoning_is_no_part_of_the_text(Way way) {
        claims.willSend(
                200,
                Map.of(),
                switch (way) {
                    case OPENAI, CHAT_COMPLETIONS -> """
                    {"choices": [{"message": {"role": "assistant", "reasoning_content": "hm", "content": "Yes."}}]}""";
                    case ANTHROPIC -> """
                    {"content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "Yes."}]}""";
                    case GEMINI -> """
                    {"candidates": [{"finishReason": "STOP",
                      "content": {"parts": [{"thought": true, "text": "hm"}, {"text": "Yes."}]}}]}""";
                    case OLLAMA -> """
                    {"done": true, "message": {"role": "assistant", "thinking": "hm", "content": "Yes."}}""";
                    case RESPONSES -> """
                    {"output": [{"type": "reasoning", "content": [{"text": "hm"}]},
                                {"type": "message", "content": [{"text": "Ye"}, {"text": "s."}]}]}""";
                });

        Answer.Replied reply = call(way.to(claims)).reply();

        assertThat(reply.text()).isEqualTo("Yes.");
        assertThat(reply.usage()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void a_silent_server_times_out(Way way) {
        claims.willHold();

        Failure failure = call(way.to(claims)).within(Duration.ofMillis(100)).failure();

        assertThat(failure.cause()).isEqualTo(Cause.TIMEOUT);
        assertThat(failure.detail()).contains("0.1 s", "processing.turn_timeout");
    }

    @ParameterizedTest
    @EnumSource
    void a_body_that_never_ends_times_out(Way way) {
        claims.will((request, exchange) -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
            new CountDownLatch(1).await();
        });

        assertThat(call(way.to(claims)).within(Duration.ofMillis(200)).failure().cause())
                .isEqualTo(Cause.TIMEOUT);
    }

    @ParameterizedTest
    @EnumSource
    void a_reply_over_the_limit_fails_and_names_it(Way way) {
        claims.willSay("é".repeat(Calls.REPLY_LIMIT / 2), "é".repeat(Calls.REPLY_LIMIT / 2 + 1));

        assertThat(call(way.to(claims)).reply().text()).hasSize(Calls.REPLY_LIMIT / 2);
        assertThat(call(way.to(claims)).failure().detail()).contains("10000 bytes", "plenum.limits.reply");
    }

    @ParameterizedTest
    @EnumSource
    void a_flood_is_hung_up_on_and_not_asked_for_again(Way way) {
        CountDownLatch hungUp = new CountDownLatch(1);
        claims.will((request, exchange) -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                for (int i = 0; i < 4000; i++) {
                    exchange.getResponseBody().write(new byte[64 * 1024]);
                }
            } catch (IOException e) {
                hungUp.countDown();
            }
        });
        List<Prompt.Entry> history =
                Stream.of("a: 1", "b: 2", "c: 3").map(Prompt.Entry::user).toList();

        assertThat(call(way.to(claims)).history(history).failure().cause()).isEqualTo(Cause.TOO_LONG);
        await().until(() -> hungUp.getCount() == 0);
        assertThat(claims.requests()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void a_lost_connection_is_a_passing_failure(Way way) {
        claims.will((request, exchange) -> exchange.close());

        assertThat(call(way.to(claims)).failure().cause()).isEqualTo(Cause.CONNECTION);
    }

    @ParameterizedTest
    @EnumSource
    void a_redirect_does_not_carry_the_key_elsewhere(Way way) {
        ScriptedAgent other = server.agent("other");
        claims.willSend(
                307, Map.of("Location", other.url(Endpoint.Protocol.RESPONSES).toString()), "");

        assertThat(call(way.to(claims)).failure().cause()).isEqualTo(Cause.MISCONFIGURED);
        assertThat(other.requests()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void a_key_that_the_server_repeats_is_hidden_even_where_the_detail_is_cut(Way way) {
        claims.willSend(401, Map.of(), ScriptedAgent.error((Way.KEY + " ").repeat(400)));

        assertThat(call(way.to(claims)).failure().detail())
                .contains("***")
                .doesNotContain("sk")
                .hasSize(1000);
    }

    @Test
    void a_key_that_cannot_be_sent_is_reported_without_showing_it() {
        Failure failure = call(Way.OPENAI.at(claims.baseUrl(Model.Provider.OPENAI), "first\nsecond"))
                .failure();

        assertThat(failure.cause()).isEqualTo(Cause.MISCONFIGURED);
        assertThat(failure.detail()).contains("line break").doesNotContain("first", "second");
    }
}
