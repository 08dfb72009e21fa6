package dev.plenum.team;

import dev.plenum.conversation.Refusal;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model that the environment offers.
 *
 * @param variable the one that gave it away
 */
record FoundModel(String variable, Model model) {
    static final String NAME = "example";

    private static final int OLLAMA_PORT = 11_434;

    private record Vendor(Model.Provider provider, String variable, String urlVariable, String smallModel) {}

    private static final List<Vendor> VENDORS = List.of(
            new Vendor(Model.Provider.OPENAI, "OPENAI_API_KEY", "OPENAI_BASE_URL", "gpt-5-mini"),
            new Vendor(Model.Provider.ANTHROPIC, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "claude-haiku-4-5"),
            new Vendor(Model.Provider.GEMINI, "GEMINI_API_KEY", "GEMINI_BASE_URL", "gemini-flash-latest"),
            new Vendor(Model.Provider.OLLAMA, "OLLAMA_HOST", "OLLAMA_HOST", "llama3.2"));

    static String variables() {
        return Choices.list(VENDORS.stream().map(Vendor::variable).toList());
    }

    /** The first that is set. Refuses a key or URL that could not be used. */
    static Optional<FoundModel> in(Map<String, String> environment, Optional<String> modelName) {
        return VENDORS.stream()
                .filter(vendor -> read(environment, vendor.variable()).isPresent())
                .findFirst()
                .map(vendor -> new FoundModel(vendor.variable(), model(vendor, environment, modelName)));
    }

    private static Model model(Vendor vendor, Map<String, String> environment, Optional<String> modelName) {
        Optional<URI> url = read(environment, vendor.urlVariable())
                .map(text -> complete(vendor.provider(), text))
                .flatMap(text -> Connections.url(text, refusing(vendor.urlVariable())));
        Optional<Secret> key = read(environment, vendor.variable())
                .filter(text -> vendor.provider() != Model.Provider.OLLAMA)
                .flatMap(text -> Connections.key(new Secret(text), refusing(vendor.variable())));
        return new Model(
                NAME,
                vendor.provider(),
                modelName.orElse(vendor.smallModel()),
                url.orElse(null),
                key.orElse(null),
                Map.of(),
                null,
                ModelChange.DEFAULT_CONTEXT_TOKENS,
                Model.ToolCalls.NATIVE,
                null);
    }

    /** Ollama's own tools let its variable leave out the scheme, the host or the port. */
    private static String complete(Model.Provider provider, String url) {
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
