package dev.plenum.knowledge;

import dev.plenum.core.EnsName;
import dev.plenum.platform.secrets.DataFolder;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** This process's indexes in the data folder: {@code index/N/}, where N is the first that no other process has locked. */
@Singleton
class IndexCaches implements AutoCloseable {
    private final Map<String, IndexCache> caches = new ConcurrentHashMap<>();
    private final Path root;
    private final Chunks chunks;
    private @Nullable Claim claim;

    private record Claim(Path folder, Lock lock) {}

    IndexCaches(@ConfigProperty(name = "plenum.data-dir") String dataFolder, Chunks chunks) {
        this.root = Path.of(dataFolder, "index");
        this.chunks = chunks;
    }

    IndexCache of(EnsName agent) {
        return in(folderName(agent));
    }

    /** Deletes the others' indexes, since they hold the text of documents that are gone. */
    void keepOnly(Supplier<Stream<EnsName>> agents) {
        if (!Files.isDirectory(root)) {
            return;
        }
        Set<String> kept = agents.get().map(IndexCaches::folderName).collect(Collectors.toSet());
        try (Stream<Path> folders = Files.list(folder())) {
            folders.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> !kept.contains(name))
                    .forEach(name -> in(name).deleteUnless(() ->
                            agents.get().map(IndexCaches::folderName).anyMatch(name::equals)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    @PreDestroy
    public void close() {
        caches.values().forEach(IndexCache::close);
        release();
    }

    private IndexCache in(String name) {
        return caches.computeIfAbsent(name, key -> new IndexCache(folder().resolve(key), chunks));
    }

    /** A name may be too long for a file system, or hold what it forbids. */
    private static String folderName(EnsName agent) {
        return DigestUtils.sha256Hex(agent.value());
    }

    private synchronized Path folder() {
        for (int number = 1; claim == null; number++) {
            Path folder = new DataFolder(root.resolve(Integer.toString(number))).create();
            try (Directory files = FSDirectory.open(folder)) {
                claim = new Claim(folder, files.obtainLock("lock"));
            } catch (LockObtainFailedException expected) {
                // Another process has this one.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return claim.folder();
    }

    private synchronized void release() {
        if (claim != null) {
            Uncheck.run(claim.lock()::close);
        }
    }
}
