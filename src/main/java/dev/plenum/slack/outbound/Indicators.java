package dev.plenum.slack.outbound;

import com.github.benmanes.caffeine.cache.Cache;
import dev.plenum.core.ChannelId;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.outbox.Mark;
import dev.plenum.engine.outbox.Outbox;
import dev.plenum.engine.outbox.Progress;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Caches;
import dev.plenum.platform.threads.DaemonThreads;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApiException;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Shows people that something is happening. The reactions are not stored, and nothing holds up a turn or a post. */
@Singleton
@SuppressWarnings("FutureReturnValueIgnored") // Each step logs its own failure.
public class Indicators {
    private static final Logger LOG = Logger.getLogger(Indicators.class);
    private static final String SEEN = "eyes";
    private static final int THREADS = 4;
    private static final int MOST_WAITING = 2000;
    private static final int CALLS_PER_SECOND = 10;

    /** A state that lasts less than this is not worth showing. */
    private static final Duration SETTLE = Duration.ofMillis(500);
    /** Slack allows about 50 reactions a minute, and those for people must get through a storm of alerts. */
    private static final Duration BETWEEN_ALERT_MARKS = Duration.ofSeconds(3);

    private static final Duration AFTER_A_REFUSAL = Duration.ofMinutes(10);

    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(THREADS, DaemonThreads.named("slack-indicator"));
    /** The conversations that are about to be shown, each with the marks that it has lost meanwhile. */
    private final Map<UUID, Set<Mark>> due = new ConcurrentHashMap<>();

    private final Map<SlackContext, Map<String, Instant>> pauses = Caches.builder()
            .weakKeys()
            .<SlackContext, Map<String, Instant>>build()
            .asMap();
    private final Cache<Map.Entry<SlackContext, String>, AtomicInteger> thisSecond =
            Caches.builder().expireAfterWrite(Duration.ofSeconds(1)).build();
    private final Outbox outbox;
    private final ProgressTasks progressTasks;
    private final Clock clock;
    private long nextAlertMark = System.nanoTime();

    Indicators(Outbox outbox, ProgressTasks progressTasks, Clock clock) {
        this.progressTasks = progressTasks;
        this.outbox = outbox;
        this.clock = clock;
    }

    public void seen(IncomingMessage message, SlackContext link) {
        later(Duration.ZERO, () -> {
            react(link, "reactions.add", message.channel(), message.id(), SEEN);
            // The team may have been quicker than Slack, here or on another node.
            if (outbox.isPassedOver(message.channel(), message.id())) {
                passOver(message.channel(), message.id(), link);
            }
        });
    }

    void passOver(ChannelId channel, String ts, SlackContext link) {
        insist(Duration.ZERO, () -> react(link, "reactions.remove", channel, ts, SEEN));
    }

    /** The conversation is read when its moment comes, so every node shows the same, whatever it was told. */
    void show(UUID conversation, boolean hasPerson, @Nullable Mark former, SlackContext link) {
        if (!hasPerson) {
            later(untilNextAlertMark(), () -> mark(outbox.progressOf(conversation), Set.of(), link));
            return;
        }
        due.compute(conversation, (id, already) -> {
            if (already == null) {
                threads.schedule(() -> logged(() -> showNow(id, link)), SETTLE.toMillis(), TimeUnit.MILLISECONDS);
            }
            Set<Mark> lost = already == null ? EnumSet.noneOf(Mark.class) : already;
            Optional.ofNullable(former).ifPresent(lost::add);
            return lost;
        });
    }

    /** Shows at once what is waiting to settle. A step runs only once, so its own moment then does nothing. */
    void hurry() {
        threads.getQueue().stream()
                .filter(step -> ((Delayed) step).getDelay(TimeUnit.MILLISECONDS) <= SETTLE.toMillis())
                .toList()
                .forEach(threads::execute);
    }

    void stop(@Observes ShutdownEvent event) {
        threads.shutdownNow();
    }

    private void showNow(UUID conversation, SlackContext link) {
        Set<Mark> lost = Objects.requireNonNull(due.remove(conversation));
        Progress progress = outbox.progressOf(conversation);
        progressTasks.changed(conversation, progress);
        mark(progress, lost, link).ifPresent(wait -> insist(wait, () -> markIfFree(conversation, lost, link)));
    }

