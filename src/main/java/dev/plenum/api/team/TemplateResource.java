package dev.plenum.api.team;

import dev.plenum.api.Api;
import dev.plenum.api.JsonBodies;
import dev.plenum.api.PageQuery;
import dev.plenum.app.templates.TemplateAccess;
import dev.plenum.app.templates.TemplateAccess.TemplateView;
import dev.plenum.app.templates.TemplateHistory;
import dev.plenum.app.templates.TemplatePreviews;
import dev.plenum.app.templates.TemplatePreviews.PreviewSource;
import dev.plenum.app.templates.TemplateSummary;
import dev.plenum.core.Page;
import dev.plenum.core.Refusal;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.prompt.Preview;
import dev.plenum.team.TemplateSave;
import dev.plenum.template.fields.TemplateField;
import jakarta.ws.rs.BeanParam;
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
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/agents/{name}/templates")
@Tag(name = "Templates", description = "For the agent's owner and the agent itself")
@Produces(MediaType.APPLICATION_JSON)
public class TemplateResource {

    // The version is read by hand, since Jackson would round 1.5 and take "" for none.
    record NewTemplate(
            @Nullable String content,

            @Schema(implementation = Integer.class, description = "The version that was edited; 0 for the default")
            @Nullable
            Object baseVersion) {}

    record Draft(
            @Nullable String content,
            @Nullable String conversation,
            @Nullable Map<String, Object> fields) {}

    public record TemplateSource(@Nullable String content) {}

    private final SignedIn signedIn;
    private final TemplateAccess templates;
    private final TemplateHistory history;
    private final TemplatePreviews previews;

    TemplateResource(SignedIn signedIn, TemplateAccess templates, TemplateHistory history, TemplatePreviews previews) {
        this.signedIn = signedIn;
        this.templates = templates;
        this.history = history;
        this.previews = previews;
    }

    @GET
    @Operation(summary = "List the templates that the agent can use, each with its default")
    public Page<TemplateSummary> list(@RestPath String name) {
        return new Page<>(templates.list(signedIn.caller(), name), null);
    }

    @GET
    @Path("/{key}")
    @Operation(summary = "Read the template in force: the override, or else the default")
    public TemplateView get(@RestPath String name, @RestPath String key) {
        return templates.get(signedIn.caller(), name, key);
    }

    @PUT
    @Path("/{key}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Check and save an override; 409 if baseVersion is no longer in force")
    public TemplateView save(@RestPath String name, @RestPath String key, @Nullable NewTemplate body) {
        String content = JsonBodies.required(body, "content", NewTemplate::content);
        Integer baseVersion = base(JsonBodies.required(body).baseVersion());
        return templates.save(signedIn.caller(), name, key, content, baseVersion);
    }

    @DELETE
    @Path("/{key}")
    @Operation(summary = "Go back to the default; 409 if baseVersion is no longer in force")
    public void reset(@RestPath String name, @RestPath String key, @RestQuery @Nullable String baseVersion) {
        templates.reset(signedIn.caller(), name, key, base(baseVersion));
    }

    @POST
    @Path("/{key}/preview")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Render a draft against a sample or a real conversation, without saving it")
    public Preview preview(@RestPath String name, @RestPath String key, @Nullable Draft body) {
        String content = JsonBodies.required(body, "content", Draft::content);
        Draft draft = JsonBodies.required(body);
        Map<String, Object> fields = Objects.requireNonNullElse(draft.fields(), Map.of());
        return previews.preview(signedIn.caller(), name, key, content, conversation(draft.conversation()), fields);
    }

    @POST
    @Path("/{key}/convert")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Convert a draft from Go to FreeMarker, without saving it")
    public TemplateSource convert(@RestPath String name, @RestPath String key, @Nullable TemplateSource body) {
        String content = JsonBodies.required(body, "content", TemplateSource::content);
        return new TemplateSource(previews.asFreeMarker(signedIn.caller(), name, key, content));
    }

    @GET
    @Path("/{key}/conversations")
    @Operation(summary = "List the agent's latest conversations, to preview on")
    public Page<PreviewSource> conversations(@RestPath String name, @RestPath String key) {
        return new Page<>(previews.sources(signedIn.caller(), name, key), null);
    }

    @GET
    @Path("/{key}/fields")
    @Operation(summary = "List the fields that the template can read")
    public Page<TemplateField> fields(@RestPath String name, @RestPath String key) {
        return new Page<>(templates.fields(signedIn.caller(), name, key), null);
    }

    @GET
    @Path("/{key}/versions")
    @Operation(summary = "List the template's saves and resets, newest first")
    public Page<TemplateSave> versions(@RestPath String name, @RestPath String key, @BeanParam PageQuery query) {
        return history.list(signedIn.caller(), name, key, query.paging());
    }

    @GET
    @Path("/{key}/versions/{version}")
    @Operation(summary = "Read one version")
    public TemplateView version(@RestPath String name, @RestPath String key, @RestPath String version) {
        return history.get(signedIn.caller(), name, key, version);
    }

    @POST
    @Path("/{key}/versions/{version}/restore")
    @Operation(summary = "Save an earlier version as the newest; 409 if baseVersion is no longer in force")
    public TemplateView restore(
            @RestPath String name,
            @RestPath String key,
            @RestPath String version,
            @RestQuery @Nullable String baseVersion) {
        return history.restore(signedIn.caller(), name, key, version, base(baseVersion));
    }

    private static @Nullable Integer base(@Nullable Object given) {
        if (given != null && !given.toString().matches("\\d{1,9}")) {
            throw Refusal.invalid(
                    "baseVersion must be the number of the version that you edited, or 0 for the default.");
        }
        return given == null ? null : Integer.valueOf(given.toString());
    }

    private static @Nullable UUID conversation(@Nullable String id) {
        try {
            return id == null ? null : UUID.fromString(id);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("conversation must be a conversation's id. Leave it out to use the sample.");
        }
    }
}
