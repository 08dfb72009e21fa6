package dev.plenum.team.edit;

import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import dev.plenum.team.ToolSource.Auth;
import dev.plenum.team.file.EntryFields;
import dev.plenum.team.file.FileEnvironment;
import dev.plenum.team.file.yaml.YamlValue;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Defines an MCP server or a function tool anew. A sign-in and requesters that it leaves out are kept, and so are
 * secrets while the URL is the same.
 */
public record ToolSourceChange(
        String name,
        Optional<String> url,
        List<String> command,
        Edit<Map<String, Secret>> secrets,
        Optional<ToolSource.Signature> function,
        boolean approval,
        AuthChange auth,
        Edit<List<String>> requesters) {

    public static ToolSourceChange server(String name, YamlValue entry, FileEnvironment fileEnvironment) {
        EntryFields server = new EntryFields(
                entry, fileEnvironment, "url headers command args env approval requesters " + AuthChange.KEYS);
        List<String> command = new ArrayList<>();
        server.value("command")
                .filter(fileEnvironment::mayRunPrograms)
                .flatMap(server::expand)
                .ifPresent(program -> {
                    command.add(program);
                    command.addAll(server.each("args", YamlValue::verbatim).over(List.of(), List.of()));
                });

        if (server.text("url").value().isPresent() == server.value("command").isPresent()) {
            entry.reject("An MCP server needs a url or a command, and not both.");
        }
        return new ToolSourceChange(
                name,
                server.expanded("url").value(),
                command,
                server.secrets(command.isEmpty() ? "headers" : "env"),
                Optional.empty(),
                server.approval(),
                AuthChange.read(server),
                server.list("requesters"));
    }

    public static ToolSourceChange function(String name, YamlValue entry, FileEnvironment fileEnvironment) {
        EntryFields tool =
                new EntryFields(entry, fileEnvironment, "description parameters url headers approval requesters");
        if (tool.text("url").value().isEmpty()
                || tool.text("description").value().isEmpty()) {
            entry.reject("A function tool needs a description and a url.");
        }
        Map<String, Object> schema =
                tool.value("parameters").map(YamlValue::plainEntries).orElse(Map.of("type", "object"));
        if (!"object".equals(schema.get("type"))) {
            tool.value("parameters").ifPresent(value -> value.reject("Expected a JSON schema with type: object."));
        }
        return new ToolSourceChange(
                name,
                tool.expanded("url").value(),
                List.of(),
                tool.secrets("headers"),
                Optional.of(new ToolSource.Signature(
                        tool.text("description").value().orElse(""), schema)),
                tool.approval(),
                AuthChange.NONE,
                tool.list("requesters"));
    }

    /** Only what a file can take from the environment. The rest stays as it is stored. */
    public ToolSourceChange reconnecting(ToolSource stored) {
        return new ToolSourceChange(
                name,
                url,
                command,
                secrets,
                Optional.ofNullable(stored.function()),
                stored.approval(),
                stored.auth().mode() == Auth.Mode.NONE ? AuthChange.NONE : auth.onlyClient(),
                Edit.keep());
    }

    void applyTo(EditableTeam team, Owners users, Findings top) {
        Findings findings =
                top.at(function.isPresent() ? "function_tools" : "mcp_servers").at(name);
        if (!name.matches("(?!.*--|subagent$)[A-Za-z][\\w-]{0,39}(?<!-)")) {
            findings.problem(
                    "A name starts with a letter, has at most 40 letters, digits, _ and single -, and is not subagent.");
        }
        Optional<URI> address = url.flatMap(text -> ConnectionChecks.url(text, findings.at("url")));
        Optional<ToolSource> stored = Optional.ofNullable(team.toolSources.get(name));
        Optional<URI> oldAddress = stored.map(ToolSource::url);
        boolean moved = oldAddress.isPresent() && !oldAddress.equals(address);
        Map<String, Secret> oldSecrets =
                stored.filter(old -> old.url() != null).map(ToolSource::secrets).orElse(Map.of());
        List<String> oldRequesters = stored.map(ToolSource::requesters).orElse(List.of());
        Edit<Map<String, Secret>> checked = command.isEmpty()
                ? secrets.map(given -> ConnectionChecks.headers(given, findings.at("headers")))
                : secrets;
        if (moved && !secrets.given() && !oldSecrets.isEmpty()) {
            findings.warning("The URL changed, so the stored headers were cleared. Give them again: "
                    + Choices.list(oldSecrets.keySet()) + ".");
        }
        boolean canSignIn = command.isEmpty() && function.isEmpty();
        ToolSource changed = new ToolSource(
                name,
                address.orElse(null),
                command,
                checked.over(moved ? Map.of() : oldSecrets, Map.of()),
                function.orElse(null),
                approval,
                auth.applyTo(
                        stored.filter(old -> canSignIn).map(ToolSource::auth).orElse(Auth.NONE), moved, findings),
                requesters.over(oldRequesters, List.of()));
        checkSignIn(changed, findings.at("auth"));
        RequesterChecks.check(changed.requesters(), oldRequesters, users, findings.at("requesters"));
        team.toolSources.put(name, changed);
    }

    private static void checkSignIn(ToolSource source, Findings findings) {
        if (source.auth().mode() == Auth.Mode.NONE) {
            return;
        }
        if (!source.command().isEmpty()) {
            findings.problem("Only a server at a url can sign in. Give a program its token in env.");
        } else if (source.secrets().keySet().stream().anyMatch("Authorization"::equalsIgnoreCase)) {
            findings.problem("Signing in sets the header Authorization. Remove that header, or choose auth: none.");
        }
    }
}
