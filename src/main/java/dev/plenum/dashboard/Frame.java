package dev.plenum.dashboard;

import dev.plenum.access.SignedIn;
import jakarta.inject.Named;
import jakarta.inject.Singleton;

/** What the layout shows around every page. Templates reach it as {@code inject:frame}. */
@Named
@Singleton
public class Frame {
    private final SignedIn signedIn;

    Frame(SignedIn signedIn) {
        this.signedIn = signedIn;
    }

    public String user() {
        return signedIn.caller().name();
    }

    public boolean isOperator() {
        return signedIn.caller().isOperator();
    }
}
