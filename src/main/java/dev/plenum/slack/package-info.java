/** Slack as a front end: its events go to the engine, and the engine's posts go to its threads. */
package dev.plenum.slack;
