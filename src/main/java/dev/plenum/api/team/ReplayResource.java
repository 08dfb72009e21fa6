package dev.plenum.api.team;

import dev.plenum.api.Api;
import dev.plenum.api.JsonBodies;
import dev.plenum.app.templates.ReplayAccess;
import dev.plenum.core.Page;
import dev.plenum.core.Refusal;
import dev.plenum.history.replay.PromptChange;
import dev.plenum.history.replay.ReplayedTurn;
import dev.plenum.history.replay.Replays;
import dev.plenum.identity.signin.SignedIn;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/agents/{name}/templates")
@Tag(name = "Templates")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public class ReplayResource {

    private static final int USUAL_TURNS = 5;

    // Both are read by hand, so that a wrong value is answered with what is wanted.
    record Comparison(
            @Nullable String content,

            @Schema(implementation = Integer.class, description = "How many turns; 5 if left out") @Nullable
            Object last) {}

    record Replay(
            @Nullable String content,

            @Schema(implementation = UUID[].class, description = "The ids that compare gave") @Nullable
            Object turns) {}

    private final SignedIn signedIn;
    private final ReplayAccess replays;

    ReplayResource(SignedIn signedIn, ReplayAccess replays) {
        this.signedIn = signedIn;
        this.replays = replays;
    }

    @POST
    @Path("/{key}/compare")
    @Operation(summary = "Render a draft against the latest turns that used the template; calls no model")
    public Page<PromptChange> compare(@RestPath String name, @RestPath String key, @Nullable Comparison body) {
        String content = JsonBodies.required(body, "content", Comparison::content);
        Object last = Objects.requireNonNullElse(JsonBodies.required(body).last(), USUAL_TURNS);
        if (!(last instanceof Integer most)) {
            throw Refusal.invalid("last must be a whole number from 1 to " + Replays.MOST_TURNS + ".");
        }
        return new Page<>(replays.compare(signedIn.caller(), name, key, content, most), null);
    }

    @POST
    @Path("/{key}/replay")
    @Operation(summary = "Run those turns on the agent's model with the draft; posts nothing and runs no tool")
    public Page<ReplayedTurn> replay(@RestPath String name, @RestPath String key, @Nullable Replay body) {
        String content = JsonBodies.required(body, "content", Replay::content);
        Set<UUID> turns = ids(JsonBodies.required(body).turns());
        return new Page<>(replays.run(signedIn.caller(), name, key, content, turns), null);
    }

    private static Set<UUID> ids(@Nullable Object given) {
        String wanted = "turns must be a list of the ids that compare gave.";
        if (!(given instanceof List<?> ids)) {
            throw Refusal.invalid(wanted);
        }
        try {
            return ids.stream().map(id -> UUID.fromString(String.valueOf(id))).collect(Collectors.toSet());
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(wanted);
        }
    }
}
