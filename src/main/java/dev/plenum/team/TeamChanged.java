package dev.plenum.team;

/** Fired inside each transaction that changed the team or the settings. */
public record TeamChanged() {}
