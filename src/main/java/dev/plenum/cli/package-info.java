/** The commands, and start-up. */
package dev.plenum.cli;
