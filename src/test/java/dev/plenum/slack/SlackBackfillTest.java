package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Outcome;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.edit.TeamEntries;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackApi;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What goes wrong, or changes in Slack, while Plenum reads back. */
@QuarkusTest
class SlackBackfillTest extends SlackScene {
    private static final String REPLIES = "conversations.replies";
    private static final String CALL = "@" + FakeSlack.BOT_USER + " help";

    @Inject
    Sql sql;

    @Inject
    TeamEntries entries;

    @Test
    void a_root_that_went_during_downtime_cancels_its_conversation_and_leaves_the_transcript() {
        connect(Transport.HTTP);
        lead.willSay("Looking.");
        String thread = aliceAsks("Secret");
        channel.deleteUnannounced(thread);

        reconnect();

        assertThat(conversation().outcome()).isEqualTo(Outcome.CANCELLED);
        assertThat(transcript()).containsExactly(said(lead, "Looking."));
    }

    @Test
    void a_bot_that_was_removed_during_downtime_closes_its_conversations() {
        connect(Transport.HTTP);
        lead.willSay("Looking.");
        aliceAsks("Hail?");
        channel.removeBotUnannounced();

        reconnect();

        assertThat(conversation().outcome()).isEqualTo(Outcome.CANCELLED);
    }

    @Test
    void a_deletion_that_is_seen_again_does_not_cancel_what_was_asked_since() {
        connect(Transport.HTTP);
        lead.willAlwaysSay("Looking.");
        String thread = aliceAsks("Hail?");
        channel.delete(thread);
        channel.reply(thread, alice, CALL);
        idle.runUntilIdle();

        reconnect();

        assertThat(conversation().isOpen()).isTrue();
    }

    @Test
    void a_conversation_that_was_erased_does_not_come_back_when_its_channel_is_read_again() {
        connect(Transport.HTTP);
        lead.willAlwaysSay("Looking.");
        String thread = aliceAsks("Secret");
        channel.reply(thread, alice, CALL);
        idle.runUntilIdle();
        conversations.erase(conversation().id(), channel -> {});

        reconnect();

        assertThat(conversationsIn(channel)).isEmpty();

        channel.reply(thread, alice, CALL + " again");
        idle.runUntilIdle();
        assertThat(transcript()).containsExactly("Alice: @plenum help again", said(lead, "Looking."));
    }

    @Test
    void a_stranger_whom_slack_will_not_name_holds_up_nobody_else() {
        connect(Transport.HTTP);
        channel.keep(channel.message("U0STRANGER", "Psst").put("user_team", "T0OTHER"));
        channel.keep(channel.message(alice, "Hail?"));

        reconnect();

        assertThat(transcript()).containsExactly("Alice: Hail?");
    }

    @Test
    void a_thread_that_keeps_failing_to_load_opens_with_what_is_known() {
        String thread = channel.keep(channel.message(alice, "Old"));
        connect(Transport.HTTP);
        IntStream.range(0, 50).forEach(i -> slack.api().next(REPLIES, FakeSlackApi.refuses("internal_error")));

        channel.reply(thread, alice, CALL);
        idle.runUntilIdle();
        IntStream.range(0, 6).forEach(i -> secondsPass(20));

        assertThat(transcript()).containsExactly("Alice: @plenum help");
    }

    @Test
    void a_call_that_is_deleted_while_its_thread_is_read_opens_nothing() {
        String thread = channel.keep(channel.message(alice, "Old"));
        secondsPass(3600);
        connect(Transport.HTTP);
        slack.api().next(REPLIES, FakeSlackApi.rateLimits(60));
        String call = channel.reply(thread, alice, CALL);
        idle.runUntilIdle();

        channel.delete(call);
        secondsPass(60);
        channel.reply(thread, alice, "Just between us");
        idle.runUntilIdle();

        assertThat(transcript()).isEmpty();
    }

