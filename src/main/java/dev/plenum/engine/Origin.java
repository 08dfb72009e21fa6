package dev.plenum.engine;

/** Where a message already stands in the outside thread, and the version of its text. */
record Origin(String key, String version) {}
