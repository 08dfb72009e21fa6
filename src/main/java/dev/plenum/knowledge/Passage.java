package dev.plenum.knowledge;

/**
 * A piece of a document that is short enough to quote.
 *
 * @param source the document's path
 * @param heading the nearest heading above it, or empty
 */
public record Passage(String source, String heading, String text) {}
