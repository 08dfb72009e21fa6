package dev.plenum.team;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.Storable;
import dev.plenum.team.edit.TeamEditor;
import dev.plenum.team.settings.Revision;
import dev.plenum.team.store.ChannelDefinition;
import dev.plenum.team.store.TeamCache;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.function.UnaryOperator;

/** The team as it stands now, on any node. Each method joins the caller's transaction, and works without one. */
@ApplicationScoped
public class TeamDirectory {

    private final TeamCache cache;
    private final TeamEditor editor;
    private final Revision revision;

    TeamDirectory(TeamCache cache, TeamEditor editor, Revision revision) {
        this.cache = cache;
        this.editor = editor;
        this.revision = revision;
    }

    /** Costs one single-row query while nothing has changed. */
    public Team current() {
        return snapshot().team();
    }

    /** The team as this node last read it, at no query. For what comes just after a reading, and decides no right. */
    public Team lastRead() {
        return at(0);
    }

    /** The team at that revision or a later one. Costs no query if this node has seen it. */
    public Team at(long wanted) {
        return cache.atLeast(wanted).team();
    }

    /** Keeps a channel's purpose in Slack, which describes the channel when nothing else does. */
    public void describe(ChannelId id, String slackPurpose) {
        learn(id, channel -> channel.inSlack(channel.slackName(), Storable.text(slackPurpose), channel.kind()));
    }

    /** Keeps a channel's name in Slack, which agents are told, and its kind. */
    public void identify(ChannelId id, String slackName, ChannelKind kind) {
        learn(
                id,
                channel -> channel.platform() == ChannelPlatform.SLACK
                        ? channel.inSlack(Storable.text(slackName), channel.slackPurpose(), kind)
                        : channel);
    }

    private void learn(ChannelId id, UnaryOperator<ChannelDefinition> change) {
        ChannelDefinition known = snapshot().stored().channels.get(id);
        if (known != null && !change.apply(known).equals(known)) {
            editor.edit(team -> team.channels.computeIfPresent(id, (key, channel) -> change.apply(channel)));
        }
    }

    public TeamCache.Snapshot snapshot() {
        return cache.atLeast(revision.current());
    }
}
