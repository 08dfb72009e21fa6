package dev.plenum.api;

import dev.plenum.access.AgentAccess;
import dev.plenum.access.AgentView;
import dev.plenum.access.Page;
import dev.plenum.access.SignedIn;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT + "/agents")
@Tag(name = "Agents")
@Produces(MediaType.APPLICATION_JSON)
public class AgentResource {

    record Transfer(@Nullable String owner) {}

    record AgentToken(String token) {}

    private final SignedIn signedIn;
    private final AgentAccess agents;

    AgentResource(SignedIn signedIn, AgentAccess agents) {
        this.signedIn = signedIn;
        this.agents = agents;
    }

    @GET
    @Operation(summary = "List the agents")
    public Page<AgentView> list(@BeanParam PageQuery query) {
        return agents.list(signedIn.caller(), query.paging());
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Read an agent")
    public AgentView get(@RestPath String name) {
        return agents.get(signedIn.caller(), name);
    }

    @POST
    @Path("/{name}/transfer")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Give an agent to another user, which revokes its token")
    public AgentView transfer(@RestPath String name, @Nullable Transfer body) {
        return agents.transfer(signedIn.caller(), name, JsonBodies.required(body, "owner", Transfer::owner));
    }

    @POST
    @Path("/{name}/token")
    @ResponseStatus(201)
    @APIResponse(responseCode = "201", description = "The token, shown this once")
    @Operation(summary = "Issue the agent's own token, in place of any earlier one")
    public AgentToken issueToken(@RestPath String name) {
        return new AgentToken(agents.issueToken(signedIn.caller(), name).reveal());
    }

    @DELETE
    @Path("/{name}/token")
    @Operation(summary = "Revoke the agent's own token")
    public void revokeToken(@RestPath String name) {
        agents.revokeToken(signedIn.caller(), name);
    }
}
