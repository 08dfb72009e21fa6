package dev.plenum.slack.outbound;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.outbox.Post;
import dev.plenum.platform.threads.Caches;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Keeps each channel's posts to a steady rate, after a short burst, and holds a channel when Slack asks for it. A post
 * for a person takes the next slot. The others line up, each with a time to come back, so a long line costs nothing.
 */
public final class Pacer {
    private static final int BURST = 4;

    private final Clock clock;
    private final Duration interval;
    private final Map<ChannelId, Line> lines = new HashMap<>();
    /** Posts that have waited in a line. One that is never sent after all falls out by itself. */
    private final Set<UUID> tickets = Collections.newSetFromMap(
            Caches.builder().maximumSize(100_000).<UUID, Boolean>build().asMap());

    private static final class Line {
        Instant nextSlot = Instant.EPOCH;
        Instant keptForPeopleUntil = Instant.EPOCH;
        Instant end = Instant.EPOCH;
    }

    public Pacer(double postsPerSecond, Clock clock) {
        this.clock = clock;
        this.interval = postsPerSecond == 0 ? Duration.ZERO : Duration.ofMillis(Math.round(1000 / postsPerSecond));
    }

    /** Zero if a part of the post may go now, which counts it; else how long to wait before asking again. */
    Duration claim(Post post) {
        return claim(post.channel(), post.id(), post.hasPerson());
    }

    synchronized Duration claim(ChannelId channel, UUID post, boolean hasPerson) {
        Instant now = clock.instant();
        Line line = line(channel);
        Instant turn = hasPerson ? turnOfAPerson(line, now) : turnInLine(line, post, now);
        if (turn.isAfter(now)) {
            return Duration.between(now, turn);
        }
        // A quiet channel has credit, but never for more than a burst.
        line.nextSlot = latest(line.nextSlot, now.minus(interval.multipliedBy(BURST - 1)))
                .plus(interval);
        if (hasPerson && line.end.isAfter(now)) {
            line.end = line.end.plus(interval);
        }
        tickets.remove(post);
        return Duration.ZERO;
    }

    synchronized void hold(ChannelId channel, Duration pause) {
        Line line = line(channel);
        line.nextSlot = latest(line.nextSlot, clock.instant().plus(pause));
    }

    private Instant turnOfAPerson(Line line, Instant now) {
        if (line.nextSlot.isAfter(now)) {
            line.keptForPeopleUntil = line.nextSlot.plus(interval);
        }
        return line.nextSlot;
    }

    private Instant turnInLine(Line line, UUID post, Instant now) {
        // Just after the slot, so that a person who wants the same one asks first.
        Instant free = latest(line.nextSlot, line.keptForPeopleUntil.plusMillis(interval.toMillis() / 4));
        Instant turn = tickets.contains(post) ? free : latest(free, line.end);
        if (turn.isAfter(now) && tickets.add(post)) {
            line.end = turn.plus(interval);
        }
        return turn;
    }

    private Line line(ChannelId channel) {
        return lines.computeIfAbsent(channel, key -> new Line());
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
