package dev.plenum.dashboard;

import dev.plenum.api.Ids;
import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentChoice;
import dev.plenum.app.agents.ChannelAccess;
import dev.plenum.app.agents.ChannelView;
import dev.plenum.app.conversations.ApprovalAccess;
import dev.plenum.app.conversations.ApprovalView;
import dev.plenum.app.conversations.DeliberationView;
import dev.plenum.app.conversations.Listed;
import dev.plenum.app.conversations.ReasonView;
import dev.plenum.app.conversations.Search;
import dev.plenum.app.conversations.SearchAccess;
import dev.plenum.app.conversations.Transcript;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.app.conversations.TurnView;
import dev.plenum.app.quality.MessageRating;
import dev.plenum.app.quality.RatingAccess;
import dev.plenum.core.Opening;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Wording;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.history.search.ConversationFilter;
import dev.plenum.identity.Caller;
import dev.plenum.identity.signin.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/conversations")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class ConversationPages {
    private static final int ROWS = 50;
    private static final int TURNS = 100;
    private static final List<String> STATUSES = Arrays.stream(ConversationFilter.Status.values())
            .map(status -> status.name().toLowerCase(Locale.ROOT))
            .toList();

    record Index(
            Page<Listed> rows,
            Search search,
            List<String> statuses,
            List<ChannelView> channels,
            List<AgentChoice> agents)
            implements TemplateInstance {}

    record Compose(List<ChannelView> channels, String chosen) implements TemplateInstance {}

    record Talk(
            String heading,
            ConversationSummary summary,
            boolean whole,
            List<Line> lines,
            Map<Integer, MessageRating> ratings,
            @Nullable DeliberationView deliberation,
            List<ApprovalView> approvals,
            Instant now)
            implements TemplateInstance {}

    record Turns(
            String heading,
            ConversationSummary summary,
            boolean whole,
            List<Timeline.Step> steps,
            @Nullable String later)
            implements TemplateInstance {}

    record Sent(TurnView turn) implements TemplateInstance {}

    private final SignedIn signedIn;
    private final SearchAccess searches;
    private final TranscriptAccess transcripts;
    private final AgentAccess agents;
    private final ChannelAccess channels;
    private final ApprovalAccess approvals;
    private final RatingAccess ratings;
    private final Clock clock;

    ConversationPages(
            SignedIn signedIn,
            SearchAccess searches,
            TranscriptAccess transcripts,
            AgentAccess agents,
            ChannelAccess channels,
            ApprovalAccess approvals,
            RatingAccess ratings,
            Clock clock) {
        this.ratings = ratings;
        this.approvals = approvals;
        this.signedIn = signedIn;
        this.searches = searches;
        this.transcripts = transcripts;
        this.agents = agents;
        this.channels = channels;
        this.clock = clock;
    }

    @GET
    public TemplateInstance list(
            @RestQuery @Nullable String q,
            @RestQuery @Nullable String channel,
            @RestQuery @Nullable String status,
            @RestQuery @Nullable String agent,
            @RestQuery @Nullable String rating,
            @RestQuery @Nullable String cursor) {
        Caller caller = signedIn.caller();
        Search search = Search.of(q, channel, status, agent, rating);
        Page<Listed> page = searches.list(caller, search, new Paging(cursor, ROWS));
        return new Index(page, search, STATUSES, Paging.all(paging -> channels.list(caller, paging)), agents.choices());
    }

    @GET
    @Path("/new")
    public TemplateInstance compose(@RestQuery @Nullable String channel) {
        Caller caller = signedIn.caller();
        List<ChannelView> usable = Paging.all(paging -> channels.list(caller, paging)).stream()
                .filter(found -> found.takesQuestionsFrom(caller))
                // A trial should not land in Slack by default.
                .sorted(Comparator.comparing(ChannelView::slack).thenComparing(found -> found.facilitator() == null))
                .toList();
        return new Compose(usable, channel == null ? "" : channel);
    }

    @GET
    @Path("/{id}")
    public TemplateInstance transcript(@RestPath String id) {
        Transcript read = transcripts.read(signedIn.caller(), Ids.conversation(id));
        List<ApprovalView> waiting = !read.summary().isOpen()
                ? List.of()
                : approvals.waitingIn(signedIn.caller(), read.summary().id());
        return new Talk(
                heading(read),
                read.summary(),
                read.whole(),
                Line.of(read),
                ratings.in(signedIn.caller(), read).stream()
                        .collect(Collectors.toMap(MessageRating::seq, rating -> rating)),
                read.deliberation(),
                waiting,
                clock.instant());
    }

    @GET
    @Path("/{id}/trace")
    public TemplateInstance trace(@RestPath String id, @RestQuery @Nullable String cursor) {
        Caller caller = signedIn.caller();
        UUID conversation = Ids.conversation(id);
        Transcript read = transcripts.read(caller, conversation);
        Page<TurnView> page = transcripts.turnsWithoutPrompts(caller, conversation, new Paging(cursor, TURNS));
        List<TurnView> turns = page.items();
        Instant from =
                cursor == null || turns.isEmpty() ? Instant.MIN : turns.get(0).dueAt();
        Instant to =
                page.next() == null ? Instant.MAX : turns.get(turns.size() - 1).dueAt();
        List<ReasonView> reasons = Paging.all(paging -> transcripts.reasons(caller, conversation, paging)).stream()
                .filter(reason -> !reason.at().isBefore(from) && !reason.at().isAfter(to))
                .toList();
        List<Timeline.Step> steps = Timeline.of(turns, reasons, clock.instant());
        return new Turns(heading(read), read.summary(), read.whole(), steps, page.next());
    }

    /** A part of the trace, fetched when its turn is opened: each prompt repeats the thread. */
    @GET
    @Path("/{id}/trace/{turn}")
    public TemplateInstance prompt(@RestPath String id, @RestPath int turn) {
        return new Sent(transcripts.turn(signedIn.caller(), Ids.conversation(id), turn));
    }

    private static String heading(Transcript transcript) {
        return transcript.messages().stream()
                .findFirst()
                .map(first -> Opening.of(first).text())
                .orElse(transcript.summary().direct() ? Wording.of("direct.title") : "Conversation");
    }
}
