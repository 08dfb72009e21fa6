package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.slack.connection.SlackCredentials;
import dev.plenum.slack.connection.Workspace;
import dev.plenum.team.Secret;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackApi;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Inject;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OidcTest {
    private static final String PUBLIC_URL = "http://plenum.test";

    private final Map<String, String> cookies = new HashMap<>();
    private final String subject = Client.unique();

    @Inject
    Workspace workspace;

    @Inject
    MovableClock clock;

    @ConfigProperty(name = "plenum.oidc.slack-issuer")
    String slackIssuer;

    @Test
    void a_newcomer_becomes_a_member_lands_on_the_wanted_page_and_stays_the_same_user_under_a_new_name() {
        visit("/sign-in?next=%2Fagents");
        Response arrival = signIn("oidc", employee().put("name", "Zoë: <" + subject + ">"));

        assertThat(arrival.header("Location")).as(arrival.asString()).isEqualTo("/agents");
        assertThat(cookies.keySet()).noneMatch(name -> name.startsWith("q_session"));
        assertThat(me()).isEqualTo(Map.of("name", "Zoë " + subject, "operator", false));

        cookies.clear();
        signIn("oidc", employee().put("name", "Renamed"));
        assertThat(me()).containsEntry("name", "Zoë " + subject);
    }

    @Test
    void a_name_that_is_taken_gives_a_new_user_and_not_the_existing_one() {
        signIn("oidc", employee().put("name", "admin"));

        assertThat(me()).isEqualTo(Map.of("name", "admin 2", "operator", false));
    }

    @Test
    void only_a_verified_address_in_a_listed_domain_is_admitted() {
        problem(403, signIn("oidc", employee().put("email_verified", false)));
        problem(403, signIn("oidc", employee().put("email", "a@not-acme.example")));
        problem(401, visit("/api/v1/me"));
    }

    @Test
    void user_info_vouches_for_an_address_when_the_id_token_does_not_say_as_at_okta() {
        problem(403, signIn("oidc", unvouched().put("userinfo", employee().put("email_verified", false))));
        problem(403, signIn("oidc", unvouched().put("userinfo", employee().put("email", "a@other.example"))));
        problem(403, signIn("oidc", unvouched().put("userinfo", employee().put("sub", "another"))));
        problem(403, signIn("oidc", employee().put("email_verified", false).put("userinfo", employee())));
        assertThat(problem(403, signIn("oidc", unvouched()))).contains("did not answer");
        problem(401, visit("/api/v1/me"));

        signIn("oidc", unvouched().put("userinfo", employee()));
        assertThat(me()).containsEntry("name", subject);
    }

    @Test
    void an_entra_address_counts_only_if_the_owner_of_its_domain_is_verified() {
        assertThat(problem(403, signIn("oidc", unvouched().put("userinfo", unvouched()))))
                .contains("xms_edov");
        problem(403, signIn("oidc", unvouched().put("xms_edov", false)));
        problem(401, visit("/api/v1/me"));

        signIn("oidc", unvouched().put("xms_edov", true));
        assertThat(me()).containsEntry("name", subject);
    }

    @Test
    void an_id_token_for_another_flow_client_or_issuer_is_refused() {
        for (String claim : List.of("nonce", "aud", "iss")) {
            assertThat(signIn("oidc", employee().put(claim, "another")).header("Location"))
                    .as(claim)
                    .isEqualTo("/sign-in?failed=true");
            problem(401, visit("/api/v1/me"));
        }
    }

    @Test
    void a_providers_answer_opens_no_other_path_and_no_other_browser() {
        String answer = answerOf("oidc", employee());

        problem(401, visit(answer.replace("/sign-in/oidc", "/api/v1/me")));
        cookies.clear();
        visit(answer);
        problem(401, visit("/api/v1/me"));
    }

    @Test
    void a_disabled_user_cannot_come_back_through_the_provider() {
        signIn("oidc", employee().put("name", subject));
        expect(200, ADMIN.post("/users/" + subject + "/disable", Map.of()));

        assertThat(problem(403, signIn("oidc", employee()))).contains("disabled");
        problem(401, visit("/api/v1/me"));
    }

    @Test
    void slack_is_tried_again_after_an_outage_and_admits_only_the_installed_workspace() {
        Request.anonymous().get(slackIssuer + "/outage");
        Response duringOutage = visit("/sign-in/slack");
        Request.anonymous().get(slackIssuer + "/outage");
        assertThat(duringOutage.header("Location")).isEqualTo("/sign-in?failed=true");

        assertThat(problem(403, signIn("slack", slackUser("T0ACME", subject)))).contains("not connected");
        try (FakeSlack slack = new FakeSlack(clock)) {
            workspace.open(new SlackCredentials(
                    slack.api().url(), new Secret(FakeSlack.BOT_TOKEN), null, new Secret(FakeSlack.SIGNING_SECRET), 0));
            assertThat(problem(403, signIn("slack", slackUser("T0OTHER", subject))))
                    .contains("another Slack workspace");
            String person = slack.newPerson("Robin");
            slack.api().next("users.info", FakeSlackApi.refuses("internal_error"));
            assertThat(problem(403, signIn("slack", slackUser(slack.teamId(), person))))
                    .contains("did not say");
            assertThat(problem(403, signIn("slack", slackUser(slack.teamId(), slack.newOutsider("Olga")))))
                    .contains("Only people of the organisation");
            problem(401, visit("/api/v1/me"));

            signIn("slack", slackUser(slack.teamId(), person));
            assertThat(me()).containsEntry("name", subject);

            slack.makeGuest(person, false);
            assertThat(problem(403, signIn("slack", slackUser(slack.teamId(), person))))
                    .contains("only an operator");
            problem(401, visit("/api/v1/me"));
        } finally {
            workspace.close();
        }
    }

    private JsonObject employee() {
        return JsonObject.of("sub", subject, "email", subject + "@Acme.example", "email_verified", true);
    }

    private JsonObject unvouched() {
        return JsonObject.of("sub", subject, "name", subject, "email", subject + "@acme.example");
    }

    private JsonObject slackUser(String team, String account) {
        return JsonObject.of(
                "sub",
                subject,
                "name",
                subject,
                "https://slack.com/user_id",
                account,
                "https://slack.com/team_id",
                team);
    }

    private Map<String, Object> me() {
        return expect(200, visit("/api/v1/me")).getMap("");
    }

    private Response signIn(String provider, JsonObject claims) {
        return visit(answerOf(provider, claims));
    }

    /** Gives the path to which the provider sends the browser back. */
    private String answerOf(String provider, JsonObject claims) {
        String authorize = visit("/sign-in/" + provider).header("Location");
        assertThat(authorize).startsWith("http://127.0.0.1:");
        String back = visit(authorize + "&claims=" + URLEncoder.encode(claims.encode(), UTF_8))
                .header("Location");
        assertThat(back).startsWith(PUBLIC_URL + "/sign-in/" + provider);
        return back.substring(PUBLIC_URL.length());
    }

    private Response visit(String address) {
        Response response = Request.anonymous().cookies(cookies).get(address);
        cookies.putAll(response.cookies());
        cookies.values().removeIf(String::isEmpty);
        return response;
    }
}
