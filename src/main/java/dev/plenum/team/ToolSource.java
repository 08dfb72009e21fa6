package dev.plenum.team;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where tools come from: an MCP server at a URL or in a program, or one function at a URL.
 *
 * @param command the program and its arguments; empty with a URL
 * @param secrets the headers for a URL, or a program's environment
 * @param function null for an MCP server
 * @param approval whether every call waits for a person
 */
public record ToolSource(
        String name,
        @Nullable URI url,
        List<String> command,
        Map<String, Secret> secrets,
        @Nullable Signature function,
        boolean approval) {

    /** @param parameters a JSON schema */
    public record Signature(String description, Map<String, Object> parameters) {}
}
