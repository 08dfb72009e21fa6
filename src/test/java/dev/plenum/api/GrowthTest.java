package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.Idle;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.Test;

/** What a page costs stays in step with what it shows. */
@QuarkusTest
class GrowthTest {
    @Inject
    Idle idle;

    @Inject
    SessionFactory database;

    @Test
    void a_page_of_turns_ends_at_its_bytes_and_the_trace_loads_each_prompt_apart() {
        try (Desk desk = new Desk()) {
            desk.lead.willAlwaysSay("Noted.");
            String conversation = ADMIN.opens(desk.channel, "Take notes.");
            for (int i = 0; i < 14; i++) {
                idle.runUntilIdle();
                expect(201, ADMIN.post(conversation + "/messages", Map.of("text", "gutter ".repeat(4_000))));
            }
            idle.runUntilIdle();

            Response first = ADMIN.get(conversation + "/turns?limit=500");
            JsonPath rest = ADMIN.read(conversation + "/turns?limit=500&cursor="
                    + expect(200, first).getString("next"));
            List<Integer> numbers = new ArrayList<>(expect(200, first).<Integer>getList("items.number"));
            numbers.addAll(rest.getList("items.number"));
            assertThat(first.asByteArray().length).isLessThan(2_500_000);
            assertThat(rest.getString("next")).isNull();
            assertThat(numbers).isEqualTo(IntStream.rangeClosed(1, 15).boxed().toList());

            Visitor owner = Visitor.of(ADMIN);
            assertThat(owner.request().get(conversation + "/trace").asString())
                    .contains(conversation + "/trace/15")
                    .hasSizeLessThan(100_000);
            assertThat(owner.request().get(conversation + "/trace/2").asString())
                    .contains("System prompt", "gutter");
            assertThat(Visitor.of(desk.owner)
                            .request()
                            .get(conversation + "/trace/2")
                            .asString())
                    .contains("owner can read")
                    .doesNotContain("gutter");
        }
    }

    @Test
    void a_list_of_agents_to_choose_from_costs_no_statement_for_each() {
        try (Desk desk = new Desk()) {
            String team = Client.unique();
            expect(
                    200,
                    ADMIN.applies(IntStream.range(0, 30)
                            .mapToObj(i -> "  - name: a" + i + ".t" + team + ".eth\n")
                            .collect(Collectors.joining("", "agents:\n", ""))));
            Visitor operator = Visitor.of(ADMIN);
            Statistics counts = database.getStatistics();
            counts.setStatisticsEnabled(true);
            try {
                for (String page : List.of("/conversations", "/channels/" + desk.channel, "/new-channel")) {
                    assertThat(operator.request().get(page).asString()).contains("a29.t" + team);
                    counts.clear();
                    operator.request().get(page);
                    assertThat(counts.getPrepareStatementCount()).as(page).isBetween(1L, 25L);
                }
            } finally {
                counts.setStatisticsEnabled(false);
            }
        }
    }
}
