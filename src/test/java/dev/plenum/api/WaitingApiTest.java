package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.ChannelId;
import dev.plenum.history.search.Activity;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a conversation waits for, and how it came by its answer. */
@QuarkusTest
class WaitingApiTest {
    @Inject
    Idle idle;

    @Inject
    Sql sql;

    @Inject
    Activity activity;

    private Desk desk;

    @BeforeEach
    void setUp() {
        desk = new Desk();
    }

    @AfterEach
    void tearDown() {
        desk.close();
    }

    @Test
    void a_question_waits_for_whoever_wrote_last_before_it_and_ends_as_unanswered() {
        expect(
                200,
                ADMIN.applies(
                        "channels: [{ id: %s, settings: { processing.human_wait: 90 } }]".formatted(desk.channel)));
        desk.lead.willSay("Listening.", "Which system? :wait:", ":pass:");
        String conversation = opens(desk.channel);
        writes(desk.owner, conversation, "Mine too.");
        writes(ADMIN, conversation, "Lunch?");

        JsonPath read = ADMIN.read(conversation);
        assertThat(read.getString("status")).isEqualTo("open");
        assertThat(read.getList("waiting.kind")).containsExactly("answer");
        assertThat(read.getList("waiting[0].from")).containsExactly(desk.owner.name());
        assertThat(Instant.parse(read.getString("waiting[0].until")))
                .isEqualTo(Instant.parse(read.getString("waiting[0].since")).plusSeconds(90));
        assertThat(ADMIN.read("/conversations?channel=" + desk.channel).getList("items[0].waiting"))
                .isEqualTo(read.getList("waiting"));
        assertThat(ADMIN.read("/overview").getList("running[0].waiting")).isEqualTo(read.getList("waiting"));

        idle.advance(Duration.ofSeconds(90));

        JsonPath listed = ADMIN.read("/conversations?status=unanswered&channel=" + desk.channel);
        assertThat(listed.getList("items.outcome")).containsExactly("unanswered");
        assertThat(listed.getList("items[0].waiting")).isEmpty();
        assertThat(activity.days(2, Set.of(new ChannelId(desk.channel))))
                .extracting(Activity.Day::unanswered)
                .containsExactlyInAnyOrder(0L, 1L);
        assertThat(ADMIN.read(conversation + "/messages/5/why").getString("agents[1].turns[0].reason"))
                .isEqualTo("A person wrote message 5 while the conversation waited.");
    }

    @Test
    void a_reader_of_a_part_learns_neither_who_is_awaited_nor_of_an_answer_that_they_cannot_see() {
        desk.lead.willSay(desk.claims + ", is hail covered?", "Which policy? :wait:", "Covered. :answer:");
        desk.claims.willSay("It depends.");
        String conversation = opens(desk.slackChannel);

        assertThat(ADMIN.read(conversation).getList("waiting")).hasSize(1);
        assertThat(desk.owner.read(conversation).getList("waiting")).isEmpty();
        assertThat(desk.owner
                        .read("/conversations?channel=" + desk.slackChannel)
                        .getList("items[0].waiting"))
                .isEmpty();

        writes(ADMIN, conversation, "Home.");

        assertThat(ADMIN.read(conversation).getList("answers")).containsExactly(6);
        assertThat(desk.owner.read(conversation).getList("answers")).isEmpty();
    }

    @Test
    void an_experts_reply_that_stands_is_the_answer_and_is_explained() {
        desk.lead.willSay(desk.claims + ", is hail covered?", ":answer:");
        desk.claims.willSay("It is.");
        String conversation = opens(desk.channel);

        assertThat(ADMIN.read(conversation).getList("answers")).containsExactly(3);
        assertThat(ADMIN.read(conversation).getString("conclusion")).isEqualTo("chosen");
        JsonPath why = ADMIN.read(conversation + "/messages/3/why");
        assertThat(why.getString("agents[1].turns[0].ending")).contains("posted nothing", "stand as the answer");
        assertThat(why.getList("conversation"))
                .containsExactly("The facilitator marked the request as answered.", "The conclusion was given.");
    }

    @Test
    void a_forced_and_a_missing_conclusion_are_told_from_a_chosen_one() {
        desk.lead.willSay(":end:", ":pass:");
        String missing = opens(desk.channel);
        desk.lead.willAlwaysSay("Thinking.");
        String forced = opens(desk.channel);
        idle.advance(Duration.ofSeconds(330));

        assertThat(List.of(missing, forced))
                .map(conversation -> ADMIN.read(conversation).getString("conclusion"))
                .containsExactly("missing", "forced");
    }

    @Test
    void a_conversation_whose_state_lists_no_answers_has_its_concluding_turns_reply() {
        desk.lead.willSay("Done. :end:", "Covered.");
        JsonPath read = ADMIN.read(opens(desk.channel));
        String id = read.getString("id");
        sql.change("update conversation set state = state::jsonb - 'answers' where id = ?::uuid", id);

        assertThat(read.getList("answers")).containsExactly(3);
        assertThat(ADMIN.read("/conversations/" + id).getList("answers")).containsExactly(3);
    }

    private String opens(String channel) {
        String conversation = ADMIN.opens(channel, "It is broken.");
        idle.runUntilIdle();
        return conversation;
    }

    private void writes(Client who, String conversation, String text) {
        expect(201, who.post(conversation + "/messages", Map.of("text", text)));
        idle.runUntilIdle();
    }
}
