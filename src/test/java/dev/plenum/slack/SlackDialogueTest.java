package dev.plenum.slack;

import static dev.plenum.testing.FakeSlackApi.losesTheAnswer;
import static dev.plenum.testing.FakeSlackApi.rateLimits;
import static dev.plenum.testing.FakeSlackApi.refuses;
import static dev.plenum.testing.FakeSlackApi.works;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Outcome;
import dev.plenum.slack.connection.AppManifest;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.TeamDirectory;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackChannel;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class SlackDialogueTest extends SlackScene {
    @Inject
    TeamDirectory directory;

    @ParameterizedTest
    @EnumSource
    void a_question_is_answered_and_concluded_in_its_thread(Transport transport) {
        channel.purpose("Home insurance &amp; claims");
        connect(transport);
        lead.willSay(claims.name() + ", is hail covered?", "That settles it. :end:", "Hail is covered.");
        claims.willSay("Yes, under section 4.");

        String thread = aliceAsks("Grêle broke my roof. Am I covered?");

        assertThat(channel.postsIn(thread))
                .containsExactly(
                        said(lead, claims.name() + ", is hail covered?"),
                        said(claims, "Yes, under section 4."),
                        said(lead, "That settles it. :end:"),
                        said(lead, "Hail is covered."));
        assertThat(conversation().outcome()).isEqualTo(Outcome.CONCLUDED);
        assertThat(transcript()).hasSize(5).startsWith("Alice: Grêle broke my roof. Am I covered?");
        assertThat(lead.requests().get(0).system()).contains("Home insurance & claims");
        assertThat(readBy(claims))
                .startsWith(said(lead, claims.name() + ", is hail covered?"))
                .doesNotContain("Grêle");
    }

    @Test
    void naming_a_human_agent_notifies_their_person_who_answers_under_that_name() {
        connect(Transport.SOCKET);
        lead.willSay(danaAgent + ", may we pay?");

        String thread = aliceAsks("Can this be paid?");
        channel.reply(thread, dana, "Yes, tell @" + alice);

        assertThat(channel.postsIn(thread)).containsExactly(said(lead, danaAgent + ", may we pay?\n<@" + dana + ">"));
        assertThat(channel.posts().get(0).at("/blocks/1/text/text").asText()).isEqualTo("<@" + dana + ">");
        assertThat(transcript()).endsWith(danaAgent + ": Yes, tell @Alice");
    }

    @Test
    void a_reply_can_neither_ping_nor_unfurl() {
        connect(Transport.SOCKET);
        claims.willSay("<!channel> payout frozen, @here and <!subteam^S01> take note https://example.com");

        aliceAsks(claims.name() + ", any news?");

        var form = slack.api().calls(POST).get(0).form();
        assertThat(List.of(form.get("text"), form.get("blocks")))
                .allSatisfy(shown -> assertThat(shown).contains("payout frozen").doesNotContain("<!", "@here"));
        assertThat(List.of(form.get("unfurl_links"), form.get("unfurl_media"), form.get("link_names")))
                .containsOnly("0");
    }

    @Test
    void a_long_reply_appears_whole_in_order_and_under_its_name_though_slack_resists() {
        connect(Transport.SOCKET);
        List<String> lines = IntStream.range(0, 400)
                .mapToObj(i -> "row " + i + " " + fraud.name())
                .toList();
        claims.willSay("```\n" + String.join("\n", lines) + "\n```");
        fraud.willSay("Seen.");
        slack.api().next(POST, works(), rateLimits(3), works(), refuses("invalid_blocks"), works(), losesTheAnswer());

        aliceAsks(claims.name() + ", list them");
        secondsPass(3);
        secondsPass(2);

        var parts = channel.posts().subList(0, channel.posts().size() - 1);
        assertThat(parts).extracting(post -> post.get("username").asText()).containsOnly(claims.name());
        assertThat(parts.stream().flatMap(post -> post.get("text").asText().lines()))
                .filteredOn(line -> !line.equals("```"))
                .isEqualTo(lines);
        assertThat(transcript()).hasSize(3).endsWith(said(fraud, "Seen."));
        assertThat(fraud.requests()).hasSize(1);
    }

    @Test
    void sixty_headings_all_appear_as_markdown() {
        connect(Transport.SOCKET);
        String reply = IntStream.range(0, 60)
                .mapToObj(i -> "## Step " + i + "\nDo it.")
                .collect(Collectors.joining("\n"));
        claims.willSay(reply);

        aliceAsks(claims.name() + ", how?");

        assertThat(channel.posts().stream()
                        .map(post -> post.at("/blocks/0/text").asText())
                        .collect(Collectors.joining("\n")))
                .isEqualTo(reply);
    }

    @Test
    void a_notice_comes_from_the_app_itself() {
        connect(Transport.SOCKET);
        claims.willFail(401);

        String thread = aliceAsks(claims.name() + ", hello?");

        assertThat(channel.postsIn(thread))
                .singleElement()
                .asString()
                .startsWith("Plenum: ")
                .contains(claims.name());
        assertThat(transcript()).hasSize(1);
    }

    @Test
    void a_conversation_opened_through_the_api_gets_a_thread_that_people_can_join() {
        connect(Transport.SOCKET);
        lead.willSay("Which policy?");

        conversations.open(new ChannelId(channel.id()), Author.person("user:admin", "admin", List.of()), "Hail?");
        idle.runUntilIdle();
        JsonNode root = channel.posts().get(0);
        channel.reply(root.get("ts").asText(), alice, "The gold one");

        assertThat(root.get("username").asText()).isEqualTo("admin (via Plenum)");
        assertThat(channel.postsIn(root.get("ts").asText())).containsExactly(said(lead, "Which policy?"));
        assertThat(transcript()).containsExactly("admin: Hail?", said(lead, "Which policy?"), "Alice: The gold one");
    }

    @Test
    void slack_says_which_channels_are_private() {
        FakeSlackChannel hidden = slack.channel("G0FAKE" + FakeSlack.serial());
        staff(hidden, "all");

        connect(Transport.SOCKET);

        await().untilAsserted(() -> assertThat(List.of(channel, hidden))
                .map(where -> directory
                        .current()
                        .requireChannel(new ChannelId(where.id()))
                        .kind())
                .containsExactly(ChannelKind.PUBLIC, ChannelKind.PRIVATE));
    }

    @Test
    void the_manifest_asks_for_exactly_the_scopes_that_are_used() throws InterruptedException {
        FakeSlackChannel hidden = slack.channel("G0FAKE" + FakeSlack.serial());
        staff(hidden, "all");
        connect(Transport.SOCKET);

        for (FakeSlackChannel where : List.of(channel, hidden)) {
            lead.willSay(":end:", "Done.");
            slack.api().next(POST, losesTheAnswer());
            ObjectNode question = where.message(alice, "Hail?");
            question.putArray("files").add(slack.extras().file("roof.txt", "text/plain", new byte[] {'a'}));
            String thread = where.send(question);
            await().until(() -> slack.extras().reactionsTo(thread).contains("eyes"));
            idle.runUntilIdle();
            secondsPass(2);
        }

        teamFiles.apply(
                "channels: [{id: %s, direct_messages: true}]"
                        .formatted(channel.id())
                        .getBytes(UTF_8),
                "admin");
        slack.chatWith(alice);
        workspace.close();
        connect(Transport.SOCKET);
        await().until(() -> slack.api().scopesUsed().contains("im:history"));
        idle.runUntilIdle();

        channel.react(channel.posts().get(0).get("ts").asText(), alice, "+1");
        slack.controls().command(channel, alice, "status");
        slack.controls().openHome(alice);
        teamFiles.apply("""
                function_tools: { pay: { description: Pays, url: "%s", requesters: ["@finance"] } }
                agents: [{ name: %s, tools: [pay] }]
                """.formatted(fraud.root(), claims).getBytes(UTF_8), "admin");
        claims.willCall("", "pay", "{}");
        aliceAsks(claims + ", pay.");
        FakeSlackChannel incident = slack.controls().create("incident-1");
        await().until(() -> slack.api().scopesUsed().contains("channels:join")
                && slack.controls().hasBot(incident));

        assertThat(FakeSlack.json(AppManifest.json(null, null, Set.of())).at("/oauth_config/scopes/bot"))
                .extracting(JsonNode::asText)
                .containsExactlyInAnyOrderElementsOf(slack.api().scopesUsed());
    }
}
