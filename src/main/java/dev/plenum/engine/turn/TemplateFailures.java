package dev.plenum.engine.turn;

import dev.plenum.core.Storable;
import dev.plenum.engine.store.TraceTexts;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Agent;
import dev.plenum.team.TemplateVersion;
import dev.plenum.template.TemplateKey;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.Map;

/** The last run-time failure of each override, for its owner to see. A new save leaves it behind. */
@Singleton
public class TemplateFailures {
    private final Sql sql;

    TemplateFailures(Sql sql) {
        this.sql = sql;
    }

    void record(Agent agent, TemplateKey key, String problem) {
        TemplateVersion override = agent.overrides().get(key);
        if (override == null) {
            return;
        }
        sql.queue("""
                insert into template_failure values (?, ?, ?, ?)
                on conflict (agent, key) do update set hash = excluded.hash, problem = excluded.problem""", agent.name(), key.toString(), TraceTexts.hash(override.content()), Storable.text(problem));
    }

    public Map<TemplateKey, String> of(Agent agent) {
        Map<TemplateKey, String> problems = new EnumMap<>(TemplateKey.class);
        agent.overrides()
                .forEach((key, override) -> sql.first(
                                "select problem from template_failure where agent = ? and key = ? and hash = ?",
                                String.class,
                                agent.name(),
                                key.toString(),
                                TraceTexts.hash(override.content()))
                        .ifPresent(problem -> problems.put(key, problem)));
        return problems;
    }
}
