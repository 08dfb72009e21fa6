package dev.plenum.knowledge;

import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.search.Embedder;
import dev.plenum.knowledge.search.LocalEmbedder;
import dev.plenum.platform.threads.DaemonThreads;
import dev.plenum.platform.threads.Loops;
import dev.plenum.team.Agent;
import dev.plenum.team.Answering;
import dev.plenum.team.TeamChanged;
import dev.plenum.team.TeamDirectory;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** In the background, reads the documents that wait, embeds their passages and keeps the indexes up to date. */
@Singleton
public class Indexer {
    private static final Logger LOG = Logger.getLogger(Indexer.class);
    private static final int BATCH = 32;

    /** For work that a dead node left, and for an embedder that was out of reach. */
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(30);

    private final AtomicBoolean asked = new AtomicBoolean();
    private final AtomicBoolean loaded = new AtomicBoolean();

    private final Embedder local = new LocalEmbedder();
    private final Chunks chunks;
    private final TeamDirectory directory;
    private final Embedder.Providers providers;
    private final Intake intake;
    private final IndexCaches caches;
    private final Loops loops;
    private volatile @Nullable Executor thread;

    Indexer(
            Chunks chunks,
            TeamDirectory directory,
            Embedder.Providers providers,
            Intake intake,
            IndexCaches caches,
            Loops loops) {
        this.chunks = chunks;
        this.directory = directory;
        this.providers = providers;
        this.intake = intake;
        this.caches = caches;
        this.loops = loops;
    }

    /** Its files by path, with a successor before the file that it is to replace. */
    public List<DocumentState> statesOf(Agent agent) {
        Optional<String> embedder = embedderOf(agent).map(Embedder::id);
        return chunks.of(agent.name()).stream()
                .filter(row -> !row.isVerifiedAnswer())
                .map(row -> {
                    DocumentState stored = row.state();
                    int embedded = embedder.filter(row.embedder()::equals).isPresent() ? stored.embedded() : 0;
                    return stored.at(
                            embedder.isPresent() && embedded < stored.chunks() ? "embedding" : stored.state(),
                            embedded);
                })
                .toList();
    }

    /** In the order of the document. */
    public Page<Passage> passagesOf(DocumentState document, Paging paging) {
        long after = paging.lastKey(Long::valueOf).orElse(0L);
        return paging.cut(chunks.passages(document.id(), after, paging.fetchSize()), Passage::id);
    }

    /** The start uses one core, and loading the built-in embedder takes a second of another. */
    void loadEarly(@Observes @Priority(10) StartupEvent event) {
        if (chunks.anyEmbeddedBy(local.id())) {
            DaemonThreads.named("plenum-embedder").newThread(() -> load(local)).start();
        }
    }

    void start(@Observes @Priority(400) StartupEvent event) {
        thread = loops.start("indexer", Duration.ZERO, POLL_INTERVAL, this::catchUp);
    }

    void changed(@Observes(during = TransactionPhase.AFTER_SUCCESS) TeamChanged change) {
        if (thread != null && asked.compareAndSet(false, true)) {
            thread.execute(this::catchUp);
        }
    }

    /** Empty for an agent that never searches by meaning, so that nothing is loaded or paid for. */
    Optional<Embedder> embedderOf(Agent agent) {
        return agent.isGrounded()
                ? Optional.of(agent.abilities()
                        .answering()
                        .modelFor(Answering.Stage.EMBEDDINGS, directory.at(0))
                        .map(providers::of)
                        .orElse(local))
                : Optional.empty();
    }

    /** Stops at the embedder's first failure, and when told to. */
    void embed(List<Chunks.Row> rows, Embedder embedder, BooleanSupplier keepGoing) {
        for (Chunks.Row row : rows) {
            long id = row.state().id();
            if (row.lacking(embedder.id()) == 0 || !keepGoing.getAsBoolean()) {
                continue;
            }
            chunks.useEmbedder(id, embedder.id());
            List<Passage> batch = chunks.withoutVector(id, 0, BATCH);
            while (!batch.isEmpty() && keepGoing.getAsBoolean()) {
                try {
                    List<String> texts = batch.stream().map(Passage::searchable).toList();
                    chunks.storeVectors(id, embedder.id(), batch, embedder.embed(texts));
                } catch (Refusal failed) {
                    chunks.noteProblem(id, "Only keyword search finds it for now. " + failed.getMessage());
                    return;
                }
                batch = chunks.withoutVector(id, batch.get(batch.size() - 1).id(), BATCH);
            }
        }
    }

    private void catchUp() {
        asked.set(false);
        // A change to the team cuts in, since it may have brought a document or another embedder.
        BooleanSupplier keepGoing = () -> !asked.get() && !loops.isStopped();
        try {
            caches.keepOnly(() -> withDocuments().stream().map(Agent::name));
            withDocuments().forEach(agent -> index(agent, 0, keepGoing));
            intake.readAll(keepGoing);
            withDocuments().forEach(agent -> index(agent, 0, keepGoing));
            for (Agent agent : withDocuments()) {
                embedderOf(agent).filter(embedder -> keepGoing.getAsBoolean()).ifPresent(embedder -> {
                    load(embedder);
                    embed(chunks.of(agent.name()), embedder, keepGoing);
                    index(agent, Integer.MAX_VALUE, keepGoing);
                });
            }
        } catch (RuntimeException e) {
            if (!loops.isStopped()) {
                LOG.warnf(
                        "Indexing stopped (%s), and goes on within %d seconds.",
                        e instanceof Refusal || e instanceof UncheckedIOException
                                ? e.getMessage()
                                : e.getClass().getSimpleName(),
                        POLL_INTERVAL.toSeconds());
            }
        }
    }

    private List<Agent> withDocuments() {
        return directory.current().agents().values().stream()
                .filter(Agent::hasDocuments)
                .toList();
    }

    private void index(Agent agent, int mostVectors, BooleanSupplier keepGoing) {
        if (keepGoing.getAsBoolean()) {
            IndexCache cache = caches.of(agent.name());
            cache.fill(agent.name(), mostVectors, keepGoing);
            cache.save();
        }
    }

    /** So that the first question after a start does not wait for the built-in model. */
    private void load(Embedder embedder) {
        try {
            if (embedder.equals(local) && !loaded.getAndSet(true)) {
                // Words that are not plainly English make it load the analysers too.
                local.embed(List.of("This is the first of them.", "The Rechnung kam."));
            }
        } catch (Refusal doesNotLoad) {
            LOG.warn(doesNotLoad.getMessage());
        }
    }
}
