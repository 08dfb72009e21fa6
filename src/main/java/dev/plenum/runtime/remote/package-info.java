/** Agents that someone else runs, reached with one POST a turn. */
package dev.plenum.runtime.remote;
