package dev.plenum.team.example;

import dev.plenum.core.Refusal;
import dev.plenum.team.Model;
import dev.plenum.team.Secret;
import dev.plenum.team.edit.Choices;
import dev.plenum.team.edit.ConnectionChecks;
import dev.plenum.team.edit.Findings;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A provider as the environment names it.
 *
 * @param variable the one that gives it away
 * @param guess the model to try when its list is of no help
 */
public record Vendor(Model.Provider provider, String variable, String urlVariable, String guess) {
    private static final int OLLAMA_PORT = 11_434;

    private static final List<Vendor> ALL = List.of(
            new Vendor(Model.Provider.OPENAI, "OPENAI_API_KEY", "OPENAI_BASE_URL", "gpt-6-luna"),
            new Vendor(Model.Provider.ANTHROPIC, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "claude-haiku-5-5"),
            new Vendor(Model.Provider.GEMINI, "GEMINI_API_KEY", "GEMINI_BASE_URL", "gemini-flash-latest"),
            new Vendor(Model.Provider.OLLAMA, "OLLAMA_HOST", "OLLAMA_HOST", "llama3.2"));

    public static String variables() {
        return Choices.list(ALL.stream().map(Vendor::variable).toList());
    }

    static List<Vendor> setIn(Map<String, String> environment) {
        return ALL.stream()
                .filter(vendor -> read(environment, vendor.variable()).isPresent())
                .toList();
    }

    /** Refuses a key or URL that could not be used. */
    Model model(Map<String, String> environment, String name, int contextTokens, Model.ToolCalls toolCalls) {
        Optional<URI> url = read(environment, urlVariable)
                .map(this::complete)
                .flatMap(text -> ConnectionChecks.url(text, refusing(urlVariable)));
        Optional<Secret> key = read(environment, variable)
                .filter(text -> provider != Model.Provider.OLLAMA)
                .map(text -> ConnectionChecks.key(new Secret(text), refusing(variable)));
        return new Model(
                FoundModel.NAME,
                provider,
                name,
                url.orElse(null),
                key.orElse(null),
                Map.of(),
                null,
                contextTokens,
                toolCalls,
                null);
    }

    /** Ollama's own tools let its variable leave out the scheme, the host or the port. */
    private String complete(String url) {
        if (provider == Model.Provider.OLLAMA && !url.contains("://")) {
            String host = url.replaceFirst("^(0\\.0\\.0\\.0|(?=:))", "127.0.0.1");
            return "http://" + host + (host.matches(".*:\\d+/?") ? "" : ":" + OLLAMA_PORT);
        }
        return url;
    }

    private static Optional<String> read(Map<String, String> environment, String variable) {
        return Optional.ofNullable(environment.get(variable)).map(String::strip).filter(text -> !text.isEmpty());
    }

    private static Findings refusing(String variable) {
        return new Findings(finding -> {
            throw Refusal.invalid(variable + ": " + finding.text());
        });
    }
}
