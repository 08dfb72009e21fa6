package dev.plenum.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Outcome;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class DeletedTextTest extends HostedScene {
    @Inject
    Sql sql;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void a_turn_that_was_running_keeps_none_of_it(boolean calledOff) {
        lead.willAlwaysSay("Looking.");
        host(claims, "", "tools: [" + tool + "]");
        Held last = claims.willCall("", tool, "{'q': 'swordfish'}").willHold();
        alicePosts("1", "Open");
        alicePosts("2", claims + ", my password is swordfish");
        last.awaitCall();
        assertThat(allOf("step")).contains("swordfish");

        edits.delete(team.channel, "1", "2");
        if (calledOff) {
            conversations.cancel(id);
        }
        last.release(calledOff ? "It is swordfish." : "Noted.");
        idle.runUntilIdle();

        assertThat(allOf("step") + allOf("turn")).doesNotContain("swordfish");
    }

    @Test
    void no_call_starts_once_the_threads_root_is_deleted() {
        host(claims, "", "tools: [" + tool + "]");
        claims.willCall("", tool, "{'q': 'one'}")
                .willCall("", tool, "{'q': 'two'}")
                .willSay("Found.");
        Held first = lookup.willHoldText();
        alicePosts("1", claims + ", look twice");
        first.awaitCall();

        edits.delete(team.channel, "1", "1");
        first.release("found one");
        idle.runUntilIdle();

        assertThat(lookup.requests()).hasSize(1);
        assertThat(outcome()).isEqualTo(Outcome.CANCELLED);
        assertThat(transcript()).isEmpty();
    }

    @Test
    void a_missed_name_goes_with_its_message() {
        lead.willAlwaysSay("Looking.");
        alicePosts("1", "@frauds, look");
        alicePosts("2", "claims.swordfish.eth, look");
        idle.runUntilIdle();
        assertThat(allOf("decision")).contains("swordfish");

        edits.delete(team.channel, "1", "2");

        assertThat(allOf("decision")).contains("frauds").doesNotContain("swordfish");
    }

    private String allOf(String table) {
        return sql.list("select t::text from " + table + " t where conversation_id = ?", String.class, id)
                .toString();
    }
}
