package dev.plenum.app.admin;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.ShownUrl;
import dev.plenum.core.EnsName;
import dev.plenum.team.Model;
import dev.plenum.team.Price;
import dev.plenum.team.Team;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model without its secrets.
 *
 * @param host of its base URL, whose other parts can hold a key; null for the provider's own
 * @param address its base URL, with … for each part that could be a key
 * @param headers their names alone
 * @param agents those that run on it
 */
public record ModelView(
        String name,
        Model.Provider provider,
        String model,
        @Nullable String host,
        @Nullable String address,
        boolean hasKey,
        List<String> headers,
        @Nullable Double temperature,
        int contextTokens,
        Model.ToolCalls toolCalls,
        @Nullable Price price,
        Model.@Nullable Api api,
        @Nullable Integer maxOutputTokens,
        Model.@Nullable Reasoning reasoning,
        List<EnsName> agents) {

    static ModelView of(Model model, Team team) {
        return new ModelView(
                model.name(),
                model.provider(),
                model.model(),
                model.baseUrl() == null ? null : model.baseUrl().getHost(),
                model.baseUrl() == null ? null : ShownUrl.of(model.baseUrl()),
                model.apiKey() != null,
                List.copyOf(model.headers().keySet()),
                model.temperature(),
                model.contextTokens(),
                model.toolCalls(),
                model.price(),
                model.api(),
                model.maxOutputTokens(),
                model.reasoning(),
                AgentLookup.namesIn(team, agent -> model.equals(agent.model())));
    }
}
