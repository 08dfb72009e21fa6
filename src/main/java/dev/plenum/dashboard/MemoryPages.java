package dev.plenum.dashboard;

import dev.plenum.api.Ids;
import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentView;
import dev.plenum.app.agents.MemoryAccess;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.engine.memory.MemorySessions;
import dev.plenum.identity.signin.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/agents/{name}/memory")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class MemoryPages {
    record Sessions(AgentView agent, Page<MemorySessions.Session> sessions) implements TemplateInstance {}

    record Recalled(AgentView agent, MemorySessions.Session session, List<MemoryAccess.Remembered> messages)
            implements TemplateInstance {}

    private final SignedIn signedIn;
    private final AgentAccess agents;
    private final MemoryAccess memory;

    MemoryPages(SignedIn signedIn, AgentAccess agents, MemoryAccess memory) {
        this.signedIn = signedIn;
        this.agents = agents;
        this.memory = memory;
    }

    @GET
    public TemplateInstance list(@RestPath String name, @RestQuery @Nullable String cursor) {
        Page<MemorySessions.Session> page = memory.list(signedIn.caller(), name, Paging.parse(cursor, null));
        return new Sessions(agents.get(signedIn.caller(), name), page);
    }

    @GET
    @Path("/{session}")
    public TemplateInstance read(@RestPath String name, @RestPath String session) {
        MemoryAccess.Contents contents = memory.read(signedIn.caller(), name, Ids.of(session, "a session"));
        return new Recalled(agents.get(signedIn.caller(), name), contents.session(), contents.messages());
    }
}
