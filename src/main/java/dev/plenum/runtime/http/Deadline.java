package dev.plenum.runtime.http;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When a whole call must be over, however many requests it takes. Measured in real time, as sockets are. */
public record Deadline(Duration allowed, long startNanos) {
    public static Deadline after(Duration allowed) {
        return new Deadline(allowed, System.nanoTime());
    }

    long remainingNanos() {
        return TimeUnit.NANOSECONDS.convert(allowed) - (System.nanoTime() - startNanos);
    }
}
