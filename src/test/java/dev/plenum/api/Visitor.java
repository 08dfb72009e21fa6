package dev.plenum.api;

import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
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
        return new Visitor(signIn.cookie(COOKIE));
    }

    static String newCode(Client user) {
        return Client.expect(201, user.post("/sign-in-links")).getString("url").split("code=", -1)[1];
    }

    RequestSpecification request() {
        return RestAssured.given().redirects().follow(false).cookie(COOKIE, session);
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
