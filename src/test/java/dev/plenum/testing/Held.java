package dev.plenum.testing;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A call that a scripted agent has not answered yet. */
public final class Held {
    private final CountDownLatch called = new CountDownLatch(1);
    private final BlockingQueue<String> reply = new LinkedBlockingQueue<>();

    Held() {}

    /** Returns once the call has reached the server. */
    public Held awaitCall() {
        try {
            if (!called.await(30, TimeUnit.SECONDS)) {
                throw new AssertionError("The agent was never called");
            }
            return this;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }

    public void release(String text) {
        reply.add(text);
    }

    String await() throws InterruptedException {
        called.countDown();
        return reply.take();
    }
}
