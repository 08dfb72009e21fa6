/** Explains decisions, replays turns on a draft template, and runs scenario tests. */
package dev.plenum.replay;