    @Test
    void a_repeated_alert_that_is_deleted_while_its_thread_is_read_stays_deleted() {
        connect(Transport.HTTP);
        channel.send(alert());
        String repeat = channel.send(alert());
        IntStream.range(0, 20)
                .forEach(i -> channel.keep(channel.message(alice, "Hm").put("thread_ts", repeat)));
        slack.api().next(REPLIES, FakeSlackApi.works(), FakeSlackApi.rateLimits(60));
        channel.reply(repeat, alice, CALL);
        idle.runUntilIdle();

        channel.delete(repeat);
        secondsPass(60);

        assertThat(transcript()).containsOnlyOnce("Hook: Disk full", "Alice: @plenum help");
    }

    @Test
    void a_reply_under_a_repeated_alert_is_answered_there() {
        connect(Transport.HTTP);
        lead.willAlwaysSay("Looking.");
        channel.send(alert());
        String repeat = channel.send(alert());

        channel.reply(repeat, alice, "Is this the same disk?");
        idle.runUntilIdle();

        assertThat(channel.postsIn(repeat)).contains(said(lead, "Looking."));
        assertThat(transcript()).contains("Alice: Is this the same disk?");
    }

    @Test
    void replies_that_went_during_downtime_leave_the_transcript_and_nothing_else_does() {
        connect(Transport.HTTP);
        lead.willSay("Which disk? :wait:").willAlwaysSay(":pass:");
        String thread = channel.send(alert());
        channel.send(alert());
        idle.runUntilIdle();
        List<String> replies = IntStream.range(0, 20)
                .mapToObj(i -> channel.reply(thread, alice, "Reply " + i))
                .toList();
        secondsPass(20);
        Stream.of(1, 15, 19).forEach(i -> channel.deleteUnannounced(replies.get(i)));

        reconnect();

        assertThat(transcript())
                .filteredOn(line -> line.startsWith("Alice"))
                .hasSize(17)
                .doesNotContain("Alice: Reply 1", "Alice: Reply 15", "Alice: Reply 19");
        assertThat(transcript()).filteredOn("Hook: Disk full"::equals).hasSize(2);
    }

    @Test
    void after_a_restore_only_what_has_no_answer_in_slack_is_answered() {
        connect(Transport.HTTP);
        lead.willSay("Which roof? :wait:").willAlwaysSay("Again. :answer:");
        String open = aliceAsks("Hail?");
        UUID waiting = conversation().id();
        workspace.close();
        Instant backup = clock.instant();
        secondsPass(120);
        channel.keep(channel.message(alice, "The barn's").put("thread_ts", open));
        forgottenAnswerIn(open);
        String answered = channel.keep(channel.message(alice, "Wind?"));
        IntStream.range(0, 16)
                .forEach(i -> channel.keep(channel.message(alice, "More " + i).put("thread_ts", answered)));
        forgottenAnswerIn(answered);
        String followedUp = channel.keep(channel.message(alice, "Snow?"));
        forgottenAnswerIn(followedUp);
        channel.keep(channel.message(alice, "And ice?").put("thread_ts", followedUp));
        String unanswered = channel.keep(channel.message(alice, "Fire?"));
        secondsPass(120);

        sql.change("insert into downtime values (?, ?)", backup, clock.instant());
        reconnect();
        secondsPass(2);

        String before = said(lead, "Covered.");
        String again = said(lead, "Again.");
        assertThat(channel.postsIn(open)).containsExactly(said(lead, "Which roof?"), before);
        assertThat(transcripts.summary(waiting).isOpen()).isFalse();
        assertThat(channel.postsIn(answered)).containsExactly(before);
        assertThat(channel.postsIn(followedUp)).containsExactly(before, again);
        assertThat(channel.postsIn(unanswered)).containsExactly(again);

        for (String thread : List.of(open, answered)) {
            channel.reply(thread, alice, "Sure?");
            idle.runUntilIdle();
            assertThat(channel.postsIn(thread)).endsWith(before, again);
            assertThat(readBy(lead)).contains("Covered.");
        }
    }

