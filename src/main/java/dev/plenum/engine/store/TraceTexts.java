package dev.plenum.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Caches;
import jakarta.inject.Singleton;
import java.util.UUID;

/**
 * Keeps each template and channel line-up once, under its hash. A turn that refers to one has the same text after the agent is edited
 * or a release changes the defaults. None is ever deleted, so no message may go in here.
 */
@Singleton
public class TraceTexts {
    private static final int CACHED_CHARACTERS = 8_000_000;

    private final Cache<UUID, String> texts = Caches.builder()
            .maximumWeight(CACHED_CHARACTERS)
            .<UUID, String>weigher((hash, text) -> text.length())
            .build();

    /** Only what is known to be committed. */
    private final Cache<UUID, Boolean> stored =
            Caches.builder().maximumSize(100_000).build();

    private final Cache<String, UUID> hashes = Caches.builder().weakKeys().build();
    private final Sql sql;

    TraceTexts(Sql sql) {
        this.sql = sql;
    }

    public static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    public UUID keep(String text) {
        UUID hash = hashes.get(text, TraceTexts::hash);
        if (stored.getIfPresent(hash) == null) {
            sql.queue("insert into trace_text values (?, ?) on conflict do nothing", hash, text);
            texts.put(hash, text);
            sql.afterCommit(() -> stored.put(hash, true));
        }
        return hash;
    }

    public String get(UUID hash) {
        String text = texts.getIfPresent(hash);
        if (text == null) {
            text = sql.first("select text from trace_text where hash = ?", String.class, hash)
                    .orElseThrow();
            texts.put(hash, text);
        }
        return text;
    }
}
