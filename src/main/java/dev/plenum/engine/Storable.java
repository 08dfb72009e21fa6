package dev.plenum.engine;

/** PostgreSQL refuses one character in text, and a message that held it could never be stored. */
final class Storable {
    private Storable() {}

    static String text(String text) {
        return text.replace('\0', '\uFFFD');
    }
}
