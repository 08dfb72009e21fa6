package dev.plenum.conversation;

import java.time.Duration;

/**
 * The operator settings in force for one channel.
 *
 * @param humanWait zero when naming a person pauses nothing
 */
public record Timing(
        Duration tickInterval,
        Duration concludeAfter,
        Duration expireAfter,
        boolean earlyWake,
        int maxTurns,
        Duration turnTimeout,
        Duration humanWait) {}
