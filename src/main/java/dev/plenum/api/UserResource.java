package dev.plenum.api;

import dev.plenum.access.Page;
import dev.plenum.access.SignedIn;
import dev.plenum.access.User;
import dev.plenum.access.UserAccess;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/users")
@Tag(name = "Users")
@Produces(MediaType.APPLICATION_JSON)
public class UserResource {

    record NewUser(@Nullable String name, boolean operator) {}

    record CreatedUser(String name, boolean operator, String token) {}

    private final SignedIn signedIn;
    private final UserAccess users;

    UserResource(SignedIn signedIn, UserAccess users) {
        this.signedIn = signedIn;
        this.users = users;
    }

    @GET
    @Operation(summary = "List the users")
    public Page<User> list(@BeanParam PageQuery query) {
        return users.list(signedIn.caller(), query.paging());
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponse(responseCode = "201", description = "The user, with a token that is shown this once")
    @Operation(summary = "Create a member, or an operator")
    public CreatedUser create(@Nullable NewUser body) {
        String name = JsonBodies.required(body, "name", NewUser::name);
        boolean operator = JsonBodies.required(body).operator();
        return new CreatedUser(
                name, operator, users.create(signedIn.caller(), name, operator).reveal());
    }
}
