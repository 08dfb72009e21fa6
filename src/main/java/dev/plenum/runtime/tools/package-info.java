/** What a hosted agent can call: MCP servers, functions, sub-agents and its memory. */
package dev.plenum.runtime.tools;
