package dev.plenum.api;

import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.slack.CommandScene;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.FakeSlackModal;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class QualityTest extends CommandScene {
    private static final Client OPERATOR = Client.ADMIN;

    @Test
    void thumbs_count_in_any_skin_tone_until_they_are_taken_back() {
        connect(Transport.SOCKET);
        lead.willSay("Covered. :answer:");
        String thread = aliceAsks("Is hail covered?");
        String post = lastPost(channel);

        channel.react(thread, dana, "-1");
        channel.react(post, dana, "eyes");
        channel.react(post, slack.newOutsider("Visitor"), "-1");
        assertThat(thumbs()).containsExactly(0, 0);

        ObjectNode first = channel.react(post, alice, "+1::skin-tone-4");
        channel.react(post, alice, "+1");
        channel.react(post, dana, "thumbsup");
        assertThat(thumbs()).containsExactly(2, 0);
        channel.react(post, dana, "-1::skin-tone-2");
        assertThat(thumbs()).containsExactly(1, 1);
        assertThat(rated("down")).containsExactly(conversation().id().toString());
        channel.unreact(post, dana, "-1::skin-tone-2");
        channel.unreact(post, alice, "+1");
        assertThat(thumbs()).containsExactly(2, 0);
        channel.unreact(post, alice, "+1::skin-tone-4");
        slack.events().deliver(first);
        assertThat(thumbs()).containsExactly(1, 0);
        assertThat(rated("down")).isEmpty();
        assertThat(rated("up")).hasSize(1);
    }

    @Test
    void a_thumbs_down_on_any_part_offers_a_box_and_is_listed_until_it_is_done() {
        connect(Transport.HTTP);
        lead.willSay("Not covered.\n\n".repeat(1000) + ":answer:");
        String thread = aliceAsks("Is hail covered?");
        secondsPass(5);
        assertThat(channel.posts()).hasSizeGreaterThan(1);

        channel.react(lastPost(channel), alice, "-1");
        assertThat(box(channel, "Say what was wrong").submit("", "It <b>is</b> covered"))
                .contains("Thank you");

        assertThat(slack.api().calls("chat.postEphemeral").get(0).form())
                .containsEntry("user", alice)
                .containsEntry("thread_ts", thread);
        JsonPath list = OPERATOR.read("/quality/list");
        assertThat(list.getList("ratedDown.items.question")).containsExactly("Is hail covered?");
        assertThat(list.getList("ratedDown.items[0].comments")).containsExactly("It <b>is</b> covered");
        assertThat(page(OPERATOR)).contains("It &lt;b&gt;is&lt;/b&gt; covered", "100%");

        expect(
                204,
                OPERATOR.post(
                        "/quality/done",
                        Map.of("conversation", conversation().id().toString(), "seq", 2)));
        assertThat(questionsDown(OPERATOR)).isEmpty();
        secondsPass(1);
        channel.react(lastPost(channel), dana, "-1");
        assertThat(OPERATOR.read("/quality/list").getList("ratedDown.items.times"))
                .containsExactly(2);
    }

    @Test
    void a_direct_message_is_listed_only_while_its_person_shares_it() {
        Client owner = Client.member();
        Client other = Client.member();
        apply("""
        agents: [{name: %s, owner: %s}, {name: %s, owner: %s}]
        channels: [{id: desk, direct_messages: true, agents: [%1$s, %3$s]}]
        """, lead, owner.name(), claims, other.name());
        connect(Transport.HTTP);
        FakeSlackChannel chat = slack.chatWith(alice);
        lead.willSay(claims + ", please look.", "Ten days. :answer:");
        claims.willSay("Ten.");
        chat.post(alice, "How much leave have I left?");
        idle.runUntilIdle();

        chat.react(lastPost(chat), alice, "-1");
        assertThat(OPERATOR.read("/quality").getInt("total.ratedDown")).isOne();
        assertThat(page(OPERATOR) + page(owner)).doesNotContain("much leave", "Ten days");
        assertThat(rated("down")).isEmpty();

        box(chat, "Share this answer").submit("", "");
        assertThat(questionsDown(OPERATOR)).containsExactly("How much leave have I left?");
        assertThat(page(owner)).contains("much leave", "Ten days").doesNotContain("please look", "Alice");
        assertThat(questionsDown(other)).isEmpty();
        assertThat(rated("down")).hasSize(1);

        chat.unreact(lastPost(chat), alice, "-1");
        assertThat(questionsDown(OPERATOR)).isEmpty();
    }

    @Test
    void an_owner_gets_only_what_their_agent_saw_and_wrote() {
        Client owner = Client.member();
        Client idler = Client.member();
        apply("agents: [{name: %s, owner: %s}, {name: %s, owner: %s}]", claims, owner.name(), fraud, idler.name());
        connect(Transport.HTTP);
        lead.willSay(claims + ", is hail covered?", "No, for your villa. :answer:");
        claims.willSay("It is not.");
        aliceAsks("Is my villa covered?");
        channel.posts().stream()
                .skip(1)
                .forEach(post -> channel.react(post.get("ts").asText(), alice, "-1"));

        assertThat(questionsDown(OPERATOR)).containsExactly("Is my villa covered?", "Is my villa covered?");
        assertThat(questionsDown(owner)).containsExactly(claims + ", is hail covered?");
        assertThat(page(owner)).contains("It is not.").doesNotContain("villa", lead.name());
        assertThat(owner.read("/quality").getInt("total.calls")).isOne();
        assertThat(questionsDown(idler)).isEmpty();
        assertThat(idler.read("/quality").getInt("total.answered")).isZero();
        problem(
                404,
                owner.post(
                        "/quality/done",
                        Map.of("conversation", conversation().id().toString(), "seq", 4)));
    }

    @Test
    void figures_tell_answered_threads_from_forced_and_unanswered_ones() {
        connect(Transport.HTTP);
        lead.willSay("Covered. :answer:");
        aliceAsks("Hail?");
        lead.willSay(":pass:");
        aliceAsks("Good morning");
        assertThat(OPERATOR.read("/quality?channel=" + channel.id()).getInt("total.calls"))
                .isEqualTo(2);
        lead.willSay("Which roof? :wait:");
        aliceAsks("Is the roof covered?");
        idle.advance(Duration.ofHours(25));
        apply("channels: [{id: %s, settings: {processing.max_turns_per_conversation: 1}}]", channel.id());
        lead.willAlwaysSay(claims + ", more?");
        claims.willAlwaysSay("More.");
        aliceAsks("Wind?");

        JsonPath report = OPERATOR.read("/quality?agent=" + lead + "&channel=" + channel.id());
        assertThat(report.<String, Object>getMap("total"))
                .containsEntry("answered", 1)
                .containsEntry("forced", 1)
                .containsEntry("unanswered", 1);
        assertThat(report.getList("days")).hasSize(30);
        assertThat(report.getList("channels.name")).containsExactly(channel.id());
        assertThat(OPERATOR.read("/quality/list").getList("unanswered.items.question"))
                .containsExactly("Is the roof covered?");
        assertThat(OPERATOR.read("/quality?days=1").getInt("total.answered")).isZero();
        assertThat(problem(422, OPERATOR.get("/quality?days=many"))).contains("1 to 366");
    }

    @Test
    void questions_that_documents_cannot_answer_are_grouped_with_the_commonest_first() {
        apply("""
        agents: [{name: shelf.quality.eth}]
        channels: [{id: desk, agents: [%s, shelf.quality.eth]}]
        """, lead);
        lead.willAlwaysSay(":answer:");
        Stream.of("what is the wifi password?", "Wifi passwords for guests?", "thanks", "where do I park?")
                .forEach(question -> {
                    OPERATOR.opens("desk", "shelf.quality.eth, " + question);
                    secondsPass(1);
                });

        JsonPath list = OPERATOR.read("/quality/list");
        assertThat(list.getList("gaps.items.times")).containsExactly(2, 1);
        assertThat(page(OPERATOR)).contains("Wifi passwords", "Also asked as", "2 conversations");
        expect(
                204,
                OPERATOR.post(
                        "/quality/done",
                        Map.of(
                                "conversation",
                                list.getString("gaps.items[0].conversation"),
                                "seq",
                                list.getInt("gaps.items[0].seq"))));
        assertThat(OPERATOR.read("/quality/list").getList("gaps.items.question"))
                .containsExactly("shelf.quality.eth, where do I park?");
    }

    @Test
    void a_question_that_fits_nobody_of_an_offline_team_is_listed_too() {
        apply("""
        agents: [{name: chair.quality.eth, role: facilitator}]
        channels: [{id: desk, agents: [chair.quality.eth]}]
        """);
        OPERATOR.opens("desk", "Where do I park?");
        idle.runUntilIdle();

        assertThat(OPERATOR.read("/quality/list").getList("gaps.items.question"))
                .containsExactly("Where do I park?");
    }

    @Test
    void a_person_has_one_rating_of_a_message_and_a_comment_that_colleagues_cannot_read() {
        apply("channels: [{id: desk, agents: [%s]}]", lead);
        Client member = Client.member();
        lead.willSay("No. :answer:");
        String path = member.opens("desk", "Hail?");
        idle.runUntilIdle();
        String rating = path + "/messages/2/rating";

        expect(204, member.put(rating, Map.of("rating", "down", "comment", "Outdated")));
        expect(204, member.put(rating, Map.of("rating", "down")));
        assertThat(member.read(path + "/ratings").<String, Object>getMap("items[0]"))
                .containsEntry("down", 1)
                .containsEntry("comment", "Outdated");
        assertThat(Visitor.of(member).request().get(path).asString()).contains("Thumbs down", "value=\"Outdated\"");
        Client colleague = Client.member();
        assertThat(colleague.get(path + "/ratings").asString() + page(colleague))
                .doesNotContain("Outdated");
        assertThat(problem(422, member.put(rating, Map.of("rating", "sideways"))))
                .contains("up or down");
        assertThat(problem(422, member.put(rating, Map.of("rating", "down", "comment", "x".repeat(2001)))))
                .contains("2000");
        problem(404, member.put(path + "/messages/9/rating", Map.of("rating", "up")));
        problem(422, member.get("/conversations?rating=sideways"));
        expect(204, member.delete(rating));
        assertThat(rated("down")).isEmpty();
    }

    private FakeSlackModal box(FakeSlackChannel where, String button) {
        await().until(() -> !slack.api().calls("chat.postEphemeral").isEmpty());
        JsonNode blocks = FakeSlack.parse(
                slack.api().calls("chat.postEphemeral").get(0).form().get("blocks"));
        return slack.controls().pressForModal(button, where, blocks, alice);
    }

    private static String lastPost(FakeSlackChannel where) {
        return where.posts().get(where.posts().size() - 1).get("ts").asText();
    }

    private List<Integer> thumbs() {
        JsonPath found = OPERATOR.read("/conversations/" + conversation().id() + "/ratings");
        return List.of(found.getInt("items[0].up"), found.getInt("items[0].down"));
    }

    private static List<String> rated(String rating) {
        return OPERATOR.read("/conversations?rating=" + rating).getList("items.id");
    }

    private static List<String> questionsDown(Client reader) {
        return reader.read("/quality/list").getList("ratedDown.items.question");
    }

    private static String page(Client reader) {
        return reader.request().get("/quality").expect(200).asString();
    }
}
