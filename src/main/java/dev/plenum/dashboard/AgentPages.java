package dev.plenum.dashboard;

import dev.plenum.app.admin.ModelAccess;
import dev.plenum.app.admin.ModelView;
import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentView;
import dev.plenum.app.agents.ToolNames;
import dev.plenum.app.agents.ToolSourceAccess;
import dev.plenum.app.agents.ToolSourceView;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.identity.Caller;
import dev.plenum.identity.User;
import dev.plenum.identity.UserAccess;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.onchain.Chains;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/agents")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class AgentPages {
    record Index(Page<AgentView> agents) implements TemplateInstance {}

    /** @param chain the ids of the chains that are set up, as a pattern; empty with none */
    record Create(List<ModelView> models, List<User> users, String chain) implements TemplateInstance {}

    record Profile(
            AgentView agent,
            boolean owned,
            List<ModelView> models,
            List<User> users,
            List<ToolSourceView> sources,
            ToolNames.@Nullable Listing listing)
            implements TemplateInstance {}

    private final SignedIn signedIn;
    private final AgentAccess agents;
    private final ModelAccess models;
    private final UserAccess users;
    private final Chains chains;
    private final ToolNames toolNames;
    private final ToolSourceAccess toolSources;

    AgentPages(
            SignedIn signedIn,
            AgentAccess agents,
            ModelAccess models,
            UserAccess users,
            Chains chains,
            ToolNames toolNames,
            ToolSourceAccess toolSources) {
        this.toolSources = toolSources;
        this.chains = chains;
        this.toolNames = toolNames;
        this.signedIn = signedIn;
        this.agents = agents;
        this.models = models;
        this.users = users;
    }

    @GET
    public TemplateInstance index(@QueryParam("cursor") @Nullable String cursor) {
        return new Index(agents.list(signedIn.caller(), Paging.parse(cursor, null)));
    }

    @GET
    @Path("/new")
    public TemplateInstance create() {
        signedIn.caller().requireOperator("create an agent");
        return new Create(allModels(), activeUsers(), StringUtils.join(chains.ids(), "|"));
    }

    @GET
    @Path("/{name}")
    public TemplateInstance profile(@RestPath String name, @QueryParam("tools") @Nullable String source) {
        Caller caller = signedIn.caller();
        AgentView agent = agents.get(caller, name);
        boolean owned = caller.owns(agent.name(), agent.owner());
        if (!caller.isOperator()) {
            return new Profile(agent, owned, List.of(), List.of(), List.of(), null);
        }
        List<ToolSourceView> sources = Paging.all(paging -> toolSources.list(caller, paging));
        ToolNames.Listing listing = source == null ? null : toolNames.of(caller, source);
        return new Profile(agent, owned, allModels(), activeUsers(), sources, listing);
    }

    private List<ModelView> allModels() {
        return Paging.all(paging -> models.list(signedIn.caller(), paging));
    }

    private List<User> activeUsers() {
        return Paging.all(paging -> users.list(signedIn.caller(), paging)).stream()
                .filter(user -> !user.disabled())
                .toList();
    }
}
