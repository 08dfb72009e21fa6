package dev.plenum.slack.connection;

import dev.plenum.app.admin.SlackLink.Finding;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.Outbound;
import dev.plenum.runtime.People;
import dev.plenum.slack.Memberships;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.inbound.ChannelJoiner;
import dev.plenum.team.Channel;
import dev.plenum.team.RequesterLists;
import dev.plenum.team.Secret;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks Slack afresh about everything that the installation needs. */
@Singleton
class SlackDiagnostics {
    private static final String BOT_TOKEN = "SLACK_BOT_TOKEN";
    private static final String APP_TOKEN = "SLACK_APP_TOKEN";
    private static final int SOCKET_LOOKS = 50;

    private final Workspace workspace;
    private final TeamDirectory directory;
    private final Outbound outbound;
    private final ChannelJoiner joiner;

    SlackDiagnostics(Workspace workspace, TeamDirectory directory, Outbound outbound, ChannelJoiner joiner) {
        this.workspace = workspace;
        this.directory = directory;
        this.outbound = outbound;
        this.joiner = joiner;
    }

    /** @param credentials null when there are no tokens */
    List<Finding> of(@Nullable SlackCredentials credentials) {
        if (credentials == null) {
            boolean needed = !staffedChannels().isEmpty();
            return List.of(finding("Slack", !needed, needed ? "off-but-needed" : "off"));
        }
        List<Finding> findings = new ArrayList<>();
        try (WebApi api = new WebApi(credentials, outbound)) {
            boolean signedIn = checkBot(api, findings);
            if (credentials.appToken() != null) {
                findings.add(checkSocket(api, credentials.appToken(), signedIn));
            }
            Workspace.Status status = workspace.status();
            if (signedIn && status.state() == Workspace.State.FAILING) {
                findings.add(new Finding("Slack", false, status.detail()));
            }
            if (signedIn) {
                checkChannels(api, findings);
                checkGroups(api).ifPresent(findings::add);
            }
        }
        return findings;
    }

    private boolean checkBot(WebApi api, List<Finding> findings) {
        WebApi.Self self;
        try {
            self = api.self();
        } catch (WebApiException e) {
            findings.add(failure(BOT_TOKEN, e, SlackCredentials.BOT_TOKEN_FIX));
            return false;
        }
        findings.add(finding(BOT_TOKEN, true, "signed-in", self.workspace(), self.name()));
        findings.addAll(checkScopes(api));
        return true;
    }

    private List<Finding> checkScopes(WebApi api) {
        String subject = "Slack scopes";
        if (api.scopes().isEmpty()) {
            return List.of(finding(subject, true, "scopes-unknown"));
        }
        List<String> missing = new ArrayList<>(AppManifest.missingScopes(api));
        boolean hearsDirect = !missing.removeAll(AppManifest.DIRECT_SCOPES);
        boolean hearsThumbs = !missing.remove(AppManifest.RATINGS_SCOPE);
        if (RequesterLists.groupsIn(directory.current()).isEmpty()) {
            missing.remove(AppManifest.GROUPS_SCOPE);
        }
        if (!joiner.isOn()) {
            missing.remove(AppManifest.JOIN_SCOPE);
        }
        String key = missing.isEmpty() ? "scopes" : "scopes-missing";
        return List.of(
                finding(subject, missing.isEmpty(), key, String.join(", ", missing)),
                checkDirect(hearsDirect),
                finding("Ratings", true, hearsThumbs ? "ratings" : "ratings-unheard"),
                finding("Agent view", true, AppManifest.hasAgentView(api) ? "agent-view" : "no-agent-view"));
    }

    /** An app from an older manifest is at fault only if the team wants what it lacks. */
    private Finding checkDirect(boolean heard) {
        String subject = "Direct messages";
        Optional<Channel> answering = directory.current().forDirectMessages();
        if (!heard) {
            return finding(
                    subject, answering.isEmpty(), "direct-unheard", String.join(", ", AppManifest.DIRECT_SCOPES));
        }
        return answering
                .map(channel -> finding(subject, true, "direct", channel.id()))
                .orElseGet(() -> finding(subject, true, "direct-unanswered"));
    }

    private Finding checkSocket(WebApi api, Secret appToken, boolean signedIn) {
        try {
            api.socketUrl(appToken);
        } catch (WebApiException e) {
            return failure(APP_TOKEN, e, SlackCredentials.APP_TOKEN_FIX);
        }
        // Without a bot token no socket is tried, and that has its own finding.
        return !signedIn || socketOpens()
                ? finding(APP_TOKEN, true, "accepted")
                : finding(APP_TOKEN, false, "no-socket", workspace.status().detail());
    }

    /** A service that has just started needs a moment. */
    private boolean socketOpens() {
        try {
            for (int looks = 0;
                    looks < SOCKET_LOOKS && workspace.status().state() != Workspace.State.CONNECTED;
                    looks++) {
                Thread.sleep(100);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return workspace.status().state() == Workspace.State.CONNECTED;
    }

    private void checkChannels(WebApi api, List<Finding> findings) {
        try {
            Set<ChannelId> joined = Memberships.of(null, api);
            for (Channel channel : staffedChannels()) {
                String fault = !joined.contains(channel.id())
                        ? "no-bot"
                        : channel.roster().facilitator().isEmpty() ? "no-facilitator" : null;
                findings.add(finding(
                        "Channel " + channel.id(),
                        fault == null,
                        fault == null ? "has-bot" : fault,
                        api.self().name()));
            }
        } catch (WebApiException e) {
            findings.add(failure("Slack channels", e, Wording.of("doctor.mend-scopes")));
        }
    }

    /** Empty if no list of requesters names a user group. */
    private Optional<Finding> checkGroups(WebApi api) {
        String subject = "Slack user groups";
        List<String> listed = RequesterLists.groupsIn(directory.current());
        if (listed.isEmpty()) {
            return Optional.empty();
        }
        try {
            List<People.Group> groups = Memberships.groups(api);
            List<String> unknown = listed.stream()
                    .filter(entry -> groups.stream().noneMatch(group -> group.isNamedBy(entry)))
                    .toList();
            String key = unknown.isEmpty() ? "groups" : "groups-unknown";
            return Optional.of(finding(subject, unknown.isEmpty(), key, String.join(", ", unknown)));
        } catch (WebApiException e) {
            return Optional.of(failure(subject, e, Wording.of("doctor.mend-groups")));
        }
    }

    private List<Channel> staffedChannels() {
        return directory.current().channels().values().stream()
                .filter(channel -> channel.isSlack() && !channel.agents().isEmpty())
                .toList();
    }

    private static Finding failure(String subject, WebApiException e, String fix) {
        return finding(subject, false, e.isLasting() ? "refused" : "unreachable", e.reason(), fix);
    }

    private static Finding finding(String subject, boolean works, String key, Object... values) {
        return new Finding(subject, works, Wording.of("doctor." + key, values));
    }
}
