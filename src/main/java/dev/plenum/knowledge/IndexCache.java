package dev.plenum.knowledge;

import dev.plenum.core.EnsName;
import dev.plenum.knowledge.search.DiskIndex;
import dev.plenum.knowledge.search.Index;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * One agent's index on disk, which follows the database a batch at a time: first the words of every document, which
 * are quick, and then the vectors. Threads that want it up to date take turns at the same work.
 */
final class IndexCache {
    private static final int BATCH = 100;
    private static final Duration SAVE_EVERY = Duration.ofSeconds(15);

    private final Lock lock = new ReentrantLock(true);
    private final Path folder;
    private final Chunks chunks;
    private final Map<Long, Progress> held = new HashMap<>();
    private final Deque<Chunks.Row> needWords = new ArrayDeque<>();
    private final Deque<Chunks.Row> needVectors = new ArrayDeque<>();
    /** Earlier forms of documents, which stay until the words of the new ones are in. */
    private final Set<Long> replaced = new HashSet<>();

    private final Map<Long, String> paths = new HashMap<>();
    private @Nullable DiskIndex disk;
    /** Whether it has had the words of all documents since it was opened. Until then it is unfit to answer from. */
    private boolean complete;

    private boolean unsaved;
    private boolean closed;
    private long savedAt = System.nanoTime();

    /**
     * How far one pass through a document has come.
     *
     * @param embedder empty in the first pass, which adds the words
     */
    private record Progress(long after, int count, String embedder) {
        static Progress parse(String note) {
            String[] parts = note.split(" ", 3);
            return new Progress(Long.parseLong(parts[0]), Integer.parseInt(parts[1]), parts[2]);
        }

        String note() {
            return after + " " + count + " " + embedder;
        }
    }

    IndexCache(Path folder, Chunks chunks) {
        this.folder = folder;
        this.chunks = chunks;
    }

    /**
     * Brings it up to date for as long as it may go on, and in any case until it is fit to answer from.
     *
     * @param mostVectors if more are missing, they are left to a caller with more time
     */
    Index fill(EnsName agent, int mostVectors, BooleanSupplier keepGoing) {
        boolean withVectors = locked(() -> plan(chunks.of(agent)) <= mostVectors);
        boolean more = true;
        while (more) {
            more = locked(() -> (!complete || keepGoing.getAsBoolean()) && step(agent, withVectors));
        }
        return locked(() -> {
            Index index = open(agent).index();
            index.refresh();
            return index;
        });
    }

    void save() {
        locked(() -> {
            if (unsaved && disk != null && disk.isOpen()) {
                disk.save(held.entrySet().stream()
                        .collect(Collectors.toMap(
                                one -> one.getKey().toString(),
                                one -> one.getValue().note())));
                unsaved = false;
            }
            savedAt = System.nanoTime();
            return this;
        });
    }

    /** For good: the folder may pass to another process. */
    void close() {
        locked(() -> {
            closed = true;
            try {
                save();
            } finally {
                release();
            }
            return this;
        });
    }

    /** It asks under the lock, so that it never deletes what a turn has just filled. */
    void deleteUnless(BooleanSupplier needed) {
        locked(() -> {
            if (!needed.getAsBoolean()) {
                release();
                FileUtils.deleteQuietly(folder.toFile());
            }
            return this;
        });
    }

    private void release() {
        DiskIndex open = disk;
        disk = null;
        if (open != null) {
            open.close();
        }
    }

    /** Gives the number of vectors to add. */
    private long plan(List<Chunks.Row> documents) {
        if (closed) {
            throw new IllegalStateException("Plenum is stopping.");
        }
        if (disk == null || !disk.isOpen()) {
            disk = new DiskIndex(folder);
            held.clear();
            disk.notes().forEach((key, note) -> held.put(Long.valueOf(key), Progress.parse(note)));
            complete = false;
        }
        Index index = disk.index();
        Map<Long, String> wanted = new HashMap<>();
        needWords.clear();
        needVectors.clear();
        replaced.clear();
        for (Chunks.Row row : documents.stream()
                .filter(one -> one.state().chunks() > 0)
                .sorted(Comparator.comparingInt(one -> one.state().chunks()))
                .toList()) {
            wanted.put(row.key(), row.state().path());
            Progress words = held.get(row.key());
            if (words == null
                    || (words.embedder().isEmpty()
                            && words.count() < row.state().chunks())) {
                needWords.add(row);
            }
            if (row.lacking(row.embedder()) == 0
                    && progress(row, row.embedder()).count() < row.state().chunks()) {
                needVectors.add(row);
            }
        }
        Set<String> wantedPaths = new HashSet<>(wanted.values());
        for (long key : List.copyOf(held.keySet())) {
            if (wanted.containsKey(key)) {
                continue;
            }

            if (complete && wantedPaths.contains(paths.get(key))) {
                replaced.add(key);
            } else {
                remove(index, key);
            }
        }
        paths.keySet().retainAll(replaced);
        paths.putAll(wanted);
        complete &= !held.isEmpty();
        return needVectors.stream()
                .mapToLong(row ->
                        row.state().chunks() - progress(row, row.embedder()).count())
                .sum();
    }

    /** Another thread may have deleted it since this one's plan. */
    private DiskIndex open(EnsName agent) {
        if (disk == null || !disk.isOpen()) {
            plan(chunks.of(agent));
        }
        return Objects.requireNonNull(disk);
    }

    /** Returns false if there was nothing to do. */
    private boolean step(EnsName agent, boolean withVectors) {
        Index index = open(agent).index();
        if (!needWords.isEmpty()) {
            Chunks.Row row = needWords.element();
            if (!addBatch(index, needWords, "")) {
                // It has been removed or replaced since the plan.
                plan(chunks.of(agent));
                needWords.remove(row);
            }
        } else if (!complete || !replaced.isEmpty()) {
            replaced.forEach(key -> remove(index, key));
            replaced.clear();
            complete = true;
        } else if (withVectors && !needVectors.isEmpty()) {
            addBatch(index, needVectors, needVectors.element().embedder());
        } else {
            return false;
        }
        if (System.nanoTime() - savedAt > SAVE_EVERY.toNanos()) {
            save();
        }
        return true;
    }

    /** Returns false if the database no longer has the first in the queue as it was. */
    private boolean addBatch(Index index, Deque<Chunks.Row> queue, String embedder) {
        Chunks.Row row = queue.element();
        Progress before = progress(row, embedder);
        List<Index.Entry> batch = chunks.entries(row, embedder, before.after(), BATCH);
        if (!batch.isEmpty()) {
            index.withVectorsOf(embedder).update(row.key(), batch);
            held.put(
                    row.key(),
                    new Progress(batch.get(batch.size() - 1).passage().id(), before.count() + batch.size(), embedder));
            unsaved = true;
        }
        if (batch.isEmpty() || before.count() + batch.size() >= row.state().chunks()) {
            queue.remove();
        }
        return !batch.isEmpty();
    }

    private Progress progress(Chunks.Row row, String embedder) {
        Progress known = held.get(row.key());
        return known != null && known.embedder().equals(embedder) ? known : new Progress(0, 0, embedder);
    }

    private void remove(Index index, long key) {
        index.put(key, List.of());
        held.remove(key);
        unsaved = true;
    }

    private <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
