package dev.plenum.team.edit;

import dev.plenum.team.Model;
import dev.plenum.team.Price;
import dev.plenum.team.Secret;
import java.math.BigDecimal;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Creates a model, or updates the fields that it gives. */
public record ModelChange(
        String name,
        Edit<String> provider,
        Edit<String> model,
        Edit<String> baseUrl,
        Edit<Secret> apiKey,
        Edit<Map<String, Secret>> headers,
        Edit<BigDecimal> temperature,
        Edit<BigDecimal> contextTokens,
        Edit<String> toolCalls,
        Edit<Price.Change> price,
        Edit<String> api,
        Edit<BigDecimal> maxOutputTokens,
        Edit<String> reasoning) {

    public static final int DEFAULT_CONTEXT_TOKENS = 32_000;

    private static final List<Model.Provider> PROVIDERS = List.of(Model.Provider.values());
    private static final BigDecimal HOTTEST = BigDecimal.valueOf(2);
    private static final BigDecimal MOST_TOKENS = BigDecimal.valueOf(100_000_000);

    // A model with problems still enters the team, so that its agents are not reported as well.
    void applyTo(EditableTeam team, Findings findings) {
        if (!name.matches("[^\\p{Cc}/]{1,100}")) {
            findings.problem("A model's name has 1 to 100 characters, and no slash.");
        }
        Optional<Model> stored = Optional.ofNullable(team.models.get(name));
        if (provider.over(stored.map(old -> old.provider().toString())).isEmpty()) {
            findings.at("provider").problem("A model needs a provider: one of " + Choices.list(PROVIDERS) + ".");
        }
        Model.Provider newProvider = Choices.pick(provider, Model.Provider.values(), findings.at("provider"))
                .over(stored.map(Model::provider))
                .orElse(Model.Provider.OPENAI);
        String newModel = model.over(stored.map(Model::model)).orElse("");
        if (newModel.isEmpty()) {
            findings.at("model").problem("A model needs the key \"model\": its name at the provider.");
        }
        Optional<URI> url = baseUrl.convert(text -> ConnectionChecks.url(text, findings.at("base_url")))
                .over(stored.map(Model::baseUrl));
        // Secrets never follow a model to another address.
        Optional<Model> unmoved = stored.filter(old -> old.provider() == newProvider
                && Optional.ofNullable(old.baseUrl()).equals(url));
        if (unmoved.isEmpty()) {
            stored.ifPresent(old -> announceClearedSecrets(old, findings));
        }
        Optional<Price> oldPrice = stored.map(Model::price);
        Optional<Price> newPrice = price.given()
                ? price.value().flatMap(change -> change.applyTo(oldPrice, findings.at("price")))
                : oldPrice;
        Model changed = new Model(
                stored.map(Model::name).orElse(name),
                newProvider,
                newModel,
                url.orElse(null),
                apiKey.map(key -> ConnectionChecks.key(key, findings.at("api_key")))
                        .over(unmoved.map(Model::apiKey))
                        .orElse(null),
                headers.map(given -> ConnectionChecks.headers(given, findings.at("headers")))
                        .over(unmoved.map(Model::headers))
                        .orElse(Map.of()),
                temperature
                        .convert(number -> temperature(number, findings.at("temperature")))
                        .over(stored.map(Model::temperature))
                        .orElse(null),
                contextTokens
                        .convert(number -> tokens(number, findings.at("context_tokens")))
                        .over(stored.map(Model::contextTokens))
                        .orElse(DEFAULT_CONTEXT_TOKENS),
                Choices.pick(toolCalls, Model.ToolCalls.values(), findings.at("tool_calls"))
                        .over(stored.map(Model::toolCalls))
                        .orElse(Model.ToolCalls.NATIVE),
                newPrice.orElse(null),
                api(newProvider, stored, findings.at("api")).orElse(null),
                maxOutputTokens
                        .convert(number -> tokens(number, findings.at("max_output_tokens")))
                        .over(stored.map(Model::maxOutputTokens))
                        .orElse(null),
                Choices.pick(reasoning, Model.Reasoning.values(), findings.at("reasoning"))
                        .over(stored.map(Model::reasoning))
                        .orElse(null));
        team.models.put(changed.name(), changed);
    }

    private void announceClearedSecrets(Model old, Findings findings) {
        if (!apiKey.given() && old.apiKey() != null) {
            findings.warning("The URL or provider changed, so the stored key was cleared. Give api_key again.");
        }
        if (!headers.given() && !old.headers().isEmpty()) {
            findings.warning("The URL or provider changed, so the stored headers were cleared. Give them again: "
                    + String.join(", ", old.headers().keySet()) + ".");
        }
    }

    private Optional<Model.Api> api(Model.Provider of, Optional<Model> stored, Findings findings) {
        if (of == Model.Provider.OPENAI) {
            return Choices.pick(api, Model.Api.values(), findings).over(stored.map(Model::api));
        }
        if (api.value().isPresent()) {
            findings.problem("Only the provider openai has a choice of API. Leave api out.");
        }
        return Optional.empty();
    }

    private static Optional<Double> temperature(BigDecimal number, Findings findings) {
        if (number.signum() < 0 || number.compareTo(HOTTEST) > 0) {
            findings.problem("Expected a number from 0 to " + HOTTEST + ".");
            return Optional.empty();
        }
        return Optional.of(number.doubleValue());
    }

    private static Optional<Integer> tokens(BigDecimal number, Findings findings) {
        if (number.signum() <= 0 || number.compareTo(MOST_TOKENS) > 0 || number.scale() > 0) {
            findings.problem("Expected a whole number from 1 to " + MOST_TOKENS + ", such as 32000.");
            return Optional.empty();
        }
        return Optional.of(number.intValue());
    }
}
