package dev.plenum.dashboard;

import dev.plenum.access.ModelAccess;
import dev.plenum.access.ModelView;
import dev.plenum.access.Paging;
import dev.plenum.access.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

@Path("/settings/models")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class ModelsPage {
    record Index(List<ModelView> models) implements TemplateInstance {}

    private final SignedIn signedIn;
    private final ModelAccess models;

    ModelsPage(SignedIn signedIn, ModelAccess models) {
        this.signedIn = signedIn;
        this.models = models;
    }

    @GET
    public TemplateInstance show() {
        return new Index(Paging.all(paging -> models.list(signedIn.caller(), paging)));
    }
}
