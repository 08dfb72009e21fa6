package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.identity.FirstOperator;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

@QuarkusTest
class NamedTokensTest {
    @Inject
    FirstOperator firstOperator;

    @Test
    void a_token_is_shown_once_and_is_revoked_alone_by_that_user() {
        Client user = Client.member();
        JsonPath made = expect(201, user.post("/me/tokens", Map.of("name", " Work\nlaptop ")));
        Client laptop = new Client(user.name(), made.getString("token"));
        Client desktop = named(user, "Desktop");
        String path = "/me/tokens/" + made.getString("id");

        expect(200, listsTeams(laptop));
        assertThat(user.read("/me/tokens").getList("items.name")).containsExactly("Desktop", "Work laptop");
        assertThat(user.get("/me/tokens").asString() + ADMIN.get("/audit").asString())
                .contains("named Work laptop")
                .doesNotContain(laptop.token());
        assertThat(problem(409, user.post("/me/tokens", Map.of("name", "Desktop"))))
                .contains("already");
        assertThat(problem(422, user.post("/me/tokens", Map.of("name", " ")))).contains("1 to 60");
        problem(404, ADMIN.delete(path));

        expect(204, user.delete(path));

        problem(401, listsTeams(laptop));
        assertThat(new McpCaller(desktop).result("list_teams", Map.of()).getList("teams"))
                .isNotEmpty();
    }

    @Test
    void they_end_when_the_users_own_token_is_replaced_or_the_user_is_disabled() {
        Client user = Client.member();
        Client before = named(user, "Laptop");
        String replaced =
                expect(200, ADMIN.post("/users/" + user.name() + "/token")).getString("token");
        problem(401, listsTeams(before));

        Client after = named(new Client(user.name(), replaced), "Laptop");
        expect(200, ADMIN.post("/users/" + user.name() + "/disable", Map.of()));
        expect(200, ADMIN.post("/users/" + user.name() + "/enable"));
        problem(401, listsTeams(after));
    }

    @Test
    void those_of_admin_outlast_a_restart_but_not_a_new_admin_token() {
        Client laptop = named(ADMIN, Client.unique());
        firstOperator.signsInWith(TestService.ADMIN_TOKEN);
        expect(200, listsTeams(laptop));
        try {
            firstOperator.signsInWith("a-new-token");
            problem(401, listsTeams(laptop));
        } finally {
            firstOperator.signsInWith(TestService.ADMIN_TOKEN);
        }
    }

    @Test
    void a_token_opens_only_mcp_so_nothing_outlasts_its_revocation() {
        Client user = Client.operator();
        Client laptop = named(user, "Laptop");

        assertThat(List.of(
                        Client.NOBODY.post("/sign-in", Map.of("token", Objects.requireNonNull(laptop.token()))),
                        laptop.post("/sign-in-links"),
                        laptop.post("/slack-account"),
                        laptop.post("/me/tokens", Map.of("name", "Another")),
                        laptop.post("/users", Map.of("name", Client.unique(), "operator", true)),
                        laptop.post("/users/" + user.name() + "/token"),
                        Request.bearing(laptop.token()).get("/account")))
                .allSatisfy(refused -> assertThat(problem(403, refused)).contains("/mcp"));
        expect(200, listsTeams(laptop));
    }

    private static Response listsTeams(Client client) {
        return new McpCaller(client).call("list_teams", Map.of());
    }

    private static Client named(Client user, String name) {
        return new Client(
                user.name(),
                expect(201, user.post("/me/tokens", Map.of("name", name))).getString("token"));
    }
}
