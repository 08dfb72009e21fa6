package dev.plenum.team.store;

import dev.plenum.core.EnsName;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Document;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Adds and removes documents, in the transaction of a change to the team. The package {@code knowledge} reads them. */
@Singleton
public class DocumentStore {
    private final Sql sql;

    DocumentStore(Sql sql) {
        this.sql = sql;
    }

    /** A file that failed does not count. */
    List<EnsName> agentsWithAny() {
        return sql.list(
                "select name from agents where exists (select from documents where agent = name and state <> 'FAILED')",
                EnsName.class);
    }

    /** Those from the team file; uploads stay. Returns whether that changed anything. */
    boolean replace(EnsName agent, List<Document> documents) {
        boolean changed = sql.change(
                        "delete from documents where agent = ? and not uploaded and source_id is null and path <> all(?)",
                        agent,
                        documents.stream().map(Document::path).toList())
                > 0;
        for (Document document : documents) {
            changed |= put(agent, document, false);
        }
        return changed;
    }

    /**
     * Another file of its path stays until this one has been read. Returns false if the agent already has these bytes
     * with this link.
     */
    public boolean put(EnsName agent, Document document, boolean uploaded) {
        String path = document.path();
        String digest = document.digest();
        String link = document.link();
        int dropped = sql.change(
                "delete from documents where agent = ? and path = ? and digest <> ? and state <> 'READY'",
                agent,
                path,
                digest);
        if (sql.finds("select from documents where agent = ? and path = ? and digest = ?", agent, path, digest)) {
            int relinked = sql.change(
                    "update documents set link = ? where agent = ? and path = ? and digest = ? and link is distinct from ?",
                    link,
                    agent,
                    path,
                    digest,
                    link);
            return dropped + relinked > 0;
        }
        sql.change(
                """
                insert into documents (agent, path, digest, content, uploaded, state, problem, link)
                values (?, ?, ?, ?, ?, ?, ?, ?)""",
                agent,
                path,
                digest,
                document.content(),
                uploaded,
                document.problem().isEmpty() ? "WAITING" : "FAILED",
                document.problem(),
                link);
        return true;
    }

    /** The name of the source that this path of the agent's follows. */
    public Optional<String> sourceOf(EnsName agent, String path) {
        return sql.first(
                "select s.name from documents d join document_sources s on s.id = source_id where d.agent = ? and path = ? limit 1",
                String.class,
                agent,
                path);
    }

    public boolean remove(EnsName agent, long id) {
        return sql.change("delete from documents where agent = ? and id = ?", agent, id) > 0;
    }
}
