package dev.plenum.api.conversations;

import dev.plenum.api.Api;
import dev.plenum.api.Ids;
import dev.plenum.api.JsonBodies;
import dev.plenum.api.PageQuery;
import dev.plenum.api.conversations.ConversationJson.MessageJson;
import dev.plenum.app.conversations.ApprovalAccess;
import dev.plenum.app.conversations.ApprovalView;
import dev.plenum.app.conversations.ConversationAccess;
import dev.plenum.app.conversations.ConversationFeed;
import dev.plenum.app.conversations.DeliberationView;
import dev.plenum.app.conversations.ReasonView;
import dev.plenum.app.conversations.Search;
import dev.plenum.app.conversations.SearchAccess;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.app.conversations.TurnView;
import dev.plenum.app.quality.MessageRating;
import dev.plenum.app.quality.RatingAccess;
import dev.plenum.core.Page;
import dev.plenum.core.Thumb;
import dev.plenum.identity.signin.SignedIn;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/conversations")
@Tag(name = "Conversations")
@Produces(MediaType.APPLICATION_JSON)
public class ConversationResource {

    record NewMessage(@Nullable String text, @Nullable List<String> files) {}

    record NewRating(@Nullable String rating, @Nullable String comment) {}

    record NewWhisper(@Nullable String text, @Nullable String target) {}

    private final SignedIn signedIn;
    private final TranscriptAccess transcripts;
    private final ConversationAccess conversations;
    private final SearchAccess searches;
    private final ApprovalAccess approvals;
    private final RatingAccess ratings;
    private final Vertx vertx;
    private final Clock clock;

    ConversationResource(
            SignedIn signedIn,
            TranscriptAccess transcripts,
            ConversationAccess conversations,
            SearchAccess searches,
            ApprovalAccess approvals,
            RatingAccess ratings,
            Vertx vertx,
            Clock clock) {
        this.ratings = ratings;
        this.clock = clock;
        this.approvals = approvals;
        this.signedIn = signedIn;
        this.transcripts = transcripts;
        this.conversations = conversations;
        this.searches = searches;
        this.vertx = vertx;
    }

