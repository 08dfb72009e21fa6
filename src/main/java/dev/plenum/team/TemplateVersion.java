package dev.plenum.team;

import java.time.Instant;

/**
 * One save of an agent's template. It never changes.
 *
 * @param number counts the saves of this agent and key, from 1
 */
public record TemplateVersion(int number, String content, String author, Instant savedAt) {}
