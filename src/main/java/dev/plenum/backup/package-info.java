/** Copies a whole database to a file and back, over JDBC: the bundled PostgreSQL has no pg_dump. */
package dev.plenum.backup;
