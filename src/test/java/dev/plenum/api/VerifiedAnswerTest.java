package dev.plenum.api;

import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.slack.CommandScene;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class VerifiedAnswerTest extends CommandScene {
    private static final String QUESTION = "What is the excess for hail?";
    private static final String ANSWER = "Since May it is 400 euros.";

    private Client owner;
    private String path;

    @BeforeEach
    void shareTheExpertBetweenTwoChannels() {
        owner = Client.member();
        path = "/agents/" + claims + "/verified-answers";
        apply("""
    agents: [{name: %s, owner: %s}]
    channels: [{id: here, agents: [%s, %1$s]}, {id: there, agents: [%3$s, %1$s]}]
    """, claims, owner.name(), lead);
        lead.willAlwaysSay(":pass:");
        claims.willAlwaysSay("So it is.");
    }

    @Test
    void it_is_preferred_and_cited_in_its_channel_alone_until_it_is_widened() {
        uploadTheOldFigure();
        String saved = save(owner, "here");

        assertThat(asks("here", QUESTION))
                .containsSubsequence("Verified answer, vouched for by " + owner.name(), "400 euros", "250 euros");
        assertThat(replyIn("here")).contains("- Verified answer, vouched for by " + owner.name(), QUESTION);
        assertThat(asks("there", QUESTION)).contains("250 euros").doesNotContain("400 euros");

        expect(200, owner.put(saved, Map.of("question", QUESTION, "answer", "It is 450 euros.", "everywhere", true)));
        assertThat(asks("there", QUESTION)).contains("450 euros").doesNotContain("400 euros");

        expect(204, owner.delete(saved));
        assertThat(asks("here", QUESTION)).doesNotContain("450 euros");
        assertThat(owner.read("/agents/" + claims + "/documents").getList("items.path"))
                .containsExactly("cover.md");
    }

    @Test
    void no_search_or_preview_reaches_it_from_another_channel() {
        uploadTheOldFigure();
        save(owner, "here");
        long id = owner.read("/agents/" + claims + "/documents/search?q=hail").getLong("items[0].passage.id");
        apply("agents: [{name: %s, answering: staged}]", claims);
        claims.willCall("", "keyword_search", "{'query': 'hail'}")
                .willCall("", "vector_search", "{'query': 'What is the excess for hail?'}")
                .willCall("", "document_lookup", "{'id': '" + id + "'}");

        asks("there", QUESTION);

        assertThat(claims.requests().get(3).toolResults()).hasSize(3);
        assertThat(claims.requests())
                .noneMatch(request -> request.json().toString().contains("400 euros"));
        assertThat(previewIn("there")).contains("250 euros").doesNotContain("400 euros");
        asks("here", QUESTION);
        assertThat(previewIn("here")).contains("400 euros");
    }

    @Test
    void offline_agents_quote_it_in_its_channel_alone_and_a_new_channel_of_that_id_gets_nothing() {
        apply("agents: [{name: %s, model: null}]", claims);
        save(owner, "here");

        assertThat(offlineReplyIn("here")).contains(ANSWER, "Source: Verified answer, vouched for by");
        assertThat(offlineReplyIn("there")).doesNotContain(ANSWER);

        expect(204, Client.ADMIN.delete("/channels/here"));
        apply("channels: [{id: here, agents: [%s, %s]}]", lead, claims);
        assertThat(offlineReplyIn("here")).doesNotContain(ANSWER);
    }

    @Test
    void an_agent_without_other_documents_answers_other_questions_as_before() {
        save(owner, "here");

        assertThat(asks("there", QUESTION)).doesNotContain("passage");
        assertThat(asks("here", "Who won the chess match?")).doesNotContain("passage");
        assertThat(replyIn("here")).isEqualTo("So it is.");
        assertThat(asks("here", QUESTION)).contains(ANSWER);

        claims.willSay("NOT_IN_PASSAGES", "Ice.");
        asks("here", "What is hail made of?");
        assertThat(replyIn("here")).isEqualTo("Ice.");
    }

    @Test
    void others_only_propose_and_the_owner_is_asked_to_review() {
        Client member = Client.member();
        String proposal = save(member, "here");
        assertThat(save(member, "here")).isEqualTo(proposal);
        expect(204, owner.delete(save(Client.ADMIN, "here")));
        Map<String, Object> text = Map.of("question", QUESTION, "answer", ANSWER, "reviewDays", 1);
        problem(403, member.put(proposal, text));
        problem(
                403,
                member.post(
                        path, Map.of("question", QUESTION, "answer", ANSWER, "channel", "here", "everywhere", true)));
        assertThat(asks("here", QUESTION)).doesNotContain(ANSWER);
        assertThat(owner.read("/overview").getList("answersToReview.proposed")).containsExactly(1);

        expect(200, owner.put(proposal, text));
        assertThat(owner.read("/overview").getList("answersToReview")).isEmpty();
        clock.advance(Duration.ofDays(1));

        assertThat(owner.read("/overview").getList("answersToReview.due")).containsExactly(1);
        assertThat(Visitor.of(owner).request().get("/").asString()).contains("1 due for review");
        assertThat(Visitor.of(owner).request().get(path).asString())
                .contains("due for review", "proposed by " + member.name(), "Vouch for it");
        assertThat(asks("here", QUESTION)).contains(ANSWER);
        assertThat(expect(200, owner.put(proposal, text)).getString("state")).isEqualTo("verified");
    }

    @Test
    void a_second_answer_to_a_question_replaces_the_first_and_bad_input_is_named() {
        save(owner, "here");
        String second = save(owner, "here");
        assertThat(owner.read(path).<String>getList("items.id")).singleElement().matches(second::endsWith);

        assertThat(problem(422, owner.post(path, Map.of("question", " ", "answer", ANSWER, "channel", "here"))))
                .contains("question is blank");
        assertThat(problem(422, owner.put(second, Map.of("question", QUESTION, "answer", "a".repeat(3001)))))
                .contains("3000");
        assertThat(problem(422, owner.post(path, Map.of("question", QUESTION, "answer", ANSWER))))
                .contains("no channel");
    }

    @Test
    void a_shortcut_proposes_or_saves_a_colleagues_reply_but_not_in_a_direct_chat() {
        connect(Transport.HTTP);
        apply("agents: [{name: %s, owner: %s}]", fraud, linked(dana, false).name());
        String reply = channel.reply(aliceAsks(claims + ", is A & B covered?"), dana, "Only if <5 years old.");
        idle.runUntilIdle();

        assertThat(slack.controls().modal("verify", channel, reply, alice).submit("claims", ""))
                .contains("sees your proposal");
        JsonPath listed = owner.read(path);
        assertThat(listed.getList("items.question")).containsExactly("is A & B covered?");
        assertThat(listed.getList("items.answer")).containsExactly("Only if <5 years old.");
        assertThat(listed.getList("items.state")).containsExactly("proposed");
        assertThat(listed.getList("items.channel")).containsExactly(channel.id());

        assertThat(slack.controls().modal("verify", channel, reply, dana).submit("fraud (you vouch", ""))
                .contains("now prefers this answer");
        FakeSlackChannel chat = slack.chatWith(alice);
        assertThat(slack.controls().shortcut("verify", chat, chat.keep(chat.message(alice, "Hush.")), alice))
                .contains("is private");
    }

    private String save(Client who, String in) {
        return path + "/"
                + expect(201, who.post(path, Map.of("question", QUESTION, "answer", ANSWER, "channel", in)))
                        .getString("id");
    }

    private void uploadTheOldFigure() {
        expect(
                201,
                owner.send(
                        "POST",
                        "/agents/" + claims + "/documents?path=cover.md",
                        "text/plain",
                        "# Excess for hail\nThe excess for hail is 250 euros."));
    }

    /** Gives all that the expert's model was last sent. */
    private String asks(String in, String question) {
        owner.opens(in, claims + ", " + question);
        idle.runUntilIdle();
        return claims.lastRequest().json().toString();
    }

    private String latestIn(String in) {
        return owner.read("/conversations?channel=" + in).getString("items[0].id");
    }

    private String replyIn(String in) {
        return owner.read("/conversations/" + latestIn(in)).getString("messages[1].text");
    }

    private String offlineReplyIn(String in) {
        owner.opens(in, claims + ", " + QUESTION);
        idle.runUntilIdle();
        return replyIn(in);
    }

    private String previewIn(String in) {
        return owner.post(
                        "/agents/" + claims + "/templates/evidence/preview",
                        Map.of(
                                "content",
                                "<#list Research.Passages as passage>${passage}</#list>",
                                "conversation",
                                latestIn(in)))
                .asString();
    }
}