    @GET
    @Operation(summary = "List or search the conversations that you may read, newest first")
    public Page<ConversationJson> list(
            @RestQuery @Parameter(description = "Words that one message holds") @Nullable String q,
            @RestQuery @Nullable String channel,
            @RestQuery @Parameter(description = "`open`, `closed` or an outcome") @Nullable String status,
            @RestQuery @Parameter(description = "An agent that took a turn or a sub-agent's task") @Nullable
                    String agent,
            @RestQuery @Parameter(description = "`up` or `down`") @Nullable String rating,
            @BeanParam PageQuery query) {
        return searches.list(signedIn.caller(), Search.of(q, channel, status, agent, rating), query.paging())
                .map(ConversationJson::listed);
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a conversation")
    public ConversationJson get(@RestPath String id) {
        return ConversationJson.of(transcripts.read(signedIn.caller(), Ids.conversation(id)));
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Delete a conversation with its messages and traces; operators only")
    public void delete(@RestPath String id) {
        conversations.delete(signedIn.caller(), Ids.conversation(id));
    }

    @POST
    @Path("/{id}/messages")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(value = MessageJson.class, responseCode = "201", responseDescription = "The stored message")
    @Operation(summary = "Write in a conversation, as a person")
    public MessageJson write(
            @RestPath String id, @RestHeader("Time-Zone") @Nullable String timeZone, @Nullable NewMessage body) {
        List<UUID> files = Ids.uploads(body == null ? null : body.files());
        String text = JsonBodies.text(body, NewMessage::text, files);
        return MessageJson.of(conversations.write(signedIn.caller(), Ids.conversation(id), text, files, timeZone));
    }

    @POST
    @Path("/{id}/whispers")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(
            value = DeliberationView.Note.class,
            responseCode = "201",
            responseDescription = "The stored note")
    @Operation(summary = "Whisper to one agent of a deliberation, or to all; its principal only")
    public DeliberationView.Note whisper(@RestPath String id, @Nullable NewWhisper body) {
        String text = JsonBodies.required(body, "text", NewWhisper::text);
        return conversations.whisper(
                signedIn.caller(), Ids.conversation(id), text, body == null ? null : body.target());
    }

    @PUT
    @Path("/{id}/messages/{seq}/rating")
    @Consumes(MediaType.APPLICATION_JSON)
    @APIResponse(responseCode = "204", description = "Done")
    @Operation(summary = "Rate an agent's message up or down, in place of your earlier rating")
    public void rate(@RestPath String id, @RestPath String seq, @Nullable NewRating body) {
        Thumb thumb = Thumb.parse(JsonBodies.required(body, "rating", NewRating::rating));
        String comment = JsonBodies.required(body).comment();
        ratings.rate(signedIn.caller(), Ids.conversation(id), Ids.seq(seq), thumb, comment);
    }

    @DELETE
    @Path("/{id}/messages/{seq}/rating")
    @Operation(summary = "Take back your rating of a message")
    public void takeBack(@RestPath String id, @RestPath String seq) {
        ratings.takeBack(signedIn.caller(), Ids.conversation(id), Ids.seq(seq));
    }

    @GET
    @Path("/{id}/ratings")
    @Operation(summary = "List how each agent's message is rated")
    public Page<MessageRating> ratings(@RestPath String id) {
        return new Page<>(ratings.in(signedIn.caller(), Ids.conversation(id)), null);
    }

    @GET
    @Path("/{id}/turns")
    @Operation(summary = "List the traces of a conversation's turns; prompts only of your own agents")
    public Page<TurnView> turns(@RestPath String id, @BeanParam PageQuery query) {
        return transcripts.turns(signedIn.caller(), Ids.conversation(id), query.paging());
    }

    @GET
    @Path("/{id}/reasons")
    @Operation(summary = "List why agents were woken or left asleep, and why the conversation ended")
    public Page<ReasonView> reasons(@RestPath String id, @BeanParam PageQuery query) {
        return transcripts.reasons(signedIn.caller(), Ids.conversation(id), query.paging());
    }

    @GET
    @Path("/{id}/events")
    @Blocking
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @APIResponseSchema(value = String.class, responseDescription = "Server-sent events, each with JSON data")
    @Operation(summary = "Follow a conversation: message, notice and status events, from its start until it closes")
    public Multi<OutboundSseEvent> events(
            @RestPath String id,
            @Parameter(description = "Go on after it closes, since it may reopen") @RestQuery boolean stay,
            @Context Sse sse,
            @Context HttpServerResponse response) {
        ConversationFeed feed = conversations.follow(signedIn.caller(), Ids.conversation(id));
        return new EventStream(feed, stay, sse, vertx.getOrCreateContext(), clock, response::reset).events();
    }

    @POST
    @Path("/{id}/conclude")
    @Operation(summary = "Have the facilitator conclude now")
    public ConversationJson conclude(@RestPath String id) {
        return ConversationJson.of(conversations.conclude(signedIn.caller(), Ids.conversation(id)));
    }

    @GET
    @Path("/{id}/approvals")
    @Operation(summary = "List the tool calls that wait for a person; arguments only of those that you may decide")
    public Page<ApprovalView> approvals(@RestPath String id) {
        return new Page<>(approvals.waitingIn(signedIn.caller(), Ids.conversation(id)), null);
    }

    @POST
    @Path("/{id}/summarise")
    @APIResponse(responseCode = "204", description = "Done")
    @Operation(summary = "Have each hosted agent summarise the middle of the thread at its next turn")
    public void summarise(@RestPath String id) {
        conversations.summarise(signedIn.caller(), Ids.conversation(id));
    }

    @POST
    @Path("/{id}/cancel")
    @Operation(summary = "Close a conversation now, without a conclusion")
    public ConversationJson cancel(@RestPath String id) {
        return ConversationJson.of(conversations.cancel(signedIn.caller(), Ids.conversation(id)));
    }
}
