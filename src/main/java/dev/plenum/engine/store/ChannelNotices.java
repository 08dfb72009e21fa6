package dev.plenum.engine.store;

import dev.plenum.core.ChannelId;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.util.List;

/** Remembers what each channel has been told, so that a storm of alerts does not become a storm of notices. */
@Singleton
public class ChannelNotices {
    private final Sql sql;

    ChannelNotices(Sql sql) {
        this.sql = sql;
    }

    public boolean wasAskedForFacilitator(ChannelId channel) {
        return sql.finds("select from facilitator_request where channel = ?", channel);
    }

    /** Records the request, and says whether it is the channel's first. */
    public boolean askForFacilitator(ChannelId channel) {
        return sql.change("insert into facilitator_request values (?) on conflict do nothing", channel) == 1;
    }

    /** Records that the day's budget is spent, and says whether that is news to the channel. */
    public boolean tellBudgetSpent(ChannelId channel, LocalDate day) {
        String firstOfTheDay = """
                insert into budget_notice values (?, ?)
                on conflict (channel) do update set day = excluded.day where budget_notice.day < excluded.day""";
        return sql.change(firstOfTheDay, channel, day) == 1;
    }

    /** A channel that has a facilitator again is told afresh if it loses that one too. */
    public void forgetThoseMet(Team team) {
        List<ChannelId> met = team.channels().values().stream()
                .filter(channel -> channel.roster().facilitator().isPresent())
                .map(Channel::id)
                .toList();
        sql.queue("delete from facilitator_request where channel = any(?)", met);
    }
}
