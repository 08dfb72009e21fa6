package dev.plenum.dashboard;

import dev.plenum.access.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

@Path("/account")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class AccountPage {
    record Own(String user) implements TemplateInstance {}

    private final SignedIn signedIn;

    AccountPage(SignedIn signedIn) {
        this.signedIn = signedIn;
    }

    @GET
    public TemplateInstance show() {
        return new Own(signedIn.caller().name());
    }
}
