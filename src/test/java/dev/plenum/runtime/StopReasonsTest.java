package dev.plenum.runtime;

import static dev.plenum.runtime.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.testing.Alongside;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Replies that stop before their end, from every provider and both remote protocols. */
@Alongside
class StopReasonsTest {
    private static final String WARNING = "Warning: this reply was cut off at the model's token limit.";

    @AutoClose
    private final ScriptedServer server = ScriptedServer.start();

    private final ScriptedAgent claims = server.agent("claims");

    @ParameterizedTest
    @EnumSource
    void a_reply_that_was_cut_at_the_token_limit_says_so(Way way) {
        claims.willBeCut("Hail is covered, unless");

        Answer.Replied reply = call(way.to(claims)).reply();

        assertThat(reply.text()).isEqualTo("Hail is covered, unless\n\n" + WARNING);
        assertThat(reply.usage()).isEqualTo(new Answer.Usage(11, 7, 0, 0));
    }

    @ParameterizedTest
    @CsvSource({"ANTHROPIC, model_context_window_exceeded", "OPENAI, model_length", "RESPONSES, ''"})
    void a_cut_has_other_names_too(Way way, String reason) {
        claims.willStop("Hail is", reason);

        assertThat(call(way.to(claims)).reply().text()).endsWith(WARNING);
    }

    @ParameterizedTest
    @EnumSource
    void a_reply_that_was_cut_before_it_said_anything_is_empty_and_the_failure_says_why(Way way) {
        claims.willBeCut("").willBeCut("<think>Let me see");
        Failure empty = new Failure(Cause.EMPTY_REPLY, "The model reached its token limit before it gave an answer.");

        assertThat(call(way.to(claims)).failure()).isEqualTo(empty);
        assertThat(call(way.to(claims)).failure()).isEqualTo(empty);
    }

    @Test
    void the_warning_is_lost_in_neither_code_nor_reasoning() {
        claims.willBeCut("Run:\n```sh\nls").willBeCut("Yes.<think>Or");

        assertThat(call(Way.OPENAI.to(claims)).reply().text()).isEqualTo("Run:\n```sh\nls\n```\n\n" + WARNING);
        assertThat(call(Way.OPENAI.to(claims)).reply().text()).isEqualTo("Yes.\n\n" + WARNING);
    }

    @Test
    void the_warning_leaves_a_pass_alone_and_a_session_on_the_last_line() {
        String session = UUID.randomUUID().toString();
        claims.willBeCut(":pass:").willBeCut("Yes.\n" + session).willBeCut(session);

        assertThat(call(Way.RESPONSES.to(claims)).reply().text()).isEqualTo(":pass:");
        assertThat(call(Way.RESPONSES.to(claims)).reply().text()).isEqualTo("Yes.\n\n" + WARNING + "\n" + session);
        assertThat(call(Way.RESPONSES.to(claims)).reply().text()).isEqualTo(session);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            OPENAI,           content_filter,               REFUSED
            CHAT_COMPLETIONS, content_filter,               REFUSED
            RESPONSES,        content_filter,               REFUSED
            ANTHROPIC,        refusal,                      REFUSED
            GEMINI,           SAFETY,                       REFUSED
            GEMINI,           RECITATION,                   REFUSED
            GEMINI,           PROHIBITED_CONTENT,           REFUSED
            GEMINI,           MALFORMED_FUNCTION_CALL,      SERVER_ERROR
            GEMINI,           UNEXPECTED_TOOL_CALL,         SERVER_ERROR
            OPENAI,           error,                        SERVER_ERROR
            CHAT_COMPLETIONS, insufficient_system_resource, SERVER_ERROR
            GEMINI,           MISSING_THOUGHT_SIGNATURE,    BAD_REPLY
            GEMINI,           OTHER,                        BAD_REPLY
            GEMINI,           NOT_YET_INVENTED,             BAD_REPLY
            """)
    void any_other_early_stop_fails_under_its_own_name(Way way, String reason, Cause cause) {
        claims.willStop("", reason).willStop("Hail is", reason);
        Failure named = new Failure(cause, "The model stopped early: " + reason + ".");

        assertThat(call(way.to(claims)).failure()).isEqualTo(named);
        assertThat(call(way.to(claims)).failure()).isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource({
        "OPENAI, eos",
        "CHAT_COMPLETIONS, other",
        "ANTHROPIC, stop_sequence",
        "GEMINI, FINISH_REASON_UNSPECIFIED"
    })
    void a_servers_own_word_for_the_end_is_no_failure(Way way, String reason) {
        claims.willStop("Covered.", reason);

        assertThat(call(way.to(claims)).reply().text()).isEqualTo("Covered.");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENAI", "CHAT_COMPLETIONS", "RESPONSES"})
    void a_refusal_is_not_taken_for_an_empty_or_broken_reply(Way way) {
        claims.willSend(200, Map.of(), way == Way.RESPONSES ? """
                {"output": [{"type": "message", "content": [{"type": "refusal", "refusal": "I cannot help."}]}]}""" : """
                {"choices": [{"message": {"role": "assistant", "content": null, "refusal": "I cannot help."}}]}""");

        assertThat(call(way.to(claims)).failure())
                .isEqualTo(new Failure(Cause.REFUSED, "The model refused: I cannot help."));
    }
}
