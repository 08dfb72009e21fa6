/** Reads untrusted YAML within limits, and remembers the line of everything in it. */
package dev.plenum.team.yaml;
