package dev.plenum.knowledge;

import dev.plenum.core.Refusal;
import dev.plenum.knowledge.read.DocumentReader;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads stored files into passages: one large and one small at a time, which bounds the heap and lets small ones by. */
@Singleton
class Intake {
    static final int SMALL = 1 << 20;
    static final Duration LONGEST_WAIT = Duration.ofDays(1);
    private static final int BATCH = 500;

    private final Lock small = new ReentrantLock(true);
    private final Lock large = new ReentrantLock(true);
    private final Set<Long> begun = ConcurrentHashMap.newKeySet();
    private final Readings readings;

    Intake(Readings readings) {
        this.readings = readings;
    }

    /** New files first. Stops between files when told to. */
    void readAll(BooleanSupplier keepGoing) {
        for (Readings.Due due : readings.due()) {
            if (keepGoing.getAsBoolean()) {
                read(due.document(), due.bytes(), LONGEST_WAIT);
            }
        }
    }

    /** Does nothing if other files keep it waiting for longer than that. */
    void read(long document, long bytes, Duration longestWait) {
        Lock lane = bytes <= SMALL ? small : large;
        try {
            if (lane.tryLock(longestWait.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    begun.add(document);
                    readings.begin(document).ifPresent(this::read);
                } finally {
                    begun.remove(document);
                    lane.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An orderly stop does not count against the files that it cuts short. */
    void stop(@Observes @Priority(40) ShutdownEvent event) {
        begun.forEach(readings::excuse);
    }

    private void read(Readings.Attempt attempt) {
        Batches batches = new Batches(attempt);
        DocumentReader.Reading read;
        try {
            read = DocumentReader.read(attempt.file(), batches);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            if (batches.fault != null) {
                throw batches.fault;
            }
            if (!batches.overtaken) {
                readings.fail(attempt, cause(e));
            }
            return;
        }
        if (readings.append(attempt, batches.passages)) {
            readings.end(attempt, read);
        }
    }

    private static String cause(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.getMessage();
        }
        return failure instanceof StackOverflowError
                ? "It nests too deeply to be read. Save it as text."
                : "Its reader failed on it (" + failure.getClass().getSimpleName() + "). Save it as text.";
    }

    /** It remembers why it stopped the reader, which would take that for a fault of the file. */
    private final class Batches implements Consumer<Passage> {
        private final List<Passage> passages = new ArrayList<>();
        private final Readings.Attempt attempt;
        private @Nullable RuntimeException fault;
        private boolean overtaken;

        Batches(Readings.Attempt attempt) {
            this.attempt = attempt;
        }

        @Override
        public void accept(Passage passage) {
            passages.add(passage);
            if (passages.size() < BATCH) {
                return;
            }
            try {
                overtaken = !readings.append(attempt, passages);
            } catch (RuntimeException e) {
                fault = e;
                throw e;
            }
            if (overtaken) {
                throw new CancellationException();
            }
            passages.clear();
        }
    }
}
