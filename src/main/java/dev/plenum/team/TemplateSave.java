package dev.plenum.team;

import java.time.Instant;

/**
 * An entry in a template's history.
 *
 * @param isDefault whether it was a return to the default
 */
public record TemplateSave(int version, String author, Instant savedAt, boolean isDefault) {}
