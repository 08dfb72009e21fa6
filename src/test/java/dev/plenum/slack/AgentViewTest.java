package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Outcome;
import dev.plenum.slack.connection.AppManifest;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackAgentView.Session;
import dev.plenum.testing.FakeSlackApi;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.Held;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AgentViewTest extends ProgressScene {
    private static final List<String> RELEASED_SCOPES = List.of(
            "channels:history",
            "channels:join",
            "channels:read",
            "chat:write",
            "chat:write.customize",
            "commands",
            "files:read",
            "groups:history",
            "groups:read",
            "reactions:write",
            "users:read");

    @Test
    void a_thread_gets_a_title_and_a_stop_button_that_stops() {
        installWithAgentView(Transport.SOCKET);
        Held held = lead.willHold();
        String thread = aliceAsks("Is hail\ncovered?", held);
        assertThat(slack.agentView().sessionOf(thread)).isEqualTo(new Session("processing", "Is hail covered?", alice));
        whileHeld(10);

        slack.agentView().pressStop(channel, thread, slack.newOutsider("Mallory"));
        soon(() -> slack.api().calls("chat.postEphemeral").size() == 1);
        assertThat(conversation().isOpen()).isTrue();

        ObjectNode pressed = slack.agentView().pressStop(channel, thread, alice);
        assertThat(conversation().outcome()).isEqualTo(Outcome.CANCELLED);
        awaitNothingFollowed();
        held.release("Too late.");
        idle.runUntilIdle();
        assertThat(slack.agentView().sessionOf(thread).status()).isEqualTo("active");
        assertThat(lines()).isEmpty();
        assertThat(channel.postsIn(thread)).noneMatch(post -> post.contains("Too late"));

        lead.willSay("Which roof? :wait:");
        channel.reply(thread, alice, "@" + FakeSlack.BOT_USER + " and wind?");
        idle.runUntilIdle();
        slack.events().deliver(pressed);
        assertThat(conversation().isOpen()).isTrue();
    }

    @Test
    void the_button_goes_after_a_limit_and_when_it_is_pressed_with_nothing_running() {
        installWithAgentView(Transport.HTTP);
        Held held = lead.willHold();
        String thread = aliceAsks("Hail?", held);
        slack.api().next("agents.sessions.setStatus", FakeSlackApi.rateLimits(60), FakeSlackApi.rateLimits(60));
        held.release("Covered. :answer:");
        idle.runUntilIdle();
        secondsPass(15);
        secondsPass(60);
        assertThat(slack.api().calls("agents.sessions.setStatus")).hasSize(3);
        assertThat(slack.agentView().sessionOf(thread).status()).isEqualTo("processing");

        slack.agentView().pressStop(channel, thread, alice);
        awaitStatus(thread, "active");
        assertThat(conversation().outcome()).isEqualTo(Outcome.CONCLUDED);
    }

    @Test
    void progress_follows_a_chat_to_its_latest_message_and_the_person_can_go_on_after_a_stop() {
        installWithAgentView(Transport.HTTP);
        apply("channels: [{id: %s, direct_messages: true}]", channel.id());
        FakeSlackChannel chat = slack.chatWith(alice);
        Held held = lead.willHold();
        String first = chat.post(alice, "Hail?");
        held.awaitCall();
        awaitStatus(first, "processing");
        whileHeld(10);
        assertThat(chat.progressLines()).hasSize(1);

        String second = chat.post(alice, "On the roof");
        awaitStatus(second, "processing");
        awaitStatus(first, "active");
        whileHeld(10);
        assertThat(chat.progressLines())
                .extracting(line -> line.path("thread_ts").asText())
                .containsExactly(second);

        slack.agentView().pressStop(chat, second, alice);
        awaitStatus(second, "active");
        soon(() -> chat.progressLines().isEmpty());
        held.release("Too late.");
        lead.willSay("Wind is covered. :answer:");
        String third = chat.post(alice, "Wind, then?");
        idle.runUntilIdle();
        assertThat(chat.postsIn(third)).containsExactly(said(lead, "Wind is covered."));
    }

    @Test
    void opening_the_messages_tab_suggests_what_the_experts_know() {
        installWithAgentView(Transport.HTTP);
        apply("""
                agents:
                  - {name: %s, attributes: {expertise: hail and storm claims}}
                channels: [{id: %s, direct_messages: true}]
                """, claims.name(), channel.id());

        slack.agentView().openMessages(alice, "D0ALICE");

        soon(() -> !slack.agentView().promptsIn("D0ALICE").isEmpty());
        assertThat(slack.agentView().promptsIn("D0ALICE")).singleElement().satisfies(prompt -> {
            assertThat(prompt.path("title").asText()).isEqualTo("hail and storm claims");
            assertThat(prompt.path("message").asText()).contains("hail and storm claims");
        });
    }

    @Test
    void an_app_from_the_released_manifest_works_and_is_told_what_the_current_one_adds() {
        slack.api().grant(RELEASED_SCOPES);
        connect(Transport.HTTP);
        lead.willSay("Covered. :answer:");
        assertThat(channel.postsIn(aliceAsks("Hail?"))).containsExactly(said(lead, "Covered."));
        assertThat(slackPage()).contains("<code>im:history</code>", "direct messages", "<code>--agent-view</code>");

        installWithAgentView(Transport.HTTP);
        assertThat(slackPage()).contains("connected").doesNotContain("What the current manifest adds");
    }

    private void installWithAgentView(Transport transport) {
        JsonNode manifest = FakeSlack.parse(AppManifest.json(null, null, Set.of(AppManifest.Extra.AGENT_VIEW)));
        assertThat(manifest.at("/settings/event_subscriptions/bot_events"))
                .extracting(JsonNode::asText)
                .contains("agent_session_stopped", "message.im", "app_home_opened");
        slack.api()
                .grant(manifest.at("/oauth_config/scopes/bot")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        connect(transport);
    }

    private void awaitStatus(String thread, String status) {
        soon(() -> slack.agentView().sessionOf(thread).status().equals(status));
    }

    private static String slackPage() {
        return Request.bearing(TestService.ADMIN_TOKEN).get("/settings/slack").asString();
    }
}
