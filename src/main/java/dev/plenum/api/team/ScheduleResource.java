package dev.plenum.api.team;

import dev.plenum.api.Api;
import dev.plenum.api.JsonBodies;
import dev.plenum.api.PageQuery;
import dev.plenum.api.conversations.ConversationJson;
import dev.plenum.app.agents.ScheduleAccess;
import dev.plenum.app.agents.ScheduleView;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Page;
import dev.plenum.identity.signin.SignedIn;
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
import java.util.UUID;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/channels/{id}/schedules")
@Tag(name = "Channels")
@Produces(MediaType.APPLICATION_JSON)
public class ScheduleResource {
    private final SignedIn signedIn;
    private final ScheduleAccess schedules;
    private final TranscriptAccess transcripts;

    ScheduleResource(SignedIn signedIn, ScheduleAccess schedules, TranscriptAccess transcripts) {
        this.signedIn = signedIn;
        this.schedules = schedules;
        this.transcripts = transcripts;
    }

    @GET
    @Operation(summary = "List a channel's schedules, with their next runs")
    public Page<ScheduleView> list(@RestPath String id, @BeanParam PageQuery query) {
        return query.paging()
                .through(
                        schedules.list(signedIn.caller(), new ChannelId(id)).stream(),
                        ScheduleView::name,
                        Function.identity());
    }

    @PUT
    @Path("/{schedule}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Add or replace a schedule", description = "Takes cron, time_zone and text.")
    public ScheduleView save(
            @RestPath String id, @RestPath String schedule, @Nullable Map<String, @Nullable Object> body) {
        return schedules.save(signedIn.caller(), new ChannelId(id), schedule, JsonBodies.required(body));
    }

    @POST
    @Path("/{schedule}/run")
    @APIResponseSchema(
            value = ConversationJson.class,
            responseCode = "201",
            responseDescription = "The new conversation")
    @Operation(summary = "Run a schedule now; its next run stays when it is")
    public RestResponse<ConversationJson> run(@RestPath String id, @RestPath String schedule) {
        UUID opened = schedules.run(signedIn.caller(), new ChannelId(id), schedule);
        return ConversationJson.created(transcripts.read(signedIn.caller(), opened));
    }

    @DELETE
    @Path("/{schedule}")
    @Operation(summary = "Remove a schedule")
    public void remove(@RestPath String id, @RestPath String schedule) {
        schedules.remove(signedIn.caller(), new ChannelId(id), schedule);
    }
}
