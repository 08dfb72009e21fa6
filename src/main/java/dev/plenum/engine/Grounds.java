package dev.plenum.engine;

import dev.plenum.conversation.Reason;
import java.time.Instant;

/** A reason that the rules gave, and when. */
public record Grounds(Reason reason, Instant at) {}
