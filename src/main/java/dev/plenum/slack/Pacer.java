package dev.plenum.slack;

import dev.plenum.conversation.ChannelId;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Keeps each channel's posts to a steady rate, after a short burst, and holds a channel when Slack asks for it. */
final class Pacer {
    private static final int BURST = 4;

    private final Clock clock;
    private final Duration interval;
    private final Map<ChannelId, Instant> nextAllowed = new HashMap<>();

    Pacer(double postsPerSecond, Clock clock) {
        this.clock = clock;
        this.interval = postsPerSecond == 0 ? Duration.ZERO : Duration.ofMillis(Math.round(1000 / postsPerSecond));
    }

    /** Zero if a post may go now, which counts it; else how long to wait before asking again. */
    synchronized Duration claim(ChannelId channel) {
        Instant now = clock.instant();
        Instant allowed = nextAllowed.getOrDefault(channel, Instant.MIN);
        if (allowed.isAfter(now)) {
            return Duration.between(now, allowed);
        }
        // A quiet channel has credit, but never for more than a burst.
        Instant oldestCredit = now.minus(interval.multipliedBy(BURST - 1));
        nextAllowed.put(channel, latest(allowed, oldestCredit).plus(interval));
        return Duration.ZERO;
    }

    synchronized void hold(ChannelId channel, Duration pause) {
        nextAllowed.merge(channel, clock.instant().plus(pause), Pacer::latest);
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
