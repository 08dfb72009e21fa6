package dev.plenum.api;

import static dev.plenum.api.Client.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.platform.sql.Sql;
import dev.plenum.slack.CommandScene;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each check also fills the daily totals, so the next one fails if a change has not reached them. */
@QuarkusTest
class QualityTotalsTest extends CommandScene {
    private static final Client OPERATOR = Client.ADMIN;

    private static final String PLAIN_COUNT = """
        select concat_ws(' ', %s, count(*) filter (where resolution = 'ANSWERED'),
               count(*) filter (where resolution = 'FORCED'), count(*) filter (where resolution = 'UNANSWERED'),
               count(*) filter (where ups > 0 and downs = 0), count(*) filter (where downs > 0),
               floor(percentile_cont(0.5) within group (order by millis_to_answer))::bigint)
        from conversation c, lateral (select count(*) filter (where up) as ups, count(*) filter (where not up) as downs
                                      from rating where conversation_id = c.id) r %s
        where resolution is not null %s group by %1$s""";

    private static final String EACH_AGENT = """
        join lateral (select distinct agent from turn where conversation_id = c.id
                      except select agent from predecessor where conversation_id = c.id) a on true""";

    @Inject
    Sql sql;

    @Test
    void totals_equal_a_plain_count_after_every_kind_of_change() {
        Client owner = Client.member();
        apply("agents: [{name: %s, owner: %s}]", claims, owner.name());
        connect(Transport.HTTP);
        lead.willSay(claims + ", hail?", "Covered. :answer:");
        claims.willSay("It is.");
        String hail = aliceAsks("Hail?");
        String first = "/conversations/" + conversation().id();
        assertThat(checked(owner).getInt("total.answered")).isOne();

        lead.willSay("Which roof? :wait:");
        aliceAsks("The roof?");
        idle.advance(Duration.ofHours(49));
        assertThat(checked(owner).getInt("total.unanswered")).isOne();

        lead.willSay("Which fence? :wait:", "Covered. :answer:");
        String fence = aliceAsks("The fence?");
        String last = "/conversations/" + conversation().id();
        secondsPass(7);
        channel.reply(fence, alice, "Mine");
        idle.runUntilIdle();
        assertThat(checked(owner).getInt("total.answered")).isEqualTo(2);

        String rating = first + "/messages/3/rating";
        Client colleague = Client.operator();
        expect(204, OPERATOR.put(rating, Map.of("rating", "up")));
        assertThat(checked(owner).getInt("total.ratedUp")).isOne();
        expect(204, colleague.put(rating, Map.of("rating", "down")));
        assertThat(checked(owner).getInt("total.ratedDown")).isOne();
        expect(204, colleague.delete(rating));
        assertThat(checked(owner).getInt("total.ratedDown")).isZero();

        lead.willSay("Which hail? :wait:", "No. :answer:");
        channel.reply(hail, alice, "And last year's?");
        idle.runUntilIdle();
        assertThat(checked(owner).getInt("total.answered")).isOne();
        channel.reply(hail, alice, "That of May");
        idle.runUntilIdle();
        assertThat(checked(owner).getInt("total.answered")).isEqualTo(2);

        expect(204, OPERATOR.delete(last));
        assertThat(checked(owner).getInt("total.answered")).isOne();

        assertThat(owner.read("/quality").getInt("total.answered")).isOne();
        expect(204, OPERATOR.delete("/agents/" + claims));
        apply("agents: [{name: %s, owner: %s}]", claims, owner.name());
        checked(owner);
        assertThat(owner.read("/quality").getInt("total.answered")).isZero();
    }

    @Test
    void a_direct_conversation_counts_for_operators_alone_in_the_channel_that_has_it() {
        Client owner = Client.member();
        apply("""
        agents: [{name: %s, owner: %s}]
        channels: [{id: desk, direct_messages: true, agents: [%s, %1$s]}]
        """, claims, owner.name(), lead);
        connect(Transport.HTTP);
        FakeSlackChannel chat = slack.chatWith(alice);
        lead.willSay(claims + ", leave?", "Ten days. :answer:", ":pass:");
        claims.willSay("Ten.");
        String thread = chat.post(alice, "How much leave?");
        idle.runUntilIdle();
        assertThat(checked(owner).getInt("total.answered")).isOne();

        apply("channels: [{id: desk, direct_messages: false}, {id: hall, direct_messages: true, agents: [%s]}]", lead);
        chat.reply(thread, alice, "Thanks");
        idle.runUntilIdle();
        assertThat(checked(owner).getString("channels[0].name")).isEqualTo("hall");
    }

    @Test
    void a_part_of_the_list_that_reaches_its_limit_does_not_claim_a_total() {
        connect(Transport.HTTP);
        lead.willSay("Which roof? :wait:");
        aliceAsks("The roof?");
        idle.advance(Duration.ofHours(49));
        UUID first = conversation().id();
        String copy = """
            insert into conversation
            select (jsonb_populate_record(c, jsonb_build_object('id', gen_random_uuid(), 'thread', null))).*
            from conversation c, generate_series(1, ?) where id = ?""";

        sql.change(copy, 998, first);
        assertThat(OPERATOR.read("/quality/list").getBoolean("unanswered.capped"))
                .isFalse();
        assertThat(page()).contains("the first 20 of 999<");

        sql.change(copy, 2, first);
        sql.change("insert into gap select id, 2, ?, ?, closed_at from conversation", lead.name(), lead.name());
        JsonPath list = OPERATOR.read("/quality/list");
        assertThat(list.getBoolean("unanswered.capped")).isTrue();
        assertThat(list.getBoolean("ratedDown.capped")).isFalse();
        assertThat(list.getBoolean("gaps.capped")).isTrue();
        assertThat(page()).contains("the first 20 of 1,000 or more<");
    }

    private static String page() {
        return Visitor.of(OPERATOR).request().get("/quality").asString();
    }

    /** Gives the operator's report. */
    private JsonPath checked(Client ownerOfClaims) {
        JsonPath all = OPERATOR.read("/quality");
        assertEqualsPlainCount(all, "", "");
        assertEqualsPlainCount(
                ownerOfClaims.read("/quality"), EACH_AGENT, "and chat is null and agent = '" + claims + "'");
        return all;
    }

    private void assertEqualsPlainCount(JsonPath report, String join, String condition) {
        assertSame(report.getList("days"), "(created_at at time zone 'UTC')::date", join, condition);
        assertSame(report.getList("channels"), "channel", join, condition);
        assertSame(report.getList("agents"), "agent", EACH_AGENT, condition);
        assertSame(List.of(report.getMap("total")), "'total'::text", join, condition);
    }

    private void assertSame(List<Map<String, Object>> parts, String by, String join, String condition) {
        assertThat(parts)
                .map(part -> Stream.of(
                                "name", "answered", "forced", "unanswered", "ratedUp", "ratedDown", "millisToAnswer")
                        .map(part::get)
                        .filter(Objects::nonNull)
                        .map(Object::toString)
                        .collect(Collectors.joining(" ")))
                .filteredOn(line -> !line.matches("\\S+( 0){5}"))
                .containsExactlyInAnyOrderElementsOf(
                        sql.list(PLAIN_COUNT.formatted(by, join, condition), String.class));
    }
}
