package dev.plenum.engine.schedule;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.EngineConfig;
import dev.plenum.engine.store.TraceTexts;
import dev.plenum.platform.threads.Loops;
import dev.plenum.team.Agent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts this node's calls to each model and endpoint and for each channel, so that none can take all of its workers. A
 * turn that finds no room waits in the database, and is let in from here.
 */
@Singleton
public class ConcurrencyLimits {
    private static final String CHANNEL = "channel ";
    /** For turns that another node left waiting. */
    private static final Duration SWEEP = Duration.ofSeconds(2);

    private final Map<String, Integer> taken = new HashMap<>();
    private final Set<String> waitedFor = ConcurrentHashMap.newKeySet();
    private final Tasks tasks;
    private final EngineConfig config;

    ConcurrencyLimits(Tasks tasks, EngineConfig config) {
        this.tasks = tasks;
        this.config = config;
    }

    /** The room that one worker holds. */
    public final class Holder implements AutoCloseable {
        private final List<String> held = new ArrayList<>();
        private final List<String> next = new ArrayList<>();
        private @Nullable String refusedBy;

        /** Takes room for its next call, and gives what has none if it cannot. */
        public Optional<String> reserve(Agent agent, ChannelId channel) {
            // What a transaction reserved before it rolled back is given up with the last call's.
            held.addAll(next);
            next.clear();
            List<String> keys = List.of(targetOf(agent), CHANNEL + channel);
            synchronized (taken) {
                Optional<String> full =
                        keys.stream().filter(key -> roomIn(key) <= 0).findFirst();
                if (full.isEmpty()) {
                    keys.forEach(key -> taken.merge(key, 1, Integer::sum));
                    next.addAll(keys);
                }
                refusedBy = full.orElse(null);
                return full;
            }
        }

        /** Gives up the room of its last call, and keeps what it has reserved. Not within a transaction. */
        public void moveOn() {
            List<String> freed = List.copyOf(held);
            held.clear();
            held.addAll(next);
            next.clear();
            synchronized (taken) {
                freed.forEach(
                        key -> taken.compute(key, (same, count) -> count == null || count == 1 ? null : count - 1));
            }
            if (refusedBy != null) {
                // Its room may have come free while the turn was stepping back.
                waitedFor.add(refusedBy);
                refill(refusedBy);
                refusedBy = null;
            }
            freed.stream().filter(waitedFor::contains).forEach(ConcurrencyLimits.this::refill);
        }

        @Override
        public void close() {
            held.addAll(next);
            next.clear();
            moveOn();
        }
    }

    public Holder holder() {
        return new Holder();
    }

    void start(@Observes @Priority(400) StartupEvent event, Loops loops, DueWork dueWork) {
        Runnable sweep = () -> tasks.waitedFor().forEach(this::refill);
        loops.start(
                "waiting-turns",
                Duration.ZERO,
                SWEEP,
                dueWork.ifAny("select from turn_task where waits_for is not null", sweep));
    }

    private void refill(String key) {
        int room;
        synchronized (taken) {
            room = roomIn(key);
        }
        if (room > 0) {
            waitedFor.remove(key);
            if (tasks.letIn(key, room) == room) {
                waitedFor.add(key);
            }
        }
    }

    private int roomIn(String key) {
        return (key.startsWith(CHANNEL) ? config.turnsPerChannel() : config.turnsPerModel())
                - taken.getOrDefault(key, 0);
    }

    // A URL may hold a key, and this is stored.
    private static String targetOf(Agent agent) {
        if (agent.endpoint() != null) {
            return "endpoint " + TraceTexts.hash(agent.endpoint().url().toString());
        }
        return agent.model() != null ? "model " + agent.model().name() : "offline";
    }
}
