/** Finds PostgreSQL: the server that a URL names, or an embedded one that keeps its data in a folder. */
package dev.plenum.database;
