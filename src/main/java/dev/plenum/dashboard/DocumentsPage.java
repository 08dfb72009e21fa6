package dev.plenum.dashboard;

import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentView;
import dev.plenum.app.agents.DocumentAccess;
import dev.plenum.app.agents.SourceAccess;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.knowledge.DocumentState;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.search.Hit;
import dev.plenum.knowledge.sources.SourceState;
import dev.plenum.team.settings.Limits;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/agents/{name}/documents")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class DocumentsPage {
    /** @param busy whether a state is still to change */
    record DocumentView(
            AgentView agent,
            Page<DocumentState> documents,
            List<SourceState> sources,
            boolean busy,
            int limit,
            String cursor,
            String question,
            List<Hit> hits)
            implements TemplateInstance {}

    record PassageView(AgentView agent, DocumentState document, Page<Passage> passages) implements TemplateInstance {}

    private final SignedIn signedIn;
    private final AgentAccess agents;
    private final DocumentAccess documents;
    private final SourceAccess sources;
    private final Limits limits;

    DocumentsPage(
            SignedIn signedIn, AgentAccess agents, DocumentAccess documents, SourceAccess sources, Limits limits) {
        this.sources = sources;
        this.signedIn = signedIn;
        this.agents = agents;
        this.documents = documents;
        this.limits = limits;
    }

    @GET
    public TemplateInstance list(
            @RestPath String name, @RestQuery @Nullable String cursor, @RestQuery @Nullable String q) {
        String question = Objects.requireNonNullElse(q, "").strip();
        // Sources first: one whose check has ended by then has stored all that it found.
        List<SourceState> followed = sources.list(signedIn.caller(), name);
        Page<DocumentState> page = documents.list(signedIn.caller(), name, Paging.parse(cursor, null));
        return new DocumentView(
                agents.get(signedIn.caller(), name),
                page,
                followed,
                followed.stream().anyMatch(source -> source.state().equals("checking"))
                        || page.items().stream()
                                .anyMatch(document -> document.state().matches("waiting|embedding")),
                limits.knowledge(),
                Objects.requireNonNullElse(cursor, ""),
                question,
                documents.search(signedIn.caller(), name, question));
    }

    @GET
    @Path("/{document}")
    public TemplateInstance passages(
            @RestPath String name, @RestPath String document, @RestQuery @Nullable String cursor) {
        Page<Passage> page = documents.passages(signedIn.caller(), name, document, Paging.parse(cursor, null));
        return new PassageView(
                agents.get(signedIn.caller(), name), documents.get(signedIn.caller(), name, document), page);
    }
}
