package dev.plenum.knowledge;

import dev.plenum.conversation.EnsName;
import dev.plenum.team.Directory;
import dev.plenum.team.Document;
import dev.plenum.team.Documents;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Each agent's index. It is this node's cache of the database, rebuilt when the agent's documents change. */
@Singleton
public class Library {
    private final Function<EnsName, List<Document>> documents;
    private final LongSupplier revision;
    private final Map<EnsName, Shelf> shelves = new ConcurrentHashMap<>();

    private record Shelf(long revision, List<Document> documents, Index index) {}

    @Inject
    Library(Documents documents, Directory directory) {
        this(documents::of, () -> directory.current().revision());
    }

    /** The revision must move whenever any agent's documents do. */
    public Library(Function<EnsName, List<Document>> documents, LongSupplier revision) {
        this.documents = documents;
        this.revision = revision;
    }

    /** Holds that agent's documents and no other's. */
    public Index of(EnsName agent) {
        long current = revision.getAsLong();
        return shelves.compute(
                        agent,
                        (name, shelf) ->
                                shelf != null && shelf.revision() >= current ? shelf : restock(name, shelf, current))
                .index();
    }

    private Shelf restock(EnsName agent, @Nullable Shelf old, long current) {
        List<Document> stored = List.copyOf(documents.apply(agent));
        if (old != null && old.documents().equals(stored)) {
            return new Shelf(current, old.documents(), old.index());
        }
        List<Passage> passages = stored.stream()
                .flatMap(document -> Passages.of(document).stream())
                .toList();
        return new Shelf(current, stored, new Index(passages));
    }
}
