package dev.plenum.team.store;

import dev.plenum.team.Team;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.settings.Revision;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The latest committed team that this node has read. A change wakes several threads, and one load serves them all. */
@Singleton
public class TeamCache {
    /** The one that loads may be held up by a waiter's own locks, so each waits only this long and then loads too. */
    private static final long PATIENCE_SECONDS = 1;

    /** Never changed once it is built. */
    public record Snapshot(EditableTeam stored, Team team) {}

    private final TeamStore store;
    private final Revision revision;
    private final AtomicReference<Snapshot> cached = new AtomicReference<>();
    private final Lock loading = new ReentrantLock();

    TeamCache(TeamStore store, Revision revision) {
        this.store = store;
        this.revision = revision;
    }

    public Snapshot atLeast(long wanted) {
        return known(wanted)
                .orElseGet(() -> QuarkusTransaction.joiningExisting().call(this::refresh));
    }

    /** For a caller that holds the revision's lock. */
    public EditableTeam toEdit() {
        long locked = revision.current();
        return known(locked)
                .filter(known -> known.team().revision() == locked)
                .map(known -> store.withCurrentMarks(known.stored()))
                .orElseGet(store::load);
    }

    private Optional<Snapshot> known(long wanted) {
        return Optional.ofNullable(cached.get()).filter(known -> known.team().revision() >= wanted);
    }

    private Snapshot refresh() {
        // Read before the lock is taken, so that its holder has a connection and never waits for the pool.
        long number = revision.current();
        if (revision.isUncommitted()) {
            return load(number);
        }
        boolean locked = awaitTurn();
        try {
            return known(number).orElseGet(() -> keep(load(number)));
        } finally {
            if (locked) {
                loading.unlock();
            }
        }
    }

    private boolean awaitTurn() {
        try {
            return loading.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    // Of two threads that load one revision, both keep the first's, so caches keyed on it stay warm.
    private Snapshot keep(Snapshot loaded) {
        return cached.updateAndGet(other ->
                other != null && other.team().revision() >= loaded.team().revision() ? other : loaded);
    }

    // Loading takes several queries. If a change commits between them, the revision shows it.
    private Snapshot load(long first) {
        long number = first;
        while (true) {
            EditableTeam stored = store.load();
            long afterwards = revision.current();
            if (afterwards == number) {
                return new Snapshot(stored, stored.resolve(number));
            }
            number = afterwards;
        }
    }
}
