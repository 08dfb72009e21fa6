package dev.plenum.api;

import dev.plenum.testing.http.Request;
import dev.plenum.testing.http.Response;
import java.util.Map;
import java.util.Objects;

/** Someone who holds a session cookie, as a browser does. */
record Visitor(String session) {
    static final String COOKIE = "plenum_session";

    static Response signIn(String kind, String secret) {
        return Client.NOBODY.post("/sign-in", Map.of(kind, secret));
    }

    static Visitor of(Client user) {
        return from(signIn("token", Objects.requireNonNull(user.token())));
    }

    static Visitor from(Response signIn) {
        Client.expect(204, signIn);
        return new Visitor(signIn.cookies().get(COOKIE));
    }

    static String newCode(Client user) {
        return Client.expect(201, user.post("/sign-in-links")).getString("url").split("code=", -1)[1];
    }

    Request request() {
        return Request.anonymous().cookies(Map.of(COOKIE, session));
    }

    Response me() {
        return request().get(Api.ROOT + "/me");
    }

    String csrfToken() {
        return request()
                .get("/settings")
                .asString()
                .split("csrf-token\" content=\"", -1)[1]
                .split("\"", -1)[0];
    }
}
