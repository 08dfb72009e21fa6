package dev.plenum.api.team;

import dev.plenum.api.Api;
import dev.plenum.api.Ids;
import dev.plenum.api.JsonBodies;
import dev.plenum.api.PageQuery;
import dev.plenum.api.conversations.ConversationJson;
import dev.plenum.app.Saved;
import dev.plenum.app.agents.ChannelAccess;
import dev.plenum.app.agents.ChannelRemovals;
import dev.plenum.app.agents.ChannelView;
import dev.plenum.app.conversations.ConversationAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Page;
import dev.plenum.identity.signin.SignedIn;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/channels")
@Tag(name = "Channels")
@Produces(MediaType.APPLICATION_JSON)
public class ChannelResource {

    record NewConversation(
            @Nullable String text,
            @Nullable List<String> files,

            @Schema(enumeration = {"conversation", "deliberation"}) @Nullable
            String mode) {}

    private final SignedIn signedIn;
    private final ChannelAccess channels;
    private final ChannelRemovals removals;
    private final ConversationAccess conversations;

    ChannelResource(
            SignedIn signedIn, ChannelAccess channels, ChannelRemovals removals, ConversationAccess conversations) {
        this.signedIn = signedIn;
        this.channels = channels;
        this.removals = removals;
        this.conversations = conversations;
    }

    @GET
    @Operation(summary = "List the channels that you may see")
    public Page<ChannelView> list(@BeanParam PageQuery query) {
        return channels.list(signedIn.caller(), query.paging());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a channel")
    public ChannelView get(@RestPath String id) {
        return channels.get(signedIn.caller(), new ChannelId(id));
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "The channel",
            content = @Content(schema = @Schema(ref = "SavedChannelView")))
    @Operation(summary = "Add a channel", description = "Takes a channel's keys from the team file.")
    public Saved<ChannelView> create(@Nullable Map<String, @Nullable Object> body) {
        return channels.create(signedIn.caller(), JsonBodies.required(body));
    }

    @PATCH
    @Path("/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Change a channel", description = Api.EDITS)
    public Saved<ChannelView> change(@RestPath String id, @Nullable Map<String, @Nullable Object> body) {
        return channels.change(signedIn.caller(), new ChannelId(id), JsonBodies.required(body));
    }

    @DELETE
    @Path("/{id}")
    @Operation(
            summary = "Remove a channel",
            description = "Its open conversations are cancelled, and its past ones stay readable.")
    public void remove(@RestPath String id) {
        removals.remove(signedIn.caller(), new ChannelId(id));
    }

    @POST
    @Path("/{id}/conversations")
    @Consumes(MediaType.APPLICATION_JSON)
    @APIResponseSchema(
            value = ConversationJson.class,
            responseCode = "201",
            responseDescription = "The new conversation")
    @Operation(summary = "Open a conversation")
    public RestResponse<ConversationJson> open(
            @RestPath String id, @RestHeader("Time-Zone") @Nullable String timeZone, @Nullable NewConversation body) {
        List<UUID> files = Ids.uploads(body == null ? null : body.files());
        String text = JsonBodies.text(body, NewConversation::text, files);
        return ConversationJson.created(conversations.open(
                signedIn.caller(), new ChannelId(id), text, body == null ? null : body.mode(), files, timeZone));
    }
}
