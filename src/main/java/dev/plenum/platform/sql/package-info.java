/** The way to the database: statements that travel together, and rows as objects. */
package dev.plenum.platform.sql;