    @Test
    void an_answer_that_came_just_after_the_backup_is_not_given_again() {
        connect(Transport.HTTP);
        lead.willAlwaysSay("Again. :answer:");
        workspace.close();
        Instant backup = clock.instant();
        secondsPass(3);
        String thread = channel.keep(channel.message(alice, "Wind?"));
        forgottenAnswerIn(thread);
        secondsPass(600);

        sql.change("insert into downtime values (?, ?)", backup, clock.instant());
        reconnect();

        assertThat(channel.postsIn(thread)).containsExactly(said(lead, "Covered."));
        assertThat(lead.requests()).isEmpty();
    }

    @Test
    void posts_that_the_database_knows_are_no_sign_of_a_restore_even_if_the_heartbeat_had_stopped() {
        connect(Transport.HTTP);
        Instant lastBeat = clock.instant();
        secondsPass(40);
        lead.willSay("Which roof? ".repeat(1500) + ":wait:");
        String thread = aliceAsks("Hail?");
        assertThat(channel.postsIn(thread)).hasSizeGreaterThan(1);
        workspace.close();
        secondsPass(40);

        sql.change("insert into downtime values (?, ?)", lastBeat, clock.instant());
        reconnect();

        assertThat(conversation().isOpen()).isTrue();
        assertThat(transcript()).hasSize(2);
    }

    @Test
    void a_post_that_went_out_unrecorded_as_the_node_died_is_no_sign_of_a_restore() {
        connect(Transport.HTTP);
        Instant lastBeat = clock.instant();
        lead.willSay("Which roof? :wait:");
        slack.api().next(POST, FakeSlackApi.losesTheAnswer());
        String thread = aliceAsks("Hail?");
        assertThat(channel.postsIn(thread)).hasSize(1);
        workspace.close();
        secondsPass(600);

        sql.change("insert into downtime values (?, ?)", lastBeat, clock.instant());
        reconnect();

        assertThat(conversation().isOpen()).isTrue();
    }

    @Test
    void a_thread_goes_on_in_a_channel_that_was_removed_and_added_again() {
        connect(Transport.HTTP);
        lead.willAlwaysSay("Covered. :answer:");
        String thread = aliceAsks("Secret?");
        for (int times = 2; times <= 3; times++) {
            entries.removeChannel(new ChannelId(channel.id()));
            staff(channel, "all");
            secondsPass(3600);

            channel.reply(thread, alice, "Sure?");
            idle.runUntilIdle();

            assertThat(channel.postsIn(thread)).hasSize(times);
        }

        channel.delete(thread);

        assertThat(sql.finds("select from message where text = 'Secret?' and outside_key like ?", channel.id() + "/%"))
                .isFalse();
    }

    @Test
    void an_erased_conversation_of_a_removed_channel_does_not_come_back_in_the_channel_that_took_its_id() {
        connect(Transport.HTTP);
        lead.willAlwaysSay("Covered. :answer:");
        String thread = aliceAsks("Secret?");
        UUID erased = conversation().id();
        entries.removeChannel(new ChannelId(channel.id()));
        staff(channel, "all");
        conversations.erase(erased, channel -> {});

        channel.reply(thread, alice, CALL);
        idle.runUntilIdle();

        assertThat(transcript()).containsExactly("Alice: @plenum help", said(lead, "Covered."));
    }

    @AfterEach
    void forgetTheDowntime() {
        sql.change("delete from downtime");
    }

    private void forgottenAnswerIn(String thread) {
        channel.keep(channel.event()
                .put("subtype", "bot_message")
                .put("bot_id", FakeSlack.BOT_ID)
                .put("username", lead.name())
                .put("thread_ts", thread)
                .put("text", "Covered."));
    }

    private void reconnect() {
        workspace.close();
        connect(Transport.HTTP);
        idle.runUntilIdle();
    }

    private ObjectNode alert() {
        return channel.event()
                .put("subtype", "bot_message")
                .put("bot_id", "B0HOOK")
                .put("text", "Disk full");
    }
}
