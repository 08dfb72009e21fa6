package dev.plenum.knowledge.sources;

import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.threads.Loops;
import dev.plenum.team.TeamChanged;
import dev.plenum.team.settings.Limits;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.StringUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Checks each source when it is due or asked for. Of several nodes, the one that claims it does. */
@Singleton
public class SourceChecks {
    private static final Logger LOG = Logger.getLogger(SourceChecks.class);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(15);
    private static final int BATCH_FILES = 50;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int PROBLEMS_SHOWN = 3;
    private static final int LONGEST_PROBLEM = 1000;

    private final Set<SourceRows.Claim> held = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final SourceRows rows;
    private final SourceFiles files;
    private final Limits limits;
    private final Loops loops;
    private final Event<Asked> asked;
    private volatile @Nullable Executor thread;

    record Asked() {}

    SourceChecks(SourceRows rows, Outbound outbound, Limits limits, Loops loops, Event<Asked> asked) {
        this.rows = rows;
        this.files = new SourceFiles(outbound, limits);
        this.limits = limits;
        this.loops = loops;
        this.asked = asked;
    }

    /** By agent and name. */
    public List<SourceState> statesOf(Collection<EnsName> agents) {
        return rows.of(agents);
    }

    /** A check that is under way is followed by another. */
    public void ask(EnsName agent, String name) {
        rows.ask(agent, name);
        asked.fire(new Asked());
    }

    /** Returns once no source is left to claim. */
    public void checkAllDue() {
        woken.set(false);
        while (!loops.isStopped()) {
            Optional<SourceRows.Claim> next = rows.claimNext();
            if (next.isEmpty()) {
                return;
            }
            held.add(next.get());
            try {
                check(next.get());
            } finally {
                held.remove(next.get());
            }
        }
    }

    void start(@Observes @Priority(400) StartupEvent event) {
        thread = loops.start("sources", Duration.ZERO, POLL_INTERVAL, this::checkAllDue);
        Duration renewal = SourceRows.CLAIM.dividedBy(4);
        loops.start("source-claims", renewal, renewal, () -> held.forEach(rows::renew));
    }

    void stop(@Observes @Priority(40) ShutdownEvent event) {
        held.forEach(rows::handOver);
    }

    void changed(@Observes(during = TransactionPhase.AFTER_SUCCESS) TeamChanged change) {
        wake();
    }

    void asked(@Observes(during = TransactionPhase.AFTER_SUCCESS) Asked check) {
        wake();
    }

    private void wake() {
        if (thread != null && woken.compareAndSet(false, true)) {
            thread.execute(this::checkAllDue);
        }
    }

    private void check(SourceRows.Claim claim) {
        Map<String, SourceFile.Stamp> known = rows.stamps(claim);
        List<SourceFile> batch = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        Runnable store = () -> {
            List<SourceFile> full = List.copyOf(batch);
            batch.clear();
            if (!full.isEmpty()) {
                rows.store(claim, full, known)
                        .forEach(path -> problems.add(
                                "Another document has the path " + path + ". Remove that, or rename the source."));
            }
        };
        Pass pass = new Pass(claim.name(), limits, known, file -> {
            batch.add(file);
            long bytes = batch.stream()
                    .mapToLong(one -> one.document().content().length)
                    .sum();
            if (batch.size() >= BATCH_FILES || bytes >= BATCH_BYTES) {
                store.run();
            }
        });
        String version = "";
        try {
            Optional<String> read;
            try {
                read = files.read(claim.source(), claim.version(), pass);
            } finally {
                // Keeps what was fetched before a failure, so that a site which allows few requests is read in the end.
                store.run();
            }
            if (read.isPresent() && !pass.present().containsAll(known.keySet())) {
                rows.removeAllBut(claim, pass.present());
            }
            if (read.isPresent() && pass.present().isEmpty() && pass.problems().isEmpty()) {
                problems.add("No document was found there. Check the address, and the token if it is private.");
            }
            version = read.orElse(claim.version());
        } catch (Refusal failed) {
            problems.add(0, failed.getMessage());
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            LOG.debug("The check of a source failed.", e);
            problems.add(0, "The check failed unexpectedly (" + e.getClass().getSimpleName() + ").");
        }
        problems.addAll(pass.problems());
        rows.finish(claim, problems.isEmpty() ? version : "", summary(problems));
    }

    private static String summary(List<String> problems) {
        int more = problems.size() - PROBLEMS_SHOWN;
        return StringUtils.abbreviate(
                        String.join(" ", problems.subList(0, Math.min(PROBLEMS_SHOWN, problems.size()))),
                        LONGEST_PROBLEM)
                + (more > 0 ? " And " + more + " more." : "");
    }
}
