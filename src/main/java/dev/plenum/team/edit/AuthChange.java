package dev.plenum.team.edit;

import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource.Auth;
import dev.plenum.team.file.EntryFields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Updates those parts of an MCP server's sign-in that it gives. */
public record AuthChange(
        Edit<String> mode, Edit<String> clientId, Edit<Secret> clientSecret, Edit<List<String>> scopes) {

    static final String KEYS = "auth client_id client_secret scopes";
    static final AuthChange NONE = new AuthChange(Edit.keep(), Edit.keep(), Edit.keep(), Edit.keep());

    static AuthChange read(EntryFields server) {
        return new AuthChange(
                server.text("auth"),
                server.expanded("client_id"),
                server.secret("client_secret"),
                server.list("scopes"));
    }

    AuthChange onlyClient() {
        return new AuthChange(Edit.keep(), clientId, clientSecret, Edit.keep());
    }

    /** @param moved whether the URL changes. A secret never follows a server to another one. */
    Auth applyTo(Auth stored, boolean moved, Findings findings) {
        Auth.Mode newMode =
                Choices.pick(mode, Auth.Mode.values(), findings.at("auth")).over(stored.mode(), Auth.Mode.NONE);
        if (newMode == Auth.Mode.NONE) {
            if (clientId.value().isPresent()
                    || clientSecret.value().isPresent()
                    || !scopes.over(List.of(), List.of()).isEmpty()) {
                findings.at("auth").problem("A client and scopes are used only with auth: oauth or auth: per_user.");
            }
            return Auth.NONE;
        }
        Optional<String> id = clientId.over(Optional.ofNullable(stored.clientId()));
        if (id.isEmpty() && clientSecret.value().isPresent()) {
            findings.at("client_secret").problem("A client's secret needs its client_id.");
        }
        if (moved && id.isPresent() && stored.clientSecret() != null && !clientSecret.given()) {
            findings.warning("The URL changed, so the stored secret was cleared. Give client_secret again.");
        }
        Optional<Secret> secret =
                clientSecret.over(Optional.ofNullable(stored.clientSecret()).filter(old -> !moved && id.isPresent()));
        // Providers' manuals write scopes with spaces between them.
        List<String> wanted = scopes.over(stored.scopes(), List.of()).stream()
                .flatMap(text -> Stream.of(text.split("\\s+")))
                .filter(scope -> !scope.isEmpty())
                .distinct()
                .toList();
        if (!wanted.stream().allMatch(scope -> scope.matches("[!#-\\[\\]-~]+"))) {
            findings.at("scopes").problem("A scope is plain ASCII, with no quotation mark or backslash.");
        }
        return new Auth(newMode, id.orElse(null), secret.orElse(null), wanted);
    }
}
