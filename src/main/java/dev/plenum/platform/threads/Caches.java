package dev.plenum.platform.threads;

import com.github.benmanes.caffeine.cache.Caffeine;

/** For caches that each turn or post uses. */
public final class Caches {
    private Caches() {}

    /** The caller's thread does the upkeep, which takes less time than waking another thread for it. */
    public static Caffeine<Object, Object> builder() {
        return Caffeine.newBuilder().executor(Runnable::run);
    }
}
