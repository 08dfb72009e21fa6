package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.Idle;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PageRightsTest {
    /** The status that each person gets. A stranger is always sent to sign in, and an agent always refused. */
    private record Route(String path, int member, int formerOwner, int operator, int owner) {}

    private static final String TEMPLATE = "Text that only the owner may read";
    private static final List<String> WAYS_IN =
            List.of("/sign-in", "/sign-in/{provider}", "/connect/for/{approval}", "/connect/callback");

    // The conversation is in a Slack channel, and names the agent. Neither its owner nor the member wrote in it.
    private static final List<Route> ROUTES = List.of(
            new Route("/cost", 200, 200, 200, 200),
            new Route("/quality", 200, 200, 200, 200),
            new Route("/account", 200, 200, 200, 200),
            new Route("/connect/server/{name}", 403, 403, 404, 403),
            new Route("/", 200, 200, 200, 200),
            new Route("/conversations", 200, 200, 200, 200),
            new Route("/conversations/new", 200, 200, 200, 200),
            new Route("/conversations/{id}", 403, 403, 200, 200),
            new Route("/conversations/{id}/trace", 403, 403, 200, 200),
            new Route("/conversations/{id}/trace/{turn}", 403, 403, 200, 200),
            new Route("/conversations/{id}/messages/{seq}/why", 403, 403, 200, 200),
            new Route("/conversations/{id}/messages/{seq}/ask-again", 403, 403, 200, 200),
            new Route("/agents", 200, 200, 200, 200),
            new Route("/agents/new", 403, 403, 200, 403),
            new Route("/agents/{name}", 200, 200, 200, 200),
            new Route("/agents/{name}/templates", 403, 403, 403, 200),
            new Route("/agents/{name}/templates/{key}", 403, 403, 403, 200),
            new Route("/agents/{name}/documents", 403, 403, 200, 200),
            new Route("/agents/{name}/documents/{document}", 403, 403, 404, 404),
            new Route("/agents/{name}/verified-answers", 403, 403, 200, 200),
            new Route("/agents/{name}/memory", 403, 403, 403, 200),
            new Route("/agents/{name}/memory/{session}", 403, 403, 403, 404),
            new Route("/channels", 200, 200, 200, 200),
            new Route("/new-channel", 403, 403, 200, 403),
            new Route("/channels/{id}", 403, 403, 200, 200),
            new Route("/settings/models", 403, 403, 200, 403),
            new Route("/settings/tools", 403, 403, 200, 403),
            new Route("/settings/tools/{source}", 403, 403, 404, 403),
            new Route("/settings/slack", 403, 403, 200, 403),
            new Route("/settings", 403, 403, 200, 403),
            new Route("/settings/users", 403, 403, 200, 403),
            new Route("/settings/audit", 403, 403, 200, 403));

    @Inject
    Idle idle;

    @Inject
    Guests guests;

    @Test
    void the_table_holds_exactly_the_pages_and_no_page_takes_a_change() {
        assertThat(Routes.in("dev.plenum.dashboard"))
                .allMatch(method -> method.isAnnotationPresent(GET.class), "is a GET")
                .map(Routes::pathOf)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(WAYS_IN.stream(), ROUTES.stream().map(Route::path))
                                .toList());
    }

    @Test
    void every_page_answers_each_kind_of_visitor_by_their_rights() {
        try (Desk desk = new Desk()) {
            Visitor guest = guests.signedInEarlier().visitor();
            Client heir = Client.member();
            Visitor formerOwner = Visitor.of(desk.owner);
            expect(200, desk.owner.post(desk.agentPath + "/transfer", Map.of("owner", heir.name())));
            expect(200, heir.put(desk.templatePath, Map.of("content", TEMPLATE)));
            Visitor member = Visitor.of(Client.member());
            Visitor operator = Visitor.of(Client.operator());
            Visitor owner = Visitor.of(heir);
            Client agent = heir.tokenOf(desk.claims.name());
            desk.lead.willSay(desk.claims.name() + ", please answer.");
            String conversation = ADMIN.opens(desk.slackChannel, desk.claims.name() + ", is hail covered?");
            idle.runUntilIdle();

            SoftAssertions.assertSoftly(softly -> {
                for (Route route : ROUTES) {
                    String path = path(route, desk, desk.claims.name(), conversation);
                    softly.assertThat(open(Client.NOBODY.request(), path).header("Location"))
                            .startsWith("/sign-in?next=");
                    softly.assertThat(open(guest.request(), path).header("Location"))
                            .startsWith("/sign-in?next=");
                    check(softly, open(agent.request(), path), 403, route + " as the agent");
                    check(softly, open(member.request(), path), route.member(), route + " as a member");
                    check(
                            softly,
                            open(formerOwner.request(), path),
                            route.formerOwner(),
                            route + " as the former owner");
                    check(softly, open(operator.request(), path), route.operator(), route + " as an operator");
                    softly.assertThat(open(owner.request(), path).statusCode())
                            .as("%s as the owner", route)
                            .isEqualTo(route.owner());
                }
            });
        }
    }

    @Test
    void no_page_shows_the_past_to_the_owner_of_a_newly_added_agent_or_of_a_reused_name() {
        try (Desk desk = new Desk()) {
            Latecomers late = new Latecomers(desk, idle);

            for (Latecomers.Owner owner : late.both()) {
                Visitor visitor = Visitor.of(owner.client());
                for (Route route : ROUTES) {
                    Response page = open(visitor.request(), path(route, desk, owner.agent(), late.past));
                    assertThat(page.asString()).as("%s for %s", route, owner).doesNotContain(Latecomers.SECRET);
                    if (route.path().startsWith("/conversations/{id}")) {
                        assertThat(page.statusCode())
                                .as("%s for %s", route, owner)
                                .isEqualTo(403);
                    } else {
                        assertThat(page.statusCode())
                                .as("%s for %s", route, owner)
                                .isLessThan(500);
                        assertThat(page.asString())
                                .as("%s for %s", route, owner)
                                .doesNotContain(late.pastId());
                    }
                }
            }
        }
    }

    private static String path(Route route, Desk desk, String agent, String conversation) {
        return route.path()
                .replace("/conversations/{id}", conversation)
                .replace("{id}", desk.slackChannel)
                .replace("{name}", agent)
                .replace("{session}", UUID.randomUUID().toString())
                .replace("{document}", "0")
                .replace("{source}", "none")
                .replace("{seq}", "1")
                .replace("{turn}", "2")
                .replace("{key}", "expert-system");
    }

    private static Response open(Request request, String path) {
        return request.accept("text/html,*/*").get(path);
    }

    private static void check(SoftAssertions softly, Response response, int status, String what) {
        softly.assertThat(response.statusCode()).as(what).isEqualTo(status);
        softly.assertThat(response.asString()).as(what).doesNotContain(TEMPLATE, Desk.KEY);
    }
}
