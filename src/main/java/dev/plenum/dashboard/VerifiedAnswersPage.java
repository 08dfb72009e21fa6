package dev.plenum.dashboard;

import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentView;
import dev.plenum.app.agents.VerifiedAnswerAccess;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.identity.Caller;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.knowledge.VerifiedAnswer;
import dev.plenum.team.Channel;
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

@Path("/agents/{name}/verified-answers")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class VerifiedAnswersPage {
    record Answers(AgentView agent, boolean owned, Page<VerifiedAnswer> answers, List<Channel> channels)
            implements TemplateInstance {}

    private final SignedIn signedIn;
    private final AgentAccess agents;
    private final VerifiedAnswerAccess answers;

    VerifiedAnswersPage(SignedIn signedIn, AgentAccess agents, VerifiedAnswerAccess answers) {
        this.signedIn = signedIn;
        this.agents = agents;
        this.answers = answers;
    }

    @GET
    public TemplateInstance list(@RestPath String name, @RestQuery @Nullable String cursor) {
        Caller caller = signedIn.caller();
        Page<VerifiedAnswer> page = answers.list(caller, name, Paging.parse(cursor, null));
        AgentView agent = agents.get(caller, name);
        boolean owned = caller.owns(agent.name(), agent.owner());
        return new Answers(agent, owned, page, answers.channelsOf(caller, agent.name()));
    }
}