    /** Thousands may wait behind a limit, and reading each of them at every try would burden the database. */
    private Optional<Duration> markIfFree(UUID conversation, Set<Mark> lost, SlackContext link) {
        return heldBack(link, "reactions.add")
                .filter(wait -> lost.isEmpty())
                .or(() -> mark(outbox.progressOf(conversation), lost, link));
    }

    private Optional<Duration> mark(Progress progress, Set<Mark> lost, SlackContext link) {
        List<Optional<Duration>> waits = new ArrayList<>();
        for (Mark mark : Mark.values()) {
            if (mark == progress.mark() || lost.contains(mark)) {
                String method = mark == progress.mark() ? "reactions.add" : "reactions.remove";
                waits.add(react(link, method, progress.channel(), progress.thread(), emojiOf(mark)));
            }
        }
        return waits.stream().flatMap(Optional::stream).max(Comparator.naturalOrder());
    }

    private static String emojiOf(Mark mark) {
        return switch (mark) {
            case SETTLED -> "white_check_mark";
            case CUT_SHORT -> "hourglass";
            case NO_CONCLUSION -> "warning";
            case UNANSWERED -> "grey_question";
        };
    }

    /** Gives how long to wait, if a limit or an earlier refusal held the call back. */
    private Optional<Duration> react(SlackContext link, String method, ChannelId channel, String ts, String emoji) {
        Optional<Duration> wait = heldBack(link, method);
        if (wait.isPresent()) {
            return wait;
        }
        callsThisSecond(link, method).incrementAndGet();
        Map<String, Instant> paused = pausesOf(link);
        try {
            link.api().json(method, Map.of("channel", channel.value(), "timestamp", ts, "name", emoji));
        } catch (WebApiException e) {
            LOG.debugf("Slack did not take %s (%s).", method, e.reason());
            if (e.kind() == WebApiException.Kind.LIMITED) {
                paused.put(method, clock.instant().plus(e.pause()));
                return Optional.of(e.pause());
            } else if (e.needsAnOperator() || e.reason().startsWith("not_allowed")) {
                paused.put(method, clock.instant().plus(AFTER_A_REFUSAL));
            }
        }
        return Optional.empty();
    }

    private Optional<Duration> heldBack(SlackContext link, String method) {
        Instant now = clock.instant();
        Instant until = pausesOf(link).getOrDefault(method, now);
        if (until.isAfter(now)) {
            return Optional.of(Duration.between(now, until));
        }
        // Slack would refuse more than this anyway. The more that wait, the less often each tries.
        return callsThisSecond(link, method).get() < CALLS_PER_SECOND
                ? Optional.empty()
                : Optional.of(Duration.ofSeconds(1 + threads.getQueue().size() / (2 * CALLS_PER_SECOND)));
    }

    private Map<String, Instant> pausesOf(SlackContext link) {
        return pauses.computeIfAbsent(link, key -> new ConcurrentHashMap<>());
    }

    private AtomicInteger callsThisSecond(SlackContext link, String method) {
        return thisSecond.get(Map.entry(link, method), key -> new AtomicInteger());
    }

    private void later(Duration delay, Runnable step) {
        if (delay.compareTo(AFTER_A_REFUSAL) < 0 && threads.getQueue().size() < MOST_WAITING) {
            threads.schedule(() -> logged(step), delay.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /** For a sign that would mislead if it were left: it waits out a limit. */
    private void insist(Duration delay, Supplier<Optional<Duration>> step) {
        later(delay, () -> step.get().ifPresent(wait -> insist(wait, step)));
    }

    private static void logged(Runnable step) {
        try {
            step.run();
        } catch (ConversationRows.Missing | Sql.Failed e) {
            LOG.debugf("A conversation could not be read to show it in Slack (%s).", e.getMessage());
        }
    }

    private synchronized Duration untilNextAlertMark() {
        long now = System.nanoTime();
        Duration wait = Duration.ofNanos(Math.max(0, nextAlertMark - now));
        if (wait.compareTo(AFTER_A_REFUSAL) < 0) {
            nextAlertMark = now + wait.plus(BETWEEN_ALERT_MARKS).toNanos();
        }
        return wait;
    }
}
