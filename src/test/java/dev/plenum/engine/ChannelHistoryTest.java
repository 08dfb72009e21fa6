package dev.plenum.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Json;
import dev.plenum.platform.sql.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ChannelHistoryTest extends HostedScene {
    @Inject
    Sql sql;

    @BeforeEach
    void grant() {
        lead.willAlwaysSay(":pass:");
        host(claims, "", "tools: [channel_history], memory: none");
    }

    @Test
    void only_an_agent_that_is_granted_it_finds_and_reads_what_was_asked() {
        fraud.willSay("Restart the gateway.");
        asks(fraud, "the printers are offline");
        UUID printers = id;
        assertThat(fraud.lastRequest().toolNames()).noneMatch(name -> name.startsWith("channel_history"));
        past("The wifi is slow");

        assertThat(use("search", Map.of("words", "printer")))
                .contains(printers.toString(), "Alice: ", "Restart the gateway.")
                .doesNotContain("wifi");
        assertThat(use("read", Map.of("id", printers)))
                .contains("the printers are offline", fraud + ": Restart the gateway.");
        assertThat(use("search", Map.of("days", "a week"))).contains("days is a number");
    }

    @Test
    void it_looks_back_as_far_as_asked_and_goes_on_page_by_page() {
        past("Long ago");
        idle.advance(Duration.ofDays(2));
        UUID oldest = past("Question 0");
        UUID lastShown = past("Question 1");
        for (int i = 2; i <= 20; i++) {
            past("Question " + i);
        }

        assertThat(use("search", Map.of("days", 1)))
                .contains("Question 20", "before " + lastShown)
                .doesNotContain(oldest.toString());
        assertThat(use("search", Map.of("days", 1, "before", lastShown)))
                .contains("Question 0")
                .doesNotContain("Long ago", "older ones");
    }

    @Test
    void it_gives_nothing_of_other_channels_direct_messages_whispers_or_a_persons_account() {
        UUID elsewhere = past("Secret of another channel");
        UUID direct = past("Secret in private");
        UUID account = past("Secret from a mailbox");
        UUID whispered = past("Public question");
        aliceReplies("Secret whisper");
        idle.runUntilIdle();
        sql.change("update conversation set channel = 'demo' where id = ?", elsewhere);
        sql.change("update conversation set chat = 'D1', person = 'slack:U1' where id = ?", direct);
        sql.change("update conversation set used_account = true where id = ?", account);
        sql.change("update message set audience = 'ONE_AGENT' where conversation_id = ? and number > 1", whispered);

        assertThat(use("search", Map.of())).contains("Public question").doesNotContain("Secret");
        assertThat(use("search", Map.of("words", "secret"))).contains("No conversation matches");
        assertThat(use("read", Map.of("id", whispered)))
                .contains("Public question")
                .doesNotContain("Secret");
        for (UUID hidden : List.of(elsewhere, direct, account)) {
            assertThat(use("read", Map.of("id", hidden))).contains("no such conversation");
        }
    }

    @Test
    void what_is_deleted_leaves_the_steps_that_quoted_it() {
        alicePosts("1", "My password is hunter");
        idle.runUntilIdle();
        UUID erased = past("My pin is swordfish");
        use("search", Map.of("words", "password"));
        use("read", Map.of("id", erased));
        String quoting = "select count(*) from step where output ~ 'hunter|swordfish'";
        assertThat(sql.list(quoting, Long.class)).containsExactly(2L);

        edits.delete(team.channel, "1", "1");
        conversations.erase(erased, channel -> {});

        assertThat(sql.list(quoting, Long.class)).containsExactly(0L);
    }

    private UUID past(String text) {
        aliceAsks(text);
        idle.runUntilIdle();
        return id;
    }

    private String use(String verb, Map<String, Object> arguments) {
        claims.willCall("", "channel_history--" + verb, Json.write(arguments)).willSay("Done.");
        asks(claims, "have we seen this before?");
        return claims.lastRequest().toolResults().get(0);
    }
}
