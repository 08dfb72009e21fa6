package dev.plenum.template.go;

import java.util.Map;

/** What is known of a value before any render. The more that is, the plainer the FreeMarker. */
sealed interface Type {
    enum Basic implements Type {
        TEXT,
        INTEGER,
        BOOLEAN,
        TIME,
        /** From text to text. */
        MAP,
        /** Only a render can tell. */
        ANY
    }

    record ListOf(Type item) implements Type {}

    record Struct(Map<String, Type> fields) implements Type {}
}
