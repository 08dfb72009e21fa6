package dev.plenum.team.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Outcome;
import dev.plenum.engine.intake.AppConversations;
import dev.plenum.engine.intake.Approvals;
import dev.plenum.engine.intake.Conversations;
import dev.plenum.history.search.Transcripts;
import dev.plenum.team.Model;
import dev.plenum.team.Schedule;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.TeamEditor;
import dev.plenum.testing.Idle;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The tutorial's team as it is shipped, with its real tool server. Only its model is scripted. */
@QuarkusTest
class HelpDeskExampleTest {

    private static final ChannelId DESK = new ChannelId("it-desk");

    @Inject
    TeamEditor editor;

    @Inject
    EditContext checks;

    @Inject
    TeamFiles files;

    @Inject
    TeamDirectory directory;

    @Inject
    Conversations conversations;

    @Inject
    AppConversations apps;

    @Inject
    Approvals approvals;

    @Inject
    Transcripts transcripts;

    @Inject
    Idle idle;

    @Test
    void it_unlocks_an_account_once_that_is_approved_and_its_digest_finds_the_request() {
        try (ScriptedServer server = ScriptedServer.start()) {
            ScriptedAgent model = server.agent("model");
            load(model);
            model.willSay("accounts.it.eth, unlock reception.")
                    .willCall("", "directory--status", "{'account': 'reception'}")
                    .willCall("", "directory--unlock", "{'account': 'reception'}")
                    .willSay("It is open again.", ":answer:");

            UUID id = conversations.open(
                    DESK, Author.person("user:admin", "admin", List.of()), "Reception is locked out.");
            idle.runUntilIdle();
            assertThat(model.lastRequest().toolResults()).containsExactly("The account reception is locked.");
            approvals.decide(approvals.waitingIn(id).get(0).approval(), true, "admin");
            idle.runUntilIdle();

            assertThat(model.requests().get(3).toolResults()).endsWith("The account reception is unlocked.");
            assertThat(transcripts.summary(id).outcome()).isEqualTo(Outcome.CONCLUDED);

            model.willCall("", "channel_history--search", "{'days': 7}").willSay("One lock-out. :answer:");
            Schedule digest = directory
                    .current()
                    .requireChannel(DESK)
                    .schedule("Weekly digest")
                    .orElseThrow();
            QuarkusTransaction.requiringNew().run(() -> apps.run(DESK, digest));
            idle.runUntilIdle();
            assertThat(model.lastRequest().toolResults().get(0)).contains("Reception is locked out.");
        }
    }

    private void load(ScriptedAgent model) {
        // The file gives no base_url, so this one stays.
        files.apply(
                "models: {main: {provider: openai, model: scripted, base_url: '%s'}}"
                        .formatted(model.baseUrl(Model.Provider.OPENAI))
                        .getBytes(UTF_8),
                "admin");
        TeamFile file = TeamFile.onDisk(
                Path.of("examples/it-desk/team.yaml"), Map.of("OPENAI_API_KEY", "none"), checks.limits());
        QuarkusTransaction.requiringNew()
                .run(() -> editor.edit(team -> file.apply(file.change(), team, "admin", checks)));
        assertThat(file.warnings()).isEmpty();
    }
}
