package dev.plenum.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.app.templates.TemplateAccess;
import dev.plenum.app.templates.TemplateSummary;
import dev.plenum.core.ChannelId;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.history.search.ConversationFilter;
import dev.plenum.identity.Caller;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Model;
import dev.plenum.team.edit.TeamEntries;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackChannel;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DirectMessageTest extends CommandScene {
    @Inject
    TeamEntries entries;

    @Inject
    TemplateAccess templates;

    @Inject
    Sql sql;

    private FakeSlackChannel chat;

    @BeforeEach
    void turnThemOn() {
        chat = slack.chatWith(alice);
        set("direct_messages: true");
        connect(Transport.HTTP);
    }

    @Test
    void a_message_soon_after_the_last_continues_the_conversation_and_is_answered_under_itself() {
        set("people: mention");
        lead.willSay("Yes. :answer:", "That too. :answer:", "No. :answer:", "As I said. :answer:");

        String first = writes(alice, "Is hail covered?");
        idle.advance(Duration.ofMinutes(29));
        String second = writes(alice, "And snow?");
        assertThat(readBy(lead)).contains("Is hail covered?", "And snow?");
        idle.advance(Duration.ofMinutes(31));
        String third = writes(alice, "Is theft?");
        assertThat(readBy(lead)).doesNotContain("hail");
        chat.reply(first, alice, "Sure?");
        idle.runUntilIdle();

        assertThat(readBy(lead)).contains("And snow?").doesNotContain("theft");
        assertThat(chat.postsIn(first)).containsExactly(said(lead, "Yes."), said(lead, "As I said."));
        assertThat(chat.postsIn(second)).containsExactly(said(lead, "That too."));
        assertThat(chat.postsIn(third)).containsExactly(said(lead, "No."));
        assertThat(channel.posts()).isEmpty();
    }

    @Test
    void a_file_with_no_words_is_read() {
        lead.willSay("250 euros. :answer:");
        ObjectNode message = chat.message(alice, "").put("subtype", "file_share");
        message.putArray("files").add(slack.extras().file("bill.txt", "text/plain", "Due: 250".getBytes(UTF_8)));

        chat.send(message);
        idle.runUntilIdle();

        assertThat(readBy(lead)).contains("Due: 250");
    }

    @Test
    void a_channel_outside_slack_can_answer_and_can_take_over_from_another() {
        lead.willSay("Yes. :answer:", "Still. :answer:");
        String thread = writes(alice, "Is hail covered?");
        String desk = "{id: desk, direct_messages: true, agents: [" + lead + "]}";
        assertThatThrownBy(() -> apply("channels: [%s]", desk)).hasMessageContaining("Only one channel");
        apply("channels: [%s, {id: %s, direct_messages: false}]", desk, channel.id());
        entries.removeChannel(new ChannelId(channel.id()));

        chat.reply(thread, alice, "Sure?");
        idle.runUntilIdle();

        assertThat(chat.postsIn(thread)).containsExactly(said(lead, "Yes."), said(lead, "Still."));
        assertThat(teamFiles.export("admin")).containsOnlyOnce("direct_messages: true");
    }

    @Test
    void with_no_channel_for_them_a_person_is_told_once_where_to_ask() {
        aliceAsks("Hello");
        await().until(() ->
                directory.current().requireChannel(new ChannelId(channel.id())).kind() != null);
        set("direct_messages: false");

        assertThat(toldAfter(alice)).endsWith("No agent answers direct messages here. Ask in <#" + channel.id() + ">.");
        writes(alice, "Anyone?");

        assertThat(chat.posts()).hasSize(1);
        assertThat(direct()).isEmpty();
    }

    @Test
    void guests_and_outsiders_are_turned_away_until_the_channel_allows_them() {
        String outsider = slack.newOutsider("Olga");
        slack.makeGuest(alice, true);

        assertThat(toldAfter(alice)).contains("from guests").doesNotContain(channel.id());
        assertThat(toldAfter(outsider)).contains("only from people of the organisation");
        assertThat(direct()).isEmpty();

        set("direct_guests: true");
        writes(alice, "Now?");
        writes(outsider, "Now?");
        assertThat(direct()).hasSize(1);
        set("slack_connect: allow");
        writes(outsider, "And now?");
        assertThat(direct()).hasSize(2);
    }

    @Test
    void one_person_cannot_take_more_than_their_share() {
        set("settings: {processing.direct_follow_up: 0, processing.max_open_direct_conversations: 2}");
        lead.willAlwaysSay("Looking.");
        String first = writes(alice, "One");
        writes(alice, "Two");

        assertThat(toldAfter(alice)).contains("did not get this message", "(2)");
        String other = writes(dana, "Mine");
        chat.reply(first, alice, "More on one");
        idle.runUntilIdle();

        assertThat(direct()).hasSize(3);
        assertThat(slack.chatWith(dana).postsIn(other)).contains(said(lead, "Looking."));
        assertThat(readBy(lead)).contains("More on one");
    }

    @Test
    void nobody_is_called_in() {
        lead.willSay(danaAgent + ", please look.");

        writes(alice, "@" + dana + " should know");

        assertThat(lead.requests().get(0).json().toString())
                .contains("private chat with one person")
                .doesNotContain(danaAgent + " (human)");
        assertThat(chat.posts()).isNotEmpty().noneMatch(post -> post.toString().contains("<@"));
        assertThat(direct().get(0).waiting()).isEmpty();
        assertThat(slack.chatWith(dana).posts()).isEmpty();
    }

    @Test
    void an_approver_is_sent_the_call_alone_and_can_decide_there() {
        Caller approver = linked(dana, false);
        fraud.willSend(200, Map.of(), "paid");
        apply("""
                function_tools: { pay: { description: Pays, url: "%s", approval: required } }
                agents: [{ name: %s, tools: [pay], approvers: [%s] }]
                """, fraud.baseUrl(Model.Provider.OPENAI), claims, approver.name());
        claims.willCall("", "pay", "{'euros': 900}").willSay("Paid.");
        String thread = writes(alice, claims + ", pay for my divorce.");
        FakeSlackChannel theirs = slack.chatWith(dana);

        assertThat(theirs.posts()).hasSize(1);
        JsonNode question = theirs.posts().get(0);
        assertThat(question.toString()).contains("900").doesNotContain("divorce", alice);
        assertThat(slack.controls().press("Approve", theirs, question, dana)).isEqualTo("You approved this call.");
        idle.runUntilIdle();

        assertThat(chat.postsIn(thread)).contains(said(claims, "Paid."));
    }

    @Test
    void what_an_agent_remembers_stays_with_the_person_even_if_its_memory_is_shared() {
        apply("agents: [{name: %s, memory: shared}, {name: %s, role: clone, memory: shared}]", claims, fraud);
        String ask = claims + " and " + fraud + ", about claim 4711: ";
        claims.willAlwaysSay("Noted.");
        fraud.willAlwaysSay("Noted.");
        writes(alice, ask + "I lied.");
        idle.advance(Duration.ofHours(1));

        writes(dana, ask + "what is known?");
        assertThat(List.of(readBy(claims), readBy(fraud)))
                .allMatch(read -> read.contains("is known") && !read.contains("I lied"));
        aliceAsks(ask + "any news?");
        assertThat(List.of(readBy(claims), readBy(fraud)))
                .allMatch(read -> read.contains("any news") && !read.contains("I lied"));
        writes(alice, ask + "what did I say?");
        assertThat(List.of(readBy(claims), readBy(fraud)))
                .allMatch(read -> read.contains("I lied") && !read.contains("is known"));
    }

    @Test
    void what_was_written_during_downtime_is_answered_and_other_threads_lose_nothing() {
        lead.willAlwaysSay("Yes. :answer:");
        writes(alice, "Is hail covered?");
        String second = writes(alice, "And snow?");
        String third = writes(alice, "And rain?");
        workspace.close();
        idle.advance(Duration.ofSeconds(30));
        FakeSlackChannel fresh = slack.chatWith(dana);
        String missed = fresh.keep(fresh.message(dana, "Hello?"));
        chat.keep(chat.message(alice, "Sure?").put("thread_ts", second));

        connect(Transport.HTTP);
        idle.runUntilIdle();

        assertThat(fresh.postsIn(missed)).hasSize(1);
        assertThat(chat.postsIn(second)).hasSize(2);
        assertThat(chat.postsIn(third)).hasSize(1);
        writes(alice, "Thanks");
        assertThat(readBy(lead)).contains("hail", "snow", "rain", "Sure?");
    }

    @Test
    void edits_and_deletions_reach_an_earlier_thread_and_the_conversation_goes_on() {
        lead.willAlwaysSay("Looking.");
        String first = writes(alice, "My card is 1234");
        String second = writes(alice, "Is hial covered?");
        writes(alice, "Well?");

        chat.delete(first);
        chat.edit(second, "Is hail covered?");

        assertThat(direct()).singleElement().matches(ConversationSummary::isOpen);
        writes(alice, "Hello?");
        assertThat(readBy(lead)).contains("Is hail covered?").doesNotContain("1234");
    }

    @Test
    void an_owner_learns_that_a_template_failed_but_not_on_what() {
        String failing = "<#if CurrentRequest.Content?contains('divorce')>${CurrentRequest.Content?number}</#if>Go on.";
        templates.save(ADMIN, lead.name(), "facilitator-system", failing, null);

        writes(alice, "My divorce");

        assertThat(templates.list(ADMIN, lead.name()))
                .extracting(TemplateSummary::problem)
                .containsOnly(null, "It failed in a direct conversation, whose details are private.");
    }

    @Test
    void after_a_restore_what_has_its_answer_in_slack_is_not_answered_again() {
        lead.willAlwaysSay("Again. :answer:");
        workspace.close();
        Instant backup = clock.instant();
        secondsPass(120);
        String answered = chat.keep(chat.message(alice, "Hail?"));
        chat.keep(chat.event()
                .put("subtype", "bot_message")
                .put("bot_id", FakeSlack.BOT_ID)
                .put("username", lead.name())
                .put("thread_ts", answered)
                .put("text", "Covered."));
        secondsPass(120);
        sql.change("insert into downtime values (?, ?)", backup, clock.instant());

        connect(Transport.HTTP);
        idle.runUntilIdle();
        assertThat(lead.requests()).isEmpty();

        chat.reply(answered, alice, "Sure?");
        idle.runUntilIdle();
        assertThat(readBy(lead)).contains("Hail?", "Covered.", "Sure?");
    }

    private void set(String fields) {
        apply("channels: [{id: %s, %s}]", channel.id(), fields);
    }

    private String writes(String person, String text) {
        String ts = slack.chatWith(person).post(person, text);
        idle.runUntilIdle();
        return ts;
    }

    private String toldAfter(String person) {
        String thread = writes(person, "Hello");
        return await().until(() -> slack.chatWith(person).postsIn(thread), posts -> !posts.isEmpty())
                .get(0);
    }

    private List<ConversationSummary> direct() {
        return transcripts.list(null, ConversationFilter.NONE, null, 100).stream()
                .filter(ConversationSummary::direct)
                .toList();
    }
}
