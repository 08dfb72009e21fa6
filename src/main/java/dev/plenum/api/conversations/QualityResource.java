package dev.plenum.api.conversations;

import dev.plenum.api.Api;
import dev.plenum.api.Ids;
import dev.plenum.api.JsonBodies;
import dev.plenum.app.quality.QualityAccess;
import dev.plenum.app.quality.QualityList;
import dev.plenum.app.quality.QualityListAccess;
import dev.plenum.app.quality.QualityQuery;
import dev.plenum.app.quality.QualityReport;
import dev.plenum.identity.signin.SignedIn;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Objects;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/quality")
@Tag(name = "Quality")
@Produces(MediaType.APPLICATION_JSON)
public class QualityResource {
    record DoneItem(@Nullable String conversation, @Nullable Long seq) {}

    private final SignedIn signedIn;
    private final QualityAccess figures;
    private final QualityListAccess list;

    QualityResource(SignedIn signedIn, QualityAccess figures, QualityListAccess list) {
        this.signedIn = signedIn;
        this.figures = figures;
        this.list = list;
    }

    @GET
    @Operation(summary = "See how conversations ended and were rated, by day, channel and agent")
    public QualityReport report(
            @RestQuery @Nullable String days, @RestQuery @Nullable String channel, @RestQuery @Nullable String agent) {
        return figures.report(signedIn.caller(), QualityQuery.of(days, channel, agent));
    }

    @GET
    @Path("/list")
    @Operation(summary = "List answers rated down, questions that documents could not answer, and unanswered threads")
    public QualityList list(
            @RestQuery @Nullable String days, @RestQuery @Nullable String channel, @RestQuery @Nullable String agent) {
        return list.list(signedIn.caller(), QualityQuery.of(days, channel, agent));
    }

    @POST
    @Path("/done")
    @Consumes(MediaType.APPLICATION_JSON)
    @APIResponse(responseCode = "204", description = "Done")
    @Operation(summary = "Take an item off the list, with the questions that are grouped with it")
    public void done(@Nullable DoneItem body) {
        UUID conversation = Ids.conversation(JsonBodies.required(body, "conversation", DoneItem::conversation));
        int seq = Ids.seq(JsonBodies.required(body, "seq", item -> Objects.toString(item.seq(), null)));
        list.done(signedIn.caller(), conversation, seq);
    }
}
