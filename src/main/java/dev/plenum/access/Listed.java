package dev.plenum.access;

import dev.plenum.engine.Opening;
import dev.plenum.engine.Summary;
import org.jspecify.annotations.Nullable;

/**
 * A conversation in one caller's list.
 *
 * @param opening from the first message that the caller may read; null when none of the early ones is such
 */
public record Listed(Summary summary, @Nullable Opening opening) {}
