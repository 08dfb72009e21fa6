package dev.plenum.team.store;

import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.Secret;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The definitions of agents' document sources. The package {@code knowledge.sources} checks them. */
@Singleton
public class SourceStore {
    private final Sql sql;
    private final Vault vault;

    private record Row(EnsName agent, String name, String sealed) {}

    private record Stored(
            String kind,
            String address,
            String root,
            String branch,
            String path,
            String link,
            String username,
            @Nullable String token,
            long everyMillis) {}

    SourceStore(Sql sql, Vault vault) {
        this.sql = sql;
        this.vault = vault;
    }

    public DocumentSource open(String sealed) {
        Stored stored = Json.read(vault.open(sealed), Stored.class);
        return new DocumentSource(
                DocumentSource.Kind.valueOf(stored.kind()),
                stored.address(),
                stored.root(),
                stored.branch(),
                stored.path(),
                stored.link(),
                stored.username(),
                stored.token() == null ? null : new Secret(stored.token()),
                Duration.ofMillis(stored.everyMillis()));
    }

    Map<EnsName, Map<String, DocumentSource>> all() {
        Map<EnsName, Map<String, DocumentSource>> all = new HashMap<>();
        for (Row row : sql.list("select agent, name, sealed from document_sources", Row.class)) {
            all.computeIfAbsent(row.agent(), agent -> new TreeMap<>()).put(row.name(), open(row.sealed()));
        }
        return all;
    }

    /** A changed source keeps its documents until its next check, and a removed one loses them. Returns whether any differs. */
    boolean save(EnsName agent, Map<String, DocumentSource> before, Map<String, DocumentSource> after) {
        if (before.equals(after)) {
            return false;
        }
        sql.change("delete from document_sources where agent = ? and name <> all(?)", agent, after.keySet());
        after.forEach((name, source) -> {
            if (!source.equals(before.get(name))) {
                sql.change("""
                        insert into document_sources (agent, name, sealed) values (?, ?, ?)
                        on conflict (agent, name) do update
                        set sealed = excluded.sealed, asked = true, claim = null, claim_ends = null, version = ''""", agent, name, seal(source));
                // What one address said of its files means nothing at another.
                sql.change(
                        "update documents set source_version = '' where source_id = (select id from document_sources where agent = ? and name = ?)",
                        agent,
                        name);
            }
        });
        return true;
    }

    private String seal(DocumentSource source) {
        return vault.seal(Json.write(new Stored(
                source.kind().name(),
                source.address(),
                source.root(),
                source.branch(),
                source.path(),
                source.link(),
                source.username(),
                source.token() == null ? null : source.token().reveal(),
                source.every().toMillis())));
    }
}
