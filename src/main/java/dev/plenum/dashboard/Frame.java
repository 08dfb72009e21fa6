package dev.plenum.dashboard;

import dev.plenum.access.SignedIn;
import dev.plenum.api.SessionCookie;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import jakarta.inject.Named;
import jakarta.inject.Singleton;

/** What the layout shows around every page. Templates reach it as {@code inject:frame}. */
@Named
@Singleton
public class Frame {
    private final SignedIn signedIn;
    private final SessionCookie cookie;
    private final CurrentVertxRequest request;

    Frame(SignedIn signedIn, SessionCookie cookie, CurrentVertxRequest request) {
        this.signedIn = signedIn;
        this.cookie = cookie;
        this.request = request;
    }

    public String user() {
        return signedIn.caller().name();
    }

    public boolean isOperator() {
        return signedIn.caller().isOperator();
    }

    public String csrfToken() {
        return cookie.csrfToken(request.getCurrent().request()).orElse("");
    }
}
