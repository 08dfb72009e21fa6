package dev.plenum.knowledge.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.jboss.logging.Logger;

/** An index in a folder that no other process uses. It is a cache: one that is damaged or outdated starts empty. */
public final class DiskIndex {
    private static final Logger LOG = Logger.getLogger(DiskIndex.class);
    private static final String FORMAT = "format";
    /** Raise the number when the fields of an index or the form of its notes change. */
    private static final String CURRENT = "1, analysis " + KeywordAnalyzer.VERSION;
    /** A merge builds its graph on the heap. */
    private static final int LARGEST_SEGMENT_MB = 256;

    private final IndexWriter writer;
    private final Index index;

    public DiskIndex(Path folder) {
        writer = Uncheck.get(() -> {
            Directory files = FSDirectory.open(folder, NoLockFactory.INSTANCE);
            if (!isUsable(files, folder)) {
                PathUtils.cleanDirectory(folder);
            }
            return new IndexWriter(
                    files,
                    Index.config()
                            .setCommitOnClose(false)
                            .setMergePolicy(new TieredMergePolicy().setMaxMergedSegmentMB(LARGEST_SEGMENT_MB)));
        });
        index = new Index(writer);
    }

    public Index index() {
        return index;
    }

    /** As they were last saved. */
    public Map<String, String> notes() {
        Map<String, String> notes = new HashMap<>();
        writer.getLiveCommitData().forEach(note -> notes.put(note.getKey(), note.getValue()));
        notes.remove(FORMAT);
        return notes;
    }

    /** The passages and the notes reach the disk together or not at all. */
    public void save(Map<String, String> notes) {
        Map<String, String> all = new HashMap<>(notes);
        all.put(FORMAT, CURRENT);
        writer.setLiveCommitData(all.entrySet());
        Uncheck.run(writer::commit);
    }

    /** False after a fault such as a full disk. */
    public boolean isOpen() {
        return writer.isOpen();
    }

    /** Drops what is not saved. A turn that still holds the index finds nothing in it, and holds no file. */
    public void close() {
        Uncheck.run(() -> {
            try (writer) {
                if (writer.isOpen()) {
                    writer.deleteAll();
                    index.refresh();
                }
            }
        });
    }

    private static boolean isUsable(Directory files, Path folder) throws IOException {
        if (!DirectoryReader.indexExists(files)) {
            return false;
        }
        try (DirectoryReader reader = DirectoryReader.open(files)) {
            for (LeafReaderContext segment : reader.leaves()) {
                segment.reader().checkIntegrity();
            }
            return CURRENT.equals(reader.getIndexCommit().getUserData().get(FORMAT));
        } catch (IOException | IllegalArgumentException damaged) {
            LOG.warnf(
                    "The search index in %s cannot be read (%s), and is built again.",
                    folder, damaged.getClass().getSimpleName());
            return false;
        }
    }
}
