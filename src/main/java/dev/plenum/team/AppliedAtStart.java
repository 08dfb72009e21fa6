package dev.plenum.team;

/**
 * Fired inside the transaction in which a start changed the team.
 *
 * @param source what was applied, for a person to read
 */
public record AppliedAtStart(String source, Team before) {}
