package dev.plenum.knowledge;

/**
 * How far a document has come.
 *
 * @param state waiting, embedding, ready or failed. Keyword search finds it from embedding on
 * @param problem why it failed, or why its embedding is held up; else empty
 * @param uploaded false if it is from the team file
 */
public record DocumentState(
        long id,
        String path,
        String title,
        long bytes,
        boolean uploaded,
        String state,
        String problem,
        int chunks,
        int embedded) {}
