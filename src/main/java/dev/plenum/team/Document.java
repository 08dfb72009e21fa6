package dev.plenum.team;

/**
 * A text that an agent knows.
 *
 * @param path from the team file's folder, with forward slashes
 */
public record Document(String title, String path, String text) {}
