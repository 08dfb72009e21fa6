package dev.plenum.core;

/** A value that a table holds as one column of JSON. */
public interface StoredAsJson {}
