package dev.plenum.dashboard;

import dev.plenum.access.Administration;
import dev.plenum.access.SettingView;
import dev.plenum.access.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

@Path("/settings")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class SettingsPage {
    record Timers(List<SettingView> settings) implements TemplateInstance {}

    private final SignedIn signedIn;
    private final Administration administration;

    SettingsPage(SignedIn signedIn, Administration administration) {
        this.signedIn = signedIn;
        this.administration = administration;
    }

    @GET
    public TemplateInstance show() {
        return new Timers(administration.catalogue(signedIn.caller()));
    }
}
