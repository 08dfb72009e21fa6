package dev.plenum.engine;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Outcome;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Effect;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the engine tells Prometheus. The counts are this node's, and the gauges the whole database's. */
@Singleton
public class EngineMetrics {
    private static final Duration[] BUCKETS = Stream.of(10, 100, 1_000, 5_000, 15_000, 60_000, 300_000)
            .map(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final Sql sql;
    private final Clock clock;
    private final Timer turnWait;
    private final Timer postWait;
    private final Timer timerLateness;
    private final Map<EnsName, Timer> calls = new ConcurrentHashMap<>();

    EngineMetrics(MeterRegistry registry, Sql sql, Clock clock) {
        this.registry = registry;
        this.sql = sql;
        this.clock = clock;
        this.turnWait = timer("plenum.turn.wait").register(registry);
        this.postWait = timer("plenum.post.wait").register(registry);
        this.timerLateness = timer("plenum.timer.lateness").register(registry);
    }

    void watch(@Observes StartupEvent event) {
        gauge("plenum.turns.waiting", () -> number("select count(*) from turn_task where not picked"));
        gauge("plenum.conversations.open", () -> number("select count(*) from conversation where closed_at is null"));
        gauge("plenum.conversations.queued", () -> number("select count(*) from conversation where queued"));
        gauge("plenum.outbox.posts", () -> number("select count(*) from post where not parked"));
        gauge("plenum.outbox.parked", () -> number("select count(*) from post where parked"));
        gauge(
                "plenum.outbox.age.seconds",
                () -> number(
                        "select extract(epoch from ? - min(created_at)) from post where not parked", clock.instant()));
    }

    /** It counts once the caller's transaction has committed. */
    public void turnWaited(Duration wait) {
        sql.afterCommit(() -> turnWait.record(wait));
    }

    public void called(EnsName agent, Duration took) {
        calls.computeIfAbsent(
                        agent,
                        name -> timer("plenum.call").tag("agent", name.value()).register(registry))
                .record(took);
    }

    public void used(EnsName agent, Cost cost) {
        registry.counter("plenum.tokens", "agent", agent.value(), "kind", "input")
                .increment((double) cost.inputTokens());
        registry.counter("plenum.tokens", "agent", agent.value(), "kind", "output")
                .increment((double) cost.outputTokens());
    }

    void turnEnded(Effect.Ending ending) {
        registry.counter("plenum.turns.ended", "outcome", ending.toString()).increment();
    }

    void closed(Outcome outcome) {
        registry.counter("plenum.conversations.closed", "outcome", outcome.toString())
                .increment();
    }

    public void posted(Duration wait) {
        postWait.record(wait);
    }

    public void timerFired(Duration late) {
        timerLateness.record(late);
    }

    private static Timer.Builder timer(String name) {
        return Timer.builder(name).serviceLevelObjectives(BUCKETS);
    }

    private void gauge(String name, Supplier<Number> value) {
        Gauge.builder(name, value).register(registry);
    }

    private double number(String query, Object... values) {
        return sql.list(query, row -> row.getDouble(1), values).get(0);
    }
}
