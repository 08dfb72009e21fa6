package dev.plenum.team.edit;

import dev.plenum.core.Refusal;
import dev.plenum.team.ChannelRenamed;
import dev.plenum.team.TeamChanged;
import dev.plenum.team.settings.Revision;
import dev.plenum.team.settings.SettingValues;
import dev.plenum.team.settings.SettingsChanged;
import dev.plenum.team.store.TeamCache;
import dev.plenum.team.store.TeamStore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The one way to change the team: one change at a time across all nodes, and all of it or nothing. */
@ApplicationScoped
public class TeamEditor {
    private final TeamStore store;
    private final TeamCache cache;
    private final Revision revision;
    private final Event<TeamChanged> changed;
    private final Event<ChannelRenamed> renamed;

    TeamEditor(
            TeamStore store,
            TeamCache cache,
            Revision revision,
            Event<TeamChanged> changed,
            Event<ChannelRenamed> renamed) {
        this.store = store;
        this.cache = cache;
        this.revision = revision;
        this.changed = changed;
        this.renamed = renamed;
    }

    /** Returns whether anything changed. */
    @Transactional
    public boolean edit(Consumer<EditableTeam> change) {
        return alongside(() -> {
            EditableTeam before = cache.toEdit();
            EditableTeam after = before.copy();
            change.accept(after);
            after.assignCloneSessions();
            after.renamedChannels.forEach(renamed::fire);
            return store.save(before, after);
        });
    }

    /** For what belongs to the team and is kept outside EditableTeam. The change says whether it changed anything. */
    @Transactional
    public boolean alongside(BooleanSupplier change) {
        revision.lock();
        boolean differs = change.getAsBoolean();
        if (differs) {
            revision.raise();
            changed.fire(new TeamChanged());
        }
        return differs;
    }

    /** New settings must also suit every channel that overrides some of them. */
    void settingsChanged(@Observes SettingsChanged event) {
        EditableTeam team = store.load();
        team.channels.forEach((id, channel) -> {
            SettingValues values = channel.settings().over(team.settings);
            values.conflict().ifPresent(conflict -> {
                throw Refusal.invalid("With the settings of channel " + id + ", " + conflict);
            });
            Unpriced.warning(team, channel).ifPresent(event.warnings());
            if (!values.warning().equals(team.settings.warning())) {
                values.warning().ifPresent(warning -> event.warnings().accept("In channel " + id + ", " + warning));
            }
        });
        changed.fire(new TeamChanged());
    }
}
