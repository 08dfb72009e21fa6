package dev.plenum.dashboard;

import dev.plenum.app.admin.Administration;
import dev.plenum.app.admin.ModelAccess;
import dev.plenum.app.admin.ModelView;
import dev.plenum.app.admin.SettingView;
import dev.plenum.app.admin.SlackAccess;
import dev.plenum.app.admin.SlackLink;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.identity.AuditEntry;
import dev.plenum.identity.User;
import dev.plenum.identity.UserAccess;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.onchain.ChainAccess;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/settings")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class SettingsPages {
    record Timers(List<SettingView> settings, @Nullable String wallet) implements TemplateInstance {}

    record Models(List<ModelView> models, int offline) implements TemplateInstance {}

    record Connect(SlackLink.Status slack) implements TemplateInstance {}

    record Accounts(Page<User> users) implements TemplateInstance {}

    record Log(Page<AuditEntry> entries) implements TemplateInstance {}

    private final SignedIn signedIn;
    private final Administration administration;
    private final ChainAccess chain;
    private final ModelAccess models;

    private final SlackAccess slack;
    private final UserAccess users;

    SettingsPages(
            SignedIn signedIn,
            Administration administration,
            ChainAccess chain,
            ModelAccess models,
            SlackAccess slack,
            UserAccess users) {
        this.signedIn = signedIn;
        this.administration = administration;
        this.chain = chain;
        this.models = models;

        this.slack = slack;
        this.users = users;
    }

    @GET
    public TemplateInstance timers() {
        return new Timers(
                administration.catalogue(signedIn.caller()),
                chain.wallet(signedIn.caller()).address());
    }

    @GET
    @Path("/models")
    public TemplateInstance models() {
        return new Models(
                Paging.all(paging -> models.list(signedIn.caller(), paging)),
                models.agentsWithNone(signedIn.caller()).size());
    }

    @GET
    @Path("/slack")
    public TemplateInstance slack() {
        return new Connect(slack.status(signedIn.caller()));
    }

    @GET
    @Path("/users")
    public TemplateInstance users(@QueryParam("cursor") @Nullable String cursor) {
        return new Accounts(users.list(signedIn.caller(), Paging.parse(cursor, null)));
    }

    @GET
    @Path("/audit")
    public TemplateInstance audit(@QueryParam("cursor") @Nullable String cursor) {
        return new Log(administration.auditLog(signedIn.caller(), Paging.parse(cursor, "50")));
    }

    @TemplateExtension
    static String who(AuditEntry entry) {
        return entry.actor().substring(entry.actor().indexOf(':') + 1);
    }

    @TemplateExtension
    static String what(AuditEntry entry) {
        return PageFormats.initial(entry.action()) + entry.action().substring(1).replace('_', ' ');
    }
}
