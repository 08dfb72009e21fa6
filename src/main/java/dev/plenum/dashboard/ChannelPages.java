package dev.plenum.dashboard;

import dev.plenum.app.admin.Administration;
import dev.plenum.app.admin.SettingView;
import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.AgentChoice;
import dev.plenum.app.agents.ChannelAccess;
import dev.plenum.app.agents.ChannelRemovals;
import dev.plenum.app.agents.ChannelView;
import dev.plenum.app.agents.ScheduleAccess;
import dev.plenum.app.agents.ScheduleView;
import dev.plenum.app.webhooks.WebhookAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.identity.Caller;
import dev.plenum.identity.signin.SignedIn;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.Comparator;
import java.util.List;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/")
@Produces(MediaType.TEXT_HTML)
@Blocking
public class ChannelPages {
    record Index(Page<ChannelView> channels, ChannelRemovals.@Nullable Example example) implements TemplateInstance {}

    record Create(List<AgentChoice> agents) implements TemplateInstance {}

    record Edit(
            ChannelView channel,
            List<ScheduleView> schedules,
            List<AgentChoice> agents,
            List<SettingView> settings,
            List<WebhookAccess.WebhookView> webhooks)
            implements TemplateInstance {}

    private final SignedIn signedIn;
    private final ChannelAccess channels;
    private final ScheduleAccess schedules;
    private final ChannelRemovals removals;
    private final AgentAccess agents;
    private final Administration administration;
    private final WebhookAccess webhooks;

    ChannelPages(
            SignedIn signedIn,
            ChannelAccess channels,
            ScheduleAccess schedules,
            ChannelRemovals removals,
            AgentAccess agents,
            Administration administration,
            WebhookAccess webhooks) {
        this.webhooks = webhooks;
        this.signedIn = signedIn;
        this.channels = channels;
        this.schedules = schedules;
        this.removals = removals;
        this.agents = agents;
        this.administration = administration;
    }

    @GET
    @Path("/channels")
    public TemplateInstance index(@QueryParam("cursor") @Nullable String cursor) {
        Page<ChannelView> page = channels.list(signedIn.caller(), Paging.parse(cursor, null));
        return new Index(page, removals.example(signedIn.caller()).orElse(null));
    }

    // Not under /channels, where any word can be a channel's id.
    @GET
    @Path("/new-channel")
    public TemplateInstance create() {
        signedIn.caller().requireOperator("add a channel");
        return new Create(agents.choices());
    }

    @GET
    @Path("/channels/{id}")
    public TemplateInstance edit(@RestPath String id) {
        Caller caller = signedIn.caller();
        ChannelView channel = channels.get(caller, new ChannelId(id));
        // Members first and in their order, which prompts follow, so that saving keeps it.
        List<AgentChoice> choice = agents.choices().stream()
                .sorted(Comparator.comparingInt(agent -> placeIn(channel, agent)))
                .toList();
        return new Edit(
                channel,
                caller.isOperator() ? schedules.list(caller, channel.id()) : List.of(),
                choice,
                caller.isOperator() ? administration.inheritedBy(caller, channel.id()) : List.of(),
                caller.isOperator() ? Paging.all(page -> webhooks.list(caller, channel.id(), page)) : List.of());
    }

    private static int placeIn(ChannelView channel, AgentChoice agent) {
        int place = channel.agents().indexOf(agent.name());
        return place < 0 ? Integer.MAX_VALUE : place;
    }
}
