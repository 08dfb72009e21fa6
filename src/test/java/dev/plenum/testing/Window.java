package dev.plenum.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** A browser that keeps cookies and runs no script. */
public final class Window {
    private final Map<String, String> cookies = new HashMap<>();
    private final Supplier<Request> requests;

    private Window(Supplier<Request> requests) {
        this.requests = requests;
    }

    public static Window signedOut() {
        return new Window(Request::anonymous);
    }

    public static Window signedIn(String token) {
        return new Window(() -> Request.bearing(token));
    }

    public Response open(Object url) {
        Response response = requests.get().cookies(cookies).get(url.toString());
        cookies.putAll(response.cookies());
        cookies.values().removeIf(String::isEmpty);
        return response;
    }

    /** Follows a Connect link and signs in as that account. Gives the address to which the issuer sends it back. */
    public URI signIn(String link, FakeAuthorizationServer issuer, String account) {
        Response begun = open(link);
        assertThat(begun.statusCode()).as(begun.asString()).isEqualTo(303);
        return issuer.signIn(URI.create(begun.header("Location")), account);
    }

    /** Gives the last page. */
    public String connect(String link, FakeAuthorizationServer issuer, String account) {
        Response back = open(signIn(link, issuer, account));
        assertThat(back.statusCode()).as(back.asString()).isEqualTo(200);
        return back.asString();
    }

    /** From the private answer to the Connect button. */
    public static String linkIn(String answer) {
        assertThat(answer).contains("|Connect your account>");
        return StringUtils.substringBetween(answer, "<", "|");
    }

    public static String commandIn(String page) {
        return StringUtils.substringBetween(page, "/plenum ", "<");
    }
}
