package dev.plenum.dashboard;

import dev.plenum.access.Caller;
import dev.plenum.access.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Path("/sign-in")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class SignInPage {
    /** @param current who is signed in already, if anyone */
    record Form(
            String next, @Nullable String code, @Nullable String current) implements TemplateInstance {}

    // A path of this site. Browsers read a second slash or a backslash as the start of another host.
    private static final Pattern LOCAL = Pattern.compile("/(?!/)[\\w\\-.~%!$&'()*+,;=:@/?]{0,2000}");

    private final SignedIn signedIn;

    SignInPage(SignedIn signedIn) {
        this.signedIn = signedIn;
    }

    /** Only shows a link's code to the page, which posts it: a preview of the link uses nothing up. */
    @GET
    public TemplateInstance show(@QueryParam("next") @Nullable String next, @QueryParam("code") @Nullable String code) {
        return new Form(
                local(next), code, signedIn.callerIfAny().map(Caller::name).orElse(null));
    }

    private static String local(@Nullable String next) {
        return next != null && LOCAL.matcher(next).matches() ? next : "/";
    }
}
