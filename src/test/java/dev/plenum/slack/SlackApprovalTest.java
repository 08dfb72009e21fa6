package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.app.conversations.ApprovalAccess;
import dev.plenum.core.Paging;
import dev.plenum.identity.Caller;
import dev.plenum.team.Model;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackApi;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class SlackApprovalTest extends CommandScene {
    @Inject
    ApprovalAccess approvals;

    @ParameterizedTest
    @EnumSource
    void the_buttons_work_for_an_approver_and_refuse_anyone_else_in_private(Transport transport) {
        connect(transport);
        Caller approver = linked(dana, false);
        String thread = claimsWantsToPay(approver.name());
        JsonNode question = question().deepCopy();

        assertThat(question.path("text").asText())
                .endsWith("admin or " + approver.name() + " can approve or deny it.\n<@" + dana + ">");
        assertThat(slack.controls().press("Approve", channel, question, alice))
                .startsWith("Only the owner")
                .contains("not linked");
        linked(alice, true);
        assertThat(slack.controls().press("Deny", channel, question, alice)).startsWith("Only the owner");
        assertThat(fraud.requests()).isEmpty();

        assertThat(slack.controls().press("Approve", channel, question, dana)).isEqualTo("You approved this call.");
        idle.runUntilIdle();

        assertThat(fraud.lastRequest().json().path("euros").asInt()).isEqualTo(900);
        assertThat(channel.postsIn(thread))
                .contains(said(claims, "Paid."))
                .filteredOn(post -> post.startsWith("Plenum: "))
                .singleElement()
                .asString()
                .contains("900", approver.name() + " approved")
                .doesNotContain("<@");
        assertThat(question().findPath("elements")).isEmpty();
        assertThat(readBy(lead)).contains(approver.name() + " approved claims's call");
        assertThat(administration.auditLog(ADMIN, Paging.parse(null, null)).items())
                .extracting(entry -> entry.actor() + " " + entry.action() + " " + entry.subject())
                .startsWith("slack:" + alice + " call_made " + claims, approver.id() + " call_approved " + claims);
        assertThat(slack.controls().press("Deny", channel, question, dana)).contains("already decided");
    }

    @Test
    void when_slack_refuses_the_buttons_the_post_says_where_to_decide() {
        connect(Transport.HTTP);
        slack.api().next(POST, FakeSlackApi.refuses("invalid_blocks"));

        claimsWantsToPay("admin");

        assertThat(question().path("text").asText()).contains("Decide on the dashboard's Overview");
    }

    @Test
    void those_who_may_decide_are_reminded_and_then_the_buttons_give_way_to_the_word_that_it_lapsed() {
        connect(Transport.HTTP);
        Caller approver = linked(dana, false);
        String thread = claimsWantsToPay(approver.name());

        idle.advance(Duration.ofHours(1));
        assertThat(channel.postsIn(thread))
                .hasSize(2)
                .last()
                .asString()
                .contains("A reminder")
                .endsWith("<@" + dana + ">");
        assertThat(says(alice, "status")).contains("waiting for an approval from admin or " + approver.name());

        idle.advance(Duration.ofHours(23));
        assertThat(channel.postsIn(thread)).hasSize(3).last().asString().contains("closed as unanswered");
        assertThat(question().path("text").asText()).endsWith("lapsed, and was not made.");
        assertThat(question().findPath("elements")).isEmpty();
        assertThat(fraud.requests()).isEmpty();
    }

    @Test
    void a_decision_from_elsewhere_waits_for_slack_and_then_takes_the_place_of_the_buttons() {
        connect(Transport.HTTP);
        slack.api().next(POST, FakeSlackApi.losesTheAnswer());
        String thread = claimsWantsToPay("admin");
        slack.api().next("chat.update", FakeSlackApi.rateLimits(3));

        denyThroughTheApi();
        secondsPass(2);
        secondsPass(3);

        assertThat(question().path("text").asText()).contains("admin denied");
        assertThat(question().findPath("elements")).isEmpty();
        assertThat(channel.postsIn(thread)).hasSize(2);
    }

    @Test
    void where_slack_will_not_change_the_post_the_decision_is_posted_alone() {
        connect(Transport.HTTP);
        String thread = claimsWantsToPay("admin");
        slack.api().next("chat.update", FakeSlackApi.refuses("edit_window_closed"));

        denyThroughTheApi();

        assertThat(channel.postsIn(thread).get(1)).startsWith("Plenum: admin denied the call");
    }

    private void denyThroughTheApi() {
        approvals.decide(
                ADMIN, approvals.waitingIn(ADMIN, conversation().id()).get(0).id(), false);
        idle.runUntilIdle();
    }

    /** The other expert's server stands in for the tool. */
    private String claimsWantsToPay(String approver) {
        String tool = "pay" + FakeSlack.serial();
        fraud.willSend(200, Map.of(), "paid");
        apply("""
                function_tools: { %s: { description: Pays, url: "%s", approval: required } }
                agents: [{ name: %s, tools: [%1$s], approvers: [%s] }]
                """, tool, fraud.baseUrl(Model.Provider.OPENAI), claims, approver);
        claims.willCall("", tool, "{'euros': 900}").willSay("Paid.");
        return aliceAsks(claims + ", pay claim 142.");
    }

    private JsonNode question() {
        return channel.posts().stream()
                .filter(post -> post.path("text").asText().contains("{\"euros\": 900}"))
                .findFirst()
                .orElseThrow();
    }
}
