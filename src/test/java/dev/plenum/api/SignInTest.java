package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.NOBODY;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.MovableClock;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SignInTest {
    @Inject
    MovableClock clock;

    @Test
    void a_token_gives_a_cookie_that_scripts_cannot_read_and_that_is_no_bearer_token() {
        Response response = Visitor.signIn("token", " " + TestService.ADMIN_TOKEN + "\n");
        Visitor visitor = Visitor.from(response);

        assertThat(response.header("Set-Cookie"))
                .containsIgnoringCase("HttpOnly")
                .contains("SameSite=Lax");
        assertThat(expect(200, visitor.me()).getString("name")).isEqualTo("admin");
        problem(401, new Client("admin", visitor.session()).get("/me"));
    }

    @Test
    void a_change_by_cookie_needs_the_csrf_token_of_that_session() {
        Visitor visitor = Visitor.of(ADMIN);
        String path = Api.ROOT + "/sign-out";
        String another = Visitor.of(ADMIN).csrfToken();

        assertThat(problem(403, visitor.request().post(path))).contains("X-CSRF-Token");
        problem(403, visitor.request().header("X-CSRF-Token", another).post(path));
        expect(200, visitor.me());

        expect(
                204,
                visitor.request().header("X-CSRF-Token", visitor.csrfToken()).post(path));
        assertThat(problem(401, visitor.me())).contains("signed out");
    }

    @Test
    void another_site_cannot_sign_a_browser_in() {
        problem(403, signInWith("Origin", "https://elsewhere.example"));
        problem(403, signInWith("Origin", "null"));
        problem(403, signInWith("Sec-Fetch-Site", "same-site"));
        expect(204, signInWith("Origin", "http://localhost:" + Request.port()));
    }

    @Test
    void a_link_outlives_a_preview_and_works_once() {
        Client member = Client.member();
        String code = Visitor.newCode(member);

        assertThat(NOBODY.request().get("/sign-in?code=" + code).cookies()).doesNotContainKey(Visitor.COOKIE);
        problem(401, new Visitor(code).me());
        assertThat(expect(200, Visitor.from(Visitor.signIn("code", code)).me()).getString("name"))
                .isEqualTo(member.name());
        assertThat(problem(401, Visitor.signIn("code", code))).contains(" plenum login");
    }

    @Test
    void links_and_sessions_expire() {
        String code = Visitor.newCode(ADMIN);
        Visitor visitor = Visitor.of(ADMIN);

        clock.advance(Duration.ofMinutes(15));
        problem(401, Visitor.signIn("code", code));
        expect(200, visitor.me());

        clock.advance(Duration.ofDays(14));
        problem(401, visitor.me());
    }

    @Test
    void ten_wrong_tokens_close_the_form_for_a_while_but_not_the_link() {
        clock.advance(Duration.ofMinutes(5));
        for (int attempt = 0; attempt < 10; attempt++) {
            Visitor.of(ADMIN);
            problem(401, Visitor.signIn("token", "wrong"));
        }
        Response refused = Visitor.signIn("token", TestService.ADMIN_TOKEN);
        Response byLink = Visitor.signIn("code", Visitor.newCode(ADMIN));
        clock.advance(Duration.ofMinutes(5));

        assertThat(problem(429, refused)).contains("10 failed attempts");
        assertThat(refused.header("Retry-After")).isEqualTo("301");
        expect(204, byLink);
        expect(200, Visitor.of(ADMIN).me());
    }

    @Test
    void a_stranger_is_sent_to_sign_in_and_then_only_to_a_page_of_this_site() {
        Visitor stranger = new Visitor("ended");

        assertThat(stranger.request().get("/settings?a=b").header("Location"))
                .isEqualTo("/sign-in?next=%2Fsettings%3Fa%3Db");
        assertThat(stranger.request()
                        .header("HX-Request", "true")
                        .get("/settings")
                        .header("HX-Refresh"))
                .isEqualTo("true");
        assertThat(signInPage("/settings?a=b")).contains("data-then=\"/settings?a=b\"");
        for (String next :
                List.of("//a.example", "/\\a.example", "/\t/a.example", "https://a.example", "javascript:1")) {
            assertThat(signInPage(next)).as(next).contains("data-then=\"/\"");
        }
    }

    private static String signInPage(String next) {
        return NOBODY.request().queryParam("next", next).get("/sign-in").asString();
    }

    private static Response signInWith(String header, String value) {
        return NOBODY.request()
                .header(header, value)
                .json(Map.of("token", TestService.ADMIN_TOKEN))
                .post(Api.ROOT + "/sign-in");
    }
}
