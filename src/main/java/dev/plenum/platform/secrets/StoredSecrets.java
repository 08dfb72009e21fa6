package dev.plenum.platform.secrets;

import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Named secrets in the database, sealed by the {@link Vault}. Each call joins the caller's transaction, if there is one. */
@Singleton
public class StoredSecrets {
    private final Sql sql;
    private final Vault vault;

    StoredSecrets(Sql sql, Vault vault) {
        this.sql = sql;
        this.vault = vault;
    }

    public Optional<String> get(String name) {
        return sql.first("select sealed from stored_secret where name = ?", String.class, name)
                .map(vault::open);
    }

    public void put(String name, String clear) {
        sql.change(
                "insert into stored_secret values (?, ?) on conflict (name) do update set sealed = excluded.sealed",
                name,
                vault.seal(clear));
    }

    /** Returns what is stored afterwards: of two nodes that call at once, both get the first one's. */
    public String putIfAbsent(String name, String clear) {
        sql.change("insert into stored_secret values (?, ?) on conflict (name) do nothing", name, vault.seal(clear));
        return get(name).orElseThrow();
    }

    public void remove(String name) {
        sql.change("delete from stored_secret where name = ?", name);
    }
}
