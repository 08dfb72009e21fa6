package dev.plenum.engine.store;

import dev.plenum.platform.sql.Sql;
import dev.plenum.team.ChannelRenamed;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Moves a removed channel's past out of the way of the new channel that takes its id. */
@Singleton
class RenamedChannels {
    private final Sql sql;

    RenamedChannels(Sql sql) {
        this.sql = sql;
    }

    void move(@Observes ChannelRenamed channel) {
        for (String table : List.of("conversation", "memory", "day_cost")) {
            sql.change("update " + table + " set channel = ? where channel = ?", channel.to(), channel.from());
        }
        for (String table : List.of("facilitator_request", "budget_notice")) {
            sql.change("delete from " + table + " where channel = ?", channel.from());
        }
        // They have no address any more.
        sql.change(
                "delete from post using conversation c where c.id = conversation_id and c.channel = ?", channel.to());
    }
}
