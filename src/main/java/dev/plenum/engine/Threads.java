package dev.plenum.engine;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads for work that mostly waits. */
final class Threads {
    /** Before Java 24 a virtual thread that waits inside {@code synchronized} blocks its carrier, and drivers do. */
    private static final int FIRST_WITHOUT_PINNING = 24;

    private Threads() {}

    static ExecutorService onDemand(String name) {
        if (Runtime.version().feature() >= FIRST_WITHOUT_PINNING) {
            try {
                return (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("This Java should have virtual threads", e);
            }
        }
        return Executors.newCachedThreadPool(named(name));
    }

    static ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
