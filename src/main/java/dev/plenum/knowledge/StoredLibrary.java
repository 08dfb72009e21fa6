package dev.plenum.knowledge;

import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.search.AgentIndex;
import dev.plenum.knowledge.search.Embedder;
import dev.plenum.knowledge.search.Index;
import dev.plenum.team.Agent;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The stored documents, for a turn. The turn helps with what is quick, so that a file is found as soon as it is added,
 * and leaves what is slow to the {@link Indexer}.
 */
@Singleton
class StoredLibrary implements Library {
    /** How long a turn helps with each kind of work before it searches what there is. */
    private static final Duration TIME_TO_HELP = Duration.ofSeconds(5);
    /** More than this would use up that time in every turn until they are done. */
    private static final int MOST_VECTORS = 500;

    private static final Index EMPTY = new Index();

    private final Indexer indexer;
    private final Intake intake;
    private final Chunks chunks;
    private final IndexCaches caches;

    StoredLibrary(Indexer indexer, Intake intake, Chunks chunks, IndexCaches caches) {
        this.indexer = indexer;
        this.intake = intake;
        this.chunks = chunks;
        this.caches = caches;
    }

    @Override
    public Index of(EnsName agent) {
        return index(agent, read(agent), 0);
    }

    @Override
    public AgentIndex indexOf(Agent agent) {
        Embedder embedder = indexer.embedderOf(agent).orElseThrow();
        List<Chunks.Row> rows = read(agent.name());
        if (rows.stream().mapToLong(row -> row.lacking(embedder.id())).sum() <= MOST_VECTORS) {
            indexer.embed(rows, embedder, within(TIME_TO_HELP));
        }
        return new AgentIndex(index(agent.name(), rows, MOST_VECTORS).withVectorsOf(embedder.id()), question -> {
            try {
                return Optional.of(embedder.embedQuestion(question));
            } catch (Refusal outOfReach) {
                return Optional.empty();
            }
        });
    }

    private Index index(EnsName agent, List<Chunks.Row> rows, int mostVectors) {
        return rows.stream().noneMatch(row -> row.state().chunks() > 0)
                ? EMPTY
                : caches.of(agent).fill(agent, mostVectors, within(TIME_TO_HELP));
    }

    /** An agent with nothing else to search waits for all its files. */
    private List<Chunks.Row> read(EnsName agent) {
        List<Chunks.Row> rows = chunks.of(agent);
        List<DocumentState> waiting = rows.stream()
                .map(Chunks.Row::state)
                .filter(document -> document.state().equals("waiting"))
                .toList();
        boolean hasOthers = rows.stream().anyMatch(row -> row.state().chunks() > 0);
        // Longer, since the first file also loads the readers.
        BooleanSupplier hasTime = within(TIME_TO_HELP.multipliedBy(3));
        for (DocumentState document : waiting) {
            if (!hasOthers) {
                intake.read(document.id(), document.bytes(), Intake.LONGEST_WAIT);
            } else if (document.bytes() <= Intake.SMALL && hasTime.getAsBoolean()) {
                intake.read(document.id(), document.bytes(), TIME_TO_HELP);
            }
        }
        return waiting.isEmpty() ? rows : chunks.of(agent);
    }

    private static BooleanSupplier within(Duration time) {
        long began = System.nanoTime();
        return () -> System.nanoTime() - began < time.toNanos();
    }
}
