package dev.plenum.api;

import dev.plenum.access.SignedIn;
import dev.plenum.access.TemplateAccess;
import dev.plenum.access.TemplateAccess.TemplateView;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/agents/{name}/templates/{key}")
@Tag(name = "Templates", description = "For the agent's owner and the agent itself")
@Produces(MediaType.APPLICATION_JSON)
public class TemplateResource {

    record NewTemplate(@Nullable String content) {}

    record Draft(@Nullable String content, @Nullable Map<String, Object> fields) {}

    record Preview(String text) {}

    private final SignedIn signedIn;
    private final TemplateAccess templates;

    TemplateResource(SignedIn signedIn, TemplateAccess templates) {
        this.signedIn = signedIn;
        this.templates = templates;
    }

    @GET
    @Operation(summary = "Read the template in force: the override, or else the default")
    public TemplateView get(@RestPath String name, @RestPath String key) {
        return templates.get(signedIn.caller(), name, key);
    }

    @PUT
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Check and save an override")
    public TemplateView save(@RestPath String name, @RestPath String key, @Nullable NewTemplate body) {
        return templates.save(signedIn.caller(), name, key, JsonBodies.required(body, "content", NewTemplate::content));
    }

    @DELETE
    @Operation(summary = "Go back to the default")
    public void reset(@RestPath String name, @RestPath String key) {
        templates.reset(signedIn.caller(), name, key);
    }

    @POST
    @Path("/preview")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Render a draft against a sample conversation, without saving it")
    public Preview preview(@RestPath String name, @RestPath String key, @Nullable Draft body) {
        String content = JsonBodies.required(body, "content", Draft::content);
        Map<String, Object> fields =
                Objects.requireNonNullElse(JsonBodies.required(body).fields(), Map.of());
        return new Preview(templates.preview(signedIn.caller(), name, key, content, fields));
    }
}
