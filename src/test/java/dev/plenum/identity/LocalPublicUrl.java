package dev.plenum.identity;

import dev.plenum.testing.http.Request;
import io.quarkus.test.junit.QuarkusMock;
import java.util.Optional;

/** An issuer sends a browser back only to HTTPS or to localhost, and the service under test has neither as its address. */
public final class LocalPublicUrl {
    private LocalPublicUrl() {}

    /** Until the end of the test. */
    public static void install() {
        QuarkusMock.installMockForType(new PublicUrl(Optional.empty(), "localhost", Request.port()), PublicUrl.class);
    }
}
