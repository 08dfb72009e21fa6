package dev.plenum.knowledge.sources;

import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.core.Storable;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.edit.TeamEditor;
import dev.plenum.team.store.DocumentStore;
import dev.plenum.team.store.SourceStore;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** The checks of sources in PostgreSQL. A check writes only while it holds its source's claim. */
@Singleton
@Transactional
class SourceRows {
    static final Duration CLAIM = Duration.ofMinutes(1);
    /** How soon a check that failed, or whose node died, is made again. */
    static final Duration RETRY = Duration.ofMinutes(10);

    private final Sql sql;
    private final SourceStore sources;
    private final DocumentStore documents;
    private final TeamEditor editor;
    private final Clock clock;

    record Claim(long id, UUID token, EnsName agent, String name, DocumentSource source, String version) {}

    private record Stored(
            EnsName agent,
            String name,
            String sealed,
            boolean checking,
            long documents,
            @Nullable Instant checkedAt,
            @Nullable Instant freshAt,
            String problem) {}

    SourceRows(Sql sql, SourceStore sources, DocumentStore documents, TeamEditor editor, Clock clock) {
        this.sql = sql;
        this.sources = sources;
        this.documents = documents;
        this.editor = editor;
        this.clock = clock;
    }

    List<SourceState> of(Collection<EnsName> agents) {
        return sql.list("""
                select agent, name, sealed, problem, checked_at, fresh_at, asked or claim is not null as checking,
                    (select count(distinct path) from documents where source_id = s.id) as documents
                from document_sources s where agent = any(?) order by agent, name""", row -> stateOf(Columns.read(row, Stored.class)), agents);
    }

    private SourceState stateOf(Stored row) {
        DocumentSource source = sources.open(row.sealed());
        String outcome = row.problem().isEmpty() ? "fresh" : "failing";
        return new SourceState(
                row.agent(),
                row.name(),
                source.kind().toString(),
                source.shownAddress(),
                source.branch(),
                source.path(),
                source.every().toSeconds(),
                source.token() != null,
                row.checking() ? "checking" : outcome,
                row.documents(),
                row.checkedAt(),
                row.freshAt(),
                row.problem());
    }

    void ask(EnsName agent, String name) {
        sql.change("update document_sources set asked = true where agent = ? and name = ?", agent, name);
    }

    Optional<Claim> claimNext() {
        UUID token = UUID.randomUUID();
        Instant now = clock.instant();
        return sql
                .list(
                        """
                update document_sources set claim = ?, claim_ends = ?, due_at = ?, asked = false
                where id = (select id from document_sources
                  where (asked or due_at <= ?) and (claim is null or claim_ends <= ?)
                  order by asked desc, due_at limit 1 for no key update skip locked)
                returning id, agent, name, sealed, version""",
                        row -> new Claim(
                                row.getLong("id"),
                                token,
                                new EnsName(row.getString("agent")),
                                row.getString("name"),
                                sources.open(row.getString("sealed")),
                                row.getString("version")),
                        token,
                        now.plus(CLAIM),
                        now.plus(RETRY),
                        now,
                        now)
                .stream()
                .findFirst();
    }

    /** Returns whether it is still held. */
    boolean renew(Claim claim) {
        return sql.change(
                        "update document_sources set claim_ends = ? where id = ? and claim = ?",
                        clock.instant().plus(CLAIM),
                        claim.id(),
                        claim.token())
                > 0;
    }

    /** For the next node to take up at once. */
    void handOver(Claim claim) {
        sql.change(
                "update document_sources set claim = null, asked = true where id = ? and claim = ?",
                claim.id(),
                claim.token());
    }

    Map<String, SourceFile.Stamp> stamps(Claim claim) {
        Map<String, SourceFile.Stamp> stamps = new HashMap<>();
        sql.list(
                        "select path, source_version as version, source_digest as digest, coalesce(link, '') as link from documents where source_id = ? order by id",
                        row -> Map.entry(row.getString("path"), Columns.read(row, SourceFile.Stamp.class)),
                        claim.id())
                .forEach(file -> stamps.put(file.getKey(), file.getValue()));
        return stamps;
    }

    /** Gives the paths that it left alone, since an upload or the team file has them. */
    List<String> store(Claim claim, List<SourceFile> files, Map<String, SourceFile.Stamp> known) {
        List<String> taken = new ArrayList<>();
        editor.alongside(() -> {
            hold(claim);
            boolean changed = false;
            for (SourceFile file : files) {
                String path = file.document().path();
                if (sql.finds(
                        "select from documents where agent = ? and path = ? and source_id is null",
                        claim.agent(),
                        path)) {
                    taken.add(path);
                } else {
                    changed |= store(claim, file, known.get(path));
                }
            }
            return changed;
        });
        return taken;
    }

    void removeAllBut(Claim claim, Set<String> paths) {
        editor.alongside(() -> {
            hold(claim);
            return sql.change("delete from documents where source_id = ? and path <> all(?)", claim.id(), paths) > 0;
        });
    }

    /** @param problem empty after a good check */
    void finish(Claim claim, String version, String problem) {
        Instant now = clock.instant();
        Duration every = claim.source().every();
        sql.change(
                """
                update document_sources set claim = null, checked_at = ?, due_at = ?, version = ?, problem = ?,
                  fresh_at = coalesce(?, fresh_at)
                where id = ? and claim = ?""",
                now,
                now.plus(problem.isEmpty() ? every : ObjectUtils.min(every, RETRY)),
                version,
                Storable.text(problem),
                problem.isEmpty() ? now : null,
                claim.id(),
                claim.token());
    }

    private boolean store(Claim claim, SourceFile file, SourceFile.@Nullable Stamp known) {
        SourceFile.Stamp stamp = file.stamp();
        boolean differs = known == null
                || !known.digest().equals(stamp.digest())
                || !known.link().equals(stamp.link());
        if (differs) {
            documents.put(claim.agent(), file.linked(), false);
        }
        sql.change(
                "update documents set source_id = ?, source_version = ?, source_digest = ? where agent = ? and path = ?",
                claim.id(),
                stamp.version(),
                stamp.digest(),
                claim.agent(),
                file.document().path());
        return differs;
    }

    private void hold(Claim claim) {
        if (!renew(claim)) {
            throw Refusal.conflict("The source was changed, or another node has taken over its check.");
        }
    }
}
