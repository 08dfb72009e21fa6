package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.Model;
import dev.plenum.testing.Held;
import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SearchApiTest {

    @Inject
    Idle idle;

    @Inject
    EntityManager database;

    private final String word = "w" + Client.unique().replaceAll("\\d", "z") + "q";
    private Desk desk;

    @BeforeEach
    void setUp() {
        desk = new Desk();
        desk.lead.willAlwaysSay("Noted.");
    }

    @AfterEach
    void tearDown() {
        desk.close();
    }

    @Test
    void words_and_filters_narrow_the_list_together() {
        String roof = ADMIN.opens(desk.channel, "The Roof\nleaks, " + word);
        String hail = ADMIN.opens(desk.channel, desk.claims.name() + " is hail covered? " + word);
        String slack = ADMIN.opens(desk.slackChannel, "A leak. " + word);
        idle.runUntilIdle();
        expect(200, ADMIN.post(roof + "/cancel"));
        String here = "channel=" + desk.channel;

        assertThat(found(ADMIN, "q=" + word)).containsExactly(slack, hail, roof);
        assertThat(found(ADMIN, "q=LEAKING%20" + word)).containsExactly(slack, roof);
        assertThat(found(ADMIN, here + "&q=the")).containsExactly(roof);
        assertThat(found(ADMIN, here + "&q=" + URLEncoder.encode("':*|!(", UTF_8)))
                .isEmpty();
        assertThat(found(ADMIN, here + "&status=open")).containsExactly(hail);
        assertThat(found(ADMIN, here + "&status=closed")).containsExactly(roof);
        assertThat(found(ADMIN, here + "&status=expired")).isEmpty();
        assertThat(found(ADMIN, "agent=" + desk.claims.name())).containsExactly(hail);
        assertThat(ADMIN.read("/conversations?status=cancelled&" + here).getList("items.opening.text"))
                .containsExactly("The Roof leaks, " + word);
    }

    @Test
    void a_search_pages_on_past_the_conversations_that_it_reads_one_by_one() {
        String old = ADMIN.opens(desk.channel, word);
        idle.runUntilIdle();
        expect(200, ADMIN.post(old + "/cancel"));
        String recent = ADMIN.opens(desk.channel, word);
        idle.runUntilIdle();
        // These ids share the old one's time and sort just above it.
        change("""
                insert into conversation (id, channel, phase, outcome, state, counter, revision, created_at, closed_at)
                select cast(left(cast(id as text), 14) || 'ffff-ffff-' || lpad(cast(n as text), 12, '0') as uuid),
                    channel, phase, outcome, state, -1, 0, created_at, closed_at
                from conversation, generate_series(1, 2100) n where channel = ?1 and outcome is not null""");
        try {
            assertThat(found(desk.owner, "q=" + word)).containsExactly(recent, old);
            JsonPath first = ADMIN.read("/conversations?limit=1&q=" + word);
            assertThat(found(ADMIN, "q=" + word + "&cursor=" + first.getString("next")))
                    .containsExactly(old);
        } finally {
            change("delete from conversation where channel = ?1 and counter = -1");
        }
    }

    @Test
    void whoever_reads_a_part_learns_nothing_of_the_rest_from_the_list() {
        String question = desk.claims.name() + ", is hail covered?";
        desk.lead.willSay(question);
        String conversation = ADMIN.opens(desk.slackChannel, "My password is " + word);
        idle.runUntilIdle();

        for (Client reader : List.of(desk.owner, desk.owner.tokenOf(desk.claims.name()))) {
            assertThat(reader.read("/conversations?channel=" + desk.slackChannel)
                            .getList("items.opening.text"))
                    .containsExactly(question);
            assertThat(found(reader, "q=" + word)).isEmpty();
            assertThat(found(reader, "agent=" + desk.lead.name())).isEmpty();
            assertThat(found(reader, "agent=" + desk.claims.name())).containsExactly(conversation);
            assertThat(reader.read(conversation + "/reasons").<List<String>>getList("items.agents"))
                    .flatMap(agents -> agents)
                    .containsOnly(desk.claims.name());
        }
    }

    @Test
    void parts_of_a_number_words_without_their_accents_and_words_of_unspaced_scripts_are_found() {
        String claim = ADMIN.opens(desk.channel, "Claim CLM-2024-0042: the “Café” in Москва. 台風で屋根が壊れました。");
        ADMIN.opens(desk.channel, "CLM-2024-0043 根の部屋");
        idle.runUntilIdle();

        for (String words : List.of("0042", "clm-2024-0042", "cafe", "CAFÉ", "москва", "屋根", "台風", "屋根が壊れ", "壊")) {
            assertThat(holding(words)).as(words).containsExactly(claim);
        }
    }

    @Test
    void a_word_is_found_in_its_other_forms_in_any_script() {
        Map<String, List<String>> searches = Map.of(
                "Die Dächer in der Hauptstraße haben Hagelschäden.", List.of("Dach", "hauptstrasse", "Hagel, Dächern?"),
                "Буря повредила крышу. ҚАЛА", List.of("крыша", "повредить крыши", "қала"),
                "Çatıdaki kiremitler kırıldı.", List.of("çatı", "KIRILDI", "kiremitleri"),
                "หลังคาบ้านเสียหายจากพายุ", List.of("หลังคา", "พายุ", "เสียหาย"),
                "هل يشمل التَّأمين السقف؟", List.of("تأمين", "سقف", "بالسقف"),
                "तूफ़ान से खिड़कियाँ टूटीं।", List.of("खिड़की", "टूटीं"),
                "הסערה פגעה בגג", List.of("סערה", "גג"),
                "지붕이 파손되었습니다", List.of("지붕", "파손"),
                "The claimant wrote to Schmitz.", List.of("claimants", "' schmitz & !"));
        Map<String, String> ids = new HashMap<>();
        searches.keySet().forEach(text -> ids.put(text, ADMIN.opens(desk.channel, text)));
        idle.runUntilIdle();

        searches.forEach((text, all) ->
                all.forEach(words -> assertThat(holding(words)).as(words).containsExactly(ids.get(text))));
        for (String words : List.of("claim", "Schmidt", "крыша Dach", "รถยนต์", "?", "ﷺ", "ͺͺͺ", "ـــ")) {
            assertThat(holding(words)).as(words).isEmpty();
        }
    }

    private List<String> holding(String words) {
        return expect(
                        200,
                        ADMIN.request()
                                .queryParam("channel", desk.channel)
                                .queryParam("q", words)
                                .get(Api.ROOT + "/conversations"))
                .<String>getList("items.id")
                .stream()
                .map(id -> "/conversations/" + id)
                .toList();
    }

    @Test
    void an_agent_is_found_by_its_work_as_a_sub_agent() {
        String helper = "fraud.t" + Client.unique() + ".eth";
        expect(200, ADMIN.applies("""
        models:
          %1$s: { provider: openai, model: scripted, base_url: "%2$s" }
        agents:
          - { name: %3$s, model: %1$s }
          - { name: %1$s, model: %1$s, delegates_to: [%3$s] }
        """.formatted(desk.claims, desk.claims.baseUrl(Model.Provider.OPENAI), helper)));
        desk.claims
                .willCall("", "subagent--fraud", "{'task': 'Check', 'expected_output': 'A line'}")
                .willSay("Clean.", "Done.");
        String conversation = ADMIN.opens(desk.channel, desk.claims + ", check this.");
        idle.runUntilIdle();

        assertThat(found(ADMIN, "agent=" + helper)).containsExactly(conversation);
    }

    @Test
    void a_bad_filter_is_refused_with_its_cause() {
        assertThat(ADMIN.get("/conversations?status=done").asString()).contains("status must be open");
        assertThat(ADMIN.get("/conversations?agent=claims").asString()).contains("full name");
        assertThat(ADMIN.get("/conversations?q=" + "a".repeat(201)).asString()).contains("200 characters");
    }

    @Test
    void deleting_a_conversation_in_mid_turn_leaves_no_work_behind() {
        Held turn = desk.lead.willHold();
        String conversation = ADMIN.opens(desk.channel, word);
        String id = conversation.substring(conversation.lastIndexOf('/') + 1);
        turn.awaitCall();

        expect(204, ADMIN.delete(conversation));
        turn.release("Too late.");
        idle.runUntilIdle();
        idle.advance(Duration.ofMinutes(11));

        problem(404, ADMIN.get(conversation));
        problem(404, ADMIN.delete(conversation));
        assertThat(found(ADMIN, "q=" + word)).isEmpty();
        assertThat(ADMIN.get("/audit").asString()).contains("conversation_deleted", id);
        Object tasksLeft = QuarkusTransaction.requiringNew()
                .call(() -> database.createNativeQuery(
                                "select count(*) from (select task_instance from turn_task union all select task_instance from timer_task) t where task_instance ^@ ?1")
                        .setParameter(1, id)
                        .getSingleResult());
        assertThat(tasksLeft).isEqualTo(0L);
    }

    private void change(String sql) {
        QuarkusTransaction.requiringNew()
                .run(() -> database.createNativeQuery(sql)
                        .setParameter(1, desk.channel)
                        .executeUpdate());
    }

    private static List<String> found(Client caller, String query) {
        return caller.read("/conversations?" + query).<String>getList("items.id").stream()
                .map(id -> "/conversations/" + id)
                .toList();
    }
}
