package dev.plenum.app.admin;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.ReadPolicy;
import dev.plenum.app.agents.VerifiedAnswerAccess;
import dev.plenum.app.conversations.ApprovalAccess;
import dev.plenum.app.conversations.WaitView;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Opening;
import dev.plenum.core.Wording;
import dev.plenum.engine.outbox.Undelivered;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.history.search.Activity;
import dev.plenum.history.search.Transcripts;
import dev.plenum.identity.Caller;
import dev.plenum.knowledge.sources.SourceChecks;
import dev.plenum.knowledge.sources.SourceState;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What is running, and what needs attention. */
@ApplicationScoped
public class OverviewAccess {
    private static final int DAYS = 14;
    private static final int MOST_POSTS = 20;
    private static final int MOST_APPROVALS = 50;
    private static final int MOST_RUNNING = 5;

    private final Activity activity;
    private final Transcripts transcripts;
    private final Undelivered undelivered;
    private final TeamDirectory directory;
    private final SlackLink slack;
    private final ApprovalAccess approvals;
    private final SourceChecks sources;
    private final VerifiedAnswerAccess answers;

    OverviewAccess(
            Activity activity,
            Transcripts transcripts,
            Undelivered undelivered,
            TeamDirectory directory,
            SlackLink slack,
            ApprovalAccess approvals,
            SourceChecks sources,
            VerifiedAnswerAccess answers) {
        this.answers = answers;
        this.sources = sources;
        this.approvals = approvals;
        this.activity = activity;
        this.transcripts = transcripts;
        this.undelivered = undelivered;
        this.directory = directory;
        this.slack = slack;
    }

    @Transactional
    public Overview of(Caller caller) {
        Team team = directory.current();
        boolean operator = caller.isOperator();
        Set<ChannelId> channels = ReadPolicy.wholeChannels(caller, team);
        SlackLink.Status status = operator ? slack.status() : null;
        return new Overview(
                activity.openIn(channels, operator),
                activity.newestOpenIn(channels, operator, MOST_RUNNING).stream()
                        .map(id -> running(caller, id))
                        .toList(),
                approvals.waitingFor(caller, MOST_APPROVALS),
                activity.days(DAYS, channels),
                activity.failing(operator ? team.agents().keySet() : ReadPolicy.agentsOf(caller, team)),
                operator ? undelivered.list(MOST_POSTS) : List.of(),
                operator ? changedOnChain(team) : List.of(),
                failingSources(operator ? team.agents().keySet() : AgentLookup.namesIn(team, caller::owns)),
                answers.waitingFor(caller),
                status,
                status == null ? null : setUp(team, status));
    }

    private static List<EnsName> changedOnChain(Team team) {
        return AgentLookup.namesIn(
                team, agent -> agent.onChain() != null && agent.onChain().awaitsApproval());
    }

    private List<SourceState> failingSources(Collection<EnsName> agents) {
        return sources.statesOf(agents).stream()
                .filter(source -> !source.problem().isEmpty())
                .toList();
    }

    private Overview.Running running(Caller caller, UUID id) {
        ConversationSummary stored = transcripts.summary(id);
        ConversationSummary summary = stored.direct() ? ReadPolicy.ofDirect(caller, stored) : stored;
        String opening = summary.direct()
                ? Wording.of("direct.title")
                : transcripts.messages(id).stream()
                        .map(first -> Opening.of(first).text())
                        .findFirst()
                        .orElse("");
        return new Overview.Running(
                id, summary.channel(), opening, summary.working(), WaitView.of(summary), summary.createdAt());
    }

    private Overview.SetUp setUp(Team team, SlackLink.Status status) {
        List<Channel> inSlack =
                team.channels().values().stream().filter(Channel::isSlack).toList();
        return new Overview.SetUp(
                team.agents().values().stream().anyMatch(agent -> agent.endpoint() != null)
                        || !team.models().isEmpty(),
                status.isConnected(),
                inSlack.stream()
                        .anyMatch(channel -> channel.roster().facilitator().isPresent()),
                inSlack.stream().anyMatch(channel -> activity.anyThreadIn(channel.id())));
    }

    public void retryPosts(Caller caller, UUID conversation) {
        caller.requireOperator("retry posts");
        undelivered.retry(conversation);
    }
}
