package dev.plenum.team;

/** Who a hosted agent is. Absent parts are empty. */
public record Persona(String role, String background, String goal, String responseFormat) {}
