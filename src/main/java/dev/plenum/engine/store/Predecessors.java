package dev.plenum.engine.store;

import dev.plenum.core.EnsName;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.AgentsCreated;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

/**
 * Keeps a new agent apart from a removed one of the same name. Traces know an agent only by its name, so whatever
 * stands under a name when an agent is given it is another's.
 */
@Singleton
public class Predecessors {
    /** A condition on {@code turn}: it was not taken by a predecessor of the agent that has its name now. */
    public static final String OWN_TURN = "not exists (select from predecessor p where p.conversation_id ="
            + " turn.conversation_id and p.agent = turn.agent and p.last_turn >= turn.number)";

    /** The agents of the conversation {@code c}, without any whose name a removed agent had there. */
    public static final String OWN_AGENTS = """
        case when exists (select from predecessor p where p.conversation_id = c.id)
             then array(select name from unnest(c.agents) name where not exists
                        (select from predecessor p where p.conversation_id = c.id and p.agent = name))
             else c.agents end""";

    // Steps and costs tell where it worked as a sub-agent.
    private static final String MARK = """
            insert into predecessor
            select c.id, agent, last_turn, (select coalesce(max(number), 0) from message where conversation_id = c.id)
              from (select conversation_id, agent, max(number) as last_turn
                      from (select conversation_id, agent, number from turn
                            union all select conversation_id, agent, turn from step
                            union all select conversation_id, agent, turn from turn_cost) as worked
                     where agent = any(?) group by conversation_id, agent) as past
              join conversation c on c.id = past.conversation_id for key share of c
            on conflict (conversation_id, agent) do update
                set last_turn = excluded.last_turn, last_message = excluded.last_message""";

    private final Sql sql;
    private final StaleDays staleDays;

    Predecessors(Sql sql, StaleDays staleDays) {
        this.staleDays = staleDays;
        this.sql = sql;
    }

    /** Up to this turn and this message of a conversation, the name was a removed agent's. */
    public record Predecessor(EnsName agent, int lastTurn, int lastMessage) {}

    public List<Predecessor> in(UUID conversation) {
        return sql.list(
                "select agent, last_turn, last_message from predecessor where conversation_id = ?",
                Predecessor.class,
                conversation);
    }

    void mark(@Observes AgentsCreated created) {
        if (sql.change(MARK, created.names()) > 0) {
            staleDays.markPredecessorsOf(created.names());
            sql.change("delete from summary where agent = any(?)", created.names());
        }
        sql.change("delete from template_failure where agent = any(?)", created.names());
    }
}
